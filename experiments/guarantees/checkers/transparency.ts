import { compareNames } from '../../../core/names.ts';
import type { Blueprint } from '../../../core/objects/blueprint.ts';
import { CHECKPOINT, type Recording, type TableKind } from '../../../core/recording/recording.ts';
import type { Outcome } from '../../../transport/outcome.ts';
import type { Experiment } from '../../experiment.ts';
import { mirroringOf } from '../evidence/mirroring.ts';
import { notApplicable, Tally } from '../tally.ts';
import type { Judgement } from '../verdict.ts';
import { seconds } from '../wording.ts';
import { fingerprintOfRun, hasFailed } from './determinism.ts';

const hasFinished = ({ sites }: Outcome): boolean => sites.every(({ nextUs }) => nextUs === Infinity);

function isSentWhole(object: Blueprint): boolean {
  const ports = object.outputs.map((_, port) => mirroringOf(object, port, true));
  return ports.every(({ isCurrent, isFaithful, waitUs }) => isCurrent && isFaithful && waitUs === 0);
}

/** Why placement and network may rightly change this run, if they may. */
export function whyNotTransparent({ plan }: Pick<Experiment, 'plan'>, outcome: Outcome): string | undefined {
  const { sync, latencyUs, peers, controllers } = plan.world.settings;
  const has = (kind: TableKind): boolean => [...outcome.recording.all(kind).values()].some(({ length }) => length > 0);
  if (sync !== 'lockstep' && !(sync === 'bounded' && latencyUs === 0)) return 'it needs lockstep, or a latency of 0';
  if (controllers.some(({ joinsUs, leavesUs }) => joinsUs > 0 || leavesUs < Infinity)) {
    return 'controllers join or leave, and their objects with them';
  }
  if (!plan.world.objects.every(isSentWhole)) return 'the pattern makes mirrors differ from their objects';
  if (has('moves')) return 'objects migrated';
  if (has('made') || has('removed')) return 'objects were made or removed during the run';
  if (has('rewired')) return 'connections changed during the run';
  if (peers === 'mirrors' && has('sent')) return 'with peers: mirrors, a first event may take any time';
  return hasFinished(outcome) ? undefined : 'the run did not finish';
}

/** Whether it is worth running the same world under another placement and network. */
export const transparencyApplies = (experiment: Pick<Experiment, 'plan'>, outcome: Outcome): boolean =>
  whyNotTransparent(experiment, outcome) === undefined;

/** `other` is the same world under another placement and network. It has to reach the same fingerprint. */
export function judgeTransparency(experiment: Pick<Experiment, 'plan'>, outcome: Outcome, other: Outcome): Judgement {
  const reason = whyNotTransparent(experiment, outcome);
  if (reason) return notApplicable('transparency', reason);
  const tally = new Tally('transparency');
  if (hasFinished(other) && fingerprintOfRun(other) === fingerprintOfRun(outcome)) {
    tally.pass();
  } else if (hasFinished(other) || hasFailed(other)) {
    const first = firstDifference(outcome.recording, other.recording);
    const where = first ? `: ${first.object} is the first to differ, at ${seconds(first.timeUs)}` : '';
    const message = `under another placement and network, the run ${hasFailed(other) ? 'fails' : 'differs'}${where}`;
    tally.fail(first?.object ?? 'run', first?.timeUs ?? null, message);
  }
  return tally.judgement('the run under another placement did not finish');
}

interface Checkpoint {
  readonly object: string;
  readonly timeUs: number;
  readonly hash: number;
}

/** Among the steps at which both runs have a checkpoint, wherever each placed the object. */
function firstDifference(a: Recording, b: Recording): Checkpoint | undefined {
  const keyOf = ({ object, timeUs }: Checkpoint): string => `${timeUs} ${object}`;
  const hashes = new Map(checkpointsOf(a).map((checkpoint) => [keyOf(checkpoint), checkpoint.hash]));
  return checkpointsOf(b)
    .filter((checkpoint) => (hashes.get(keyOf(checkpoint)) ?? checkpoint.hash) !== checkpoint.hash)
    .sort((x, y) => x.timeUs - y.timeUs || compareNames(x.object, y.object))
    .at(0);
}

const checkpointsOf = (recording: Recording): Checkpoint[] =>
  [...recording.all('checkpoints').values()].flatMap((table) =>
    Array.from(table.texts(), ([object, row]) => ({
      object,
      timeUs: table.get(row, CHECKPOINT.timeUs),
      hash: table.get(row, CHECKPOINT.hash),
    })),
  );
