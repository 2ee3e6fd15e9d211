import type { Outcome } from '../../transport/outcome.ts';
import { vary, withFreshModels, type Experiment } from '../experiment.ts';
import {
  judgeDeterminism,
  judgeTransparency,
  mergeJudgements,
  transparencyApplies,
  type Judgement,
} from '../guarantees/index.ts';
import { Derailment, guardedRun, type GuardedRun } from './guarded-run.ts';
import { groupsOf, placementOf, placing } from './placement.ts';
import { awaiting, supervise, type Supervised } from './supervision.ts';

/** The guarantees that take a second run to judge. */
export const REPEATED = ['determinism', 'transparency'];

/** A plain run has no timeout to raise, and its first run did return, so its steps get ample time. */
const PLAIN_RUN_TIMEOUT_SECONDS = 600;
const LEFT_OVER = 'look for state that one run leaves to the next, in a module or a static field';
const AT_LOADING = 'look for a value that a model file draws or times as it loads';

export interface RepeatOptions {
  readonly stepTimeoutSeconds: number;
  /** Also run with the model files evaluated anew, which catches what they draw or time while they load. */
  readonly reloads: boolean;
}

/**
 * Does the second run for whichever of determinism and transparency the scenario's `require` names. `outcome` is that
 * of the first, by any driver with modelled host time.
 */
export async function judgeRepeats(experiment: Experiment, outcome: Outcome): Promise<Judgement> {
  const names = REPEATED.filter((name) => experiment.scenario.require.includes(name));
  if (outcome.interruption) return mergeJudgements();
  try {
    const options = { stepTimeoutSeconds: PLAIN_RUN_TIMEOUT_SECONDS, reloads: true };
    return await supervise(repeat(experiment, { outcome, used: new Set() }, names, options));
  } catch (error) {
    if (error instanceof Derailment) return { guarantees: {}, violations: [error.violation] };
    throw error;
  }
}

export function* repeat(
  experiment: Experiment,
  first: GuardedRun,
  names: readonly string[],
  options: RepeatOptions,
): Supervised<Judgement> {
  const sameness = names.includes('determinism') ? yield* runAgain(experiment, first, options) : mergeJudgements();
  // A world that differs from itself differs from every other too.
  const isWorthMoving = names.includes('transparency') && sameness.violations.length === 0;
  if (!isWorthMoving || !transparencyApplies(experiment, first.outcome)) return sameness;
  const other = yield* guardedRun(
    unwatched(elsewhere(experiment), first),
    'first',
    options.stepTimeoutSeconds,
    first.outcome.recording.pager,
  );
  return mergeJudgements(sameness, judgeTransparency(experiment, first.outcome, other.outcome));
}

function* runAgain(
  experiment: Experiment,
  first: GuardedRun,
  { stepTimeoutSeconds, reloads }: RepeatOptions,
): Supervised<Judgement> {
  const { pager } = first.outcome.recording;
  const second = yield* guardedRun(unwatched(experiment, first), 'second', stepTimeoutSeconds, pager);
  const judgement = judgeDeterminism(first.outcome, second.outcome);
  if (judgement.violations.length > 0) return withCause(judgement, [...first.used, ...second.used], LEFT_OVER);
  if (!reloads || experiment.scenario.models.length === 0) return judgement;
  const third = yield* guardedRun(yield* awaiting(withFreshModels(experiment)), 'first', stepTimeoutSeconds, pager);
  return withCause(judgeDeterminism(first.outcome, third.outcome), [...third.used], AT_LOADING);
}

/** A repeat needs only its checkpoints, unless the first run failed: it may have been a watch's read that threw. */
function unwatched(experiment: Experiment, { outcome }: GuardedRun): Experiment {
  if (outcome.sites.some(({ halt }) => halt?.kind === 'model')) return experiment;
  return { ...experiment, plan: { ...experiment.plan, watching: { isWatched: () => false, sources: new Set() } } };
}

/** Puts what the models were seen to use, and the likely cause, in place of the checker's list of the usual ones. */
function withCause({ guarantees, violations }: Judgement, used: readonly string[], otherwise: string): Judgement {
  const cause =
    used.length > 0 ? `a model uses ${[...new Set(used)].join(' and ')}; if that is harmless, ${otherwise}` : otherwise;
  const explain = (message: string): string => `${message.replace(/; look for .*$/, '')}; ${cause}`;
  return { guarantees, violations: violations.map((found) => ({ ...found, message: explain(found.message) })) };
}

/**
 * The same world, gathered on as few controllers as can run it, over a perfect network. One that is gathered already is
 * dealt out instead, over a slow one. It depends on the scenario alone, so a plain run makes the same comparison.
 */
function elsewhere(experiment: Experiment): Experiment {
  const calm = vary(experiment, { network: null, links: null, faults: null, ...spareController(experiment) });
  const groups = groupsOf(calm);
  const gathered = placementOf(groups, ({ hosts }) => hosts[0]);
  if (Object.keys(gathered).length > 0) return vary(calm, placing(calm, gathered));
  const dealt = placementOf(groups, ({ hosts }, index) => hosts[(index + 1) % hosts.length]);
  return vary(calm, { ...placing(calm, dealt), network: { delay: '150ms', jitter: '50ms' } });
}

/** A twin for a controller that is alone, named so that it sorts after it. */
function spareController({ plan, document }: Experiment): Record<string, object> {
  const [{ name }, ...others] = plan.world.settings.controllers;
  const written = (document.content.controllers ?? {}) as Record<string, object | null | undefined>;
  return others.length > 0 ? {} : { [`controllers.${name.slice(0, 90)}-twin`]: written[name] ?? {} };
}
