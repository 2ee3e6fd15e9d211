import { rollups, sum } from 'd3-array';
import { fingerprintOf } from '../../core/control/fingerprint.ts';
import { sortedByName } from '../../core/names.ts';
import { columnOf } from '../../core/recording/column.ts';
import type { Pager } from '../../core/recording/pager.ts';
import { STEP, widthOf } from '../../core/recording/recording.ts';
import type { Outcome } from '../../transport/outcome.ts';
import { addTraffic, noTraffic } from '../../transport/outlet.ts';
import type { Experiment } from '../experiment.ts';
import { judge, mergeJudgements, unmetRequirements, type Judgement } from '../guarantees/index.ts';
import { inputsOf } from '../output/resolved-scenario.ts';
import type { ControllerMeasures, GroupMeasures, Run, RunResult } from '../result.ts';
import { runInMemory, type ControllerView, type RunView } from '../run-view.ts';
import { VERSION } from '../version.ts';
import { brokenExpectations, signalsMatching } from './expectations.ts';
import { endingOf } from './halts.ts';
import { digestOfNotes } from './note-digest.ts';
import { filesOf, ownNotesOf } from './notes.ts';
import { ownerHistories, unfinishedMoves } from './owner-histories.ts';
import { settingsOf } from './settings.ts';
import { measureSignals, measuresOf, type MeasuredSignal } from './signal.ts';
import { silentSignals } from './silent-signals.ts';

/** The same as `viewOf`, with every series in memory. */
export const assess = (...run: Parameters<typeof viewOf>): Run => runInMemory(viewOf(...run));

/** Turns what any driver recorded into results. `repeated` is what a second run showed, if one was made. */
export function viewOf(
  experiment: Experiment,
  outcome: Outcome,
  wallSeconds: number,
  repeated: Judgement = mergeJudgements(),
): RunView {
  const { name, scenario, plan, faults } = experiment;
  const { sites, recording } = outcome;
  const { pager } = recording;
  const signals = measureSignals(plan.world, outcome, scenario.warmup, plan.isPaced);
  const measures = Object.fromEntries(signals.map((signal) => [signal.series.name, measuresOf([signal], pager)]));
  const controllers = controllerSeries(experiment, outcome);
  const reachedUs = Math.min(scenario.duration, ...sites.map(({ nextUs }) => nextUs));
  const ending = endingOf(experiment, outcome, reachedUs);
  const { guarantees, violations } = mergeJudgements(judge(experiment, outcome), repeated);
  const steps = sites.reduce((sum, { objectSteps }) => sum + objectSteps, 0);
  const notes = digestOfNotes(recording, scenario.warmup / 1e6);
  const owners = ownerHistories(plan.world, recording);

  const result: RunResult = {
    format: 1,
    version: VERSION,
    name,
    seed: scenario.seed,
    status: ending.status,
    fingerprint: fingerprintOf(sites.map(({ digest }) => digest)),
    steps,
    simulatedSeconds: reachedUs / 1e6,
    signals: measures,
    groups: groupsOf(scenario.watch, signals, measures, pager),
    controllers: Object.fromEntries(
      controllers.map(({ name, stalledMs }, i) => {
        return [
          name,
          {
            ...stallsOf(stalledMs),
            mirrors: sites[i].peakMirrors,
            bytesUp: sites[i].traffic.bytes,
            bytesDown: sites.reduce((sum, { deliveredBytes }) => sum + (deliveredBytes.at(i) ?? 0), 0),
            sent: sites[i].traffic,
          },
        ];
      }),
    ),
    network: sites.reduce((total, { traffic }) => addTraffic(total, traffic), noTraffic()),
    spaces: spacesOf(sites),
    measures: notes.measures,
    migrations: sum(owners, ({ stays }) => stays.length - 1),
    grabs: notes.grabs,
    guarantees,
    violations: [
      ...ending.violations,
      ...violations,
      ...brokenExpectations(scenario.expect, signals, measures),
      ...unmetRequirements(scenario.require, guarantees),
    ],
    warnings: [
      ...experiment.warnings,
      ...lateFaults(experiment, controllers),
      ...(ending.status === 'finished' ? silentSignals(scenario.watch, signals, measures) : []),
      ...notes.warnings,
      ...unfinishedMoves(owners),
    ],
    inputs: [...inputsOf(experiment).values()],
    timing: { wallSeconds, stepsPerSecond: wallSeconds > 0 ? Math.round(steps / wallSeconds) : 0 },
  };
  return {
    result,
    signals: signals.map(({ series }) => series),
    controllers,
    owners,
    notes: { [Symbol.iterator]: () => ownNotesOf(recording) },
    files: filesOf(recording),
    settings: settingsOf(experiment),
    durationSeconds: scenario.duration / 1e6,
    warmupSeconds: scenario.warmup / 1e6,
    faults,
    pager,
  };
}

function stallsOf(waitsMs: Iterable<number>): Pick<ControllerMeasures, 'stalls' | 'stalledMs'> {
  let [stalls, stalledUs] = [0, 0];
  for (const waitMs of waitsMs) {
    if (waitMs <= 0) continue;
    stalls++;
    stalledUs += Math.round(waitMs * 1e3);
  }
  return { stalls, stalledMs: stalledUs / 1e3 };
}

function spacesOf(sites: Outcome['sites']): RunResult['spaces'] {
  const totals = rollups(
    sites.flatMap(({ spaceBytes }) => spaceBytes),
    (entries) => ({ bytes: sum(entries, ([, bytes]) => bytes) }),
    ([space]) => space,
  );
  return Object.fromEntries(sortedByName(totals, ([space]) => space));
}

function groupsOf(
  watch: readonly string[],
  signals: readonly MeasuredSignal[],
  measures: RunResult['signals'],
  pager: Pager | undefined,
): Record<string, GroupMeasures> {
  const groups = watch.flatMap((pattern) => {
    const members = pattern.includes('*') ? signalsMatching(pattern, signals) : [];
    if (members.length === 0) return [];
    const rmseOf = (name: string): number => measures[name].rmse ?? -1;
    const signal = members
      .map(({ series }) => series.name)
      .reduce((worst, name) => (rmseOf(name) > rmseOf(worst) ? name : worst));
    return [
      [
        pattern,
        { signals: members.length, pooled: measuresOf(members, pager), worst: { signal, ...measures[signal] } },
      ] as const,
    ];
  });
  return Object.fromEntries(groups);
}

function controllerSeries({ plan: { world } }: Experiment, { recording }: Outcome): ControllerView[] {
  const objects = world.settings.controllers.map((): string[] => []);
  for (const { spec } of world.objects) objects[spec.owner].push(spec.name);
  return world.settings.controllers.map(({ name }, i) => {
    const steps = recording.table('steps', name, widthOf(STEP));
    return {
      name,
      objects: objects[i],
      timeSeconds: columnOf(steps, STEP.timeUs, 1e6),
      startSeconds: columnOf(steps, STEP.startUs, 1e6),
      stalledMs: columnOf(steps, STEP.stalledUs, 1e3),
      bytes: columnOf(steps, STEP.bytes),
      packets: columnOf(steps, STEP.packets),
      lost: columnOf(steps, STEP.lost),
    };
  });
}

/** Faults are set in host time, so only a finished run shows which came too late. */
function lateFaults({ faults, scenario }: Experiment, controllers: readonly ControllerView[]): string[] {
  const endSeconds = Math.max(
    scenario.duration / 1e6,
    ...controllers.map(({ startSeconds }) => startSeconds.at(-1) ?? 0),
  );
  return faults.flatMap(({ fromSeconds }, i) =>
    fromSeconds > endSeconds ? `faults.${i} has no effect: the run ends before it` : [],
  );
}
