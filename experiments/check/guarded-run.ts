import { messageOf } from '../../core/errors.ts';
import type { Pager } from '../../core/recording/pager.ts';
import { Simulation } from '../../transport/in-process/simulation.ts';
import type { Outcome } from '../../transport/outcome.ts';
import type { Experiment } from '../experiment.ts';
import type { Violation } from '../result.ts';
import { originText } from '../stray-error.ts';
import { realNowMs, SAFE, supervise, type Supervised } from './supervision.ts';
import { Surroundings, type Turn } from './surroundings.ts';

export const DEFAULT_STEP_TIMEOUT_SECONDS = 5;
/** How long it computes before the watchdog is wound up again. */
const SLICE_MS = 100;

export interface GuardedRun {
  readonly outcome: Outcome;
  /** What its models sensed of the process, such as `Math.random()`. */
  readonly used: ReadonlySet<string>;
}

/** A model failed in a way that leaves no outcome: it never returned, or it threw from a timer. */
export class Derailment extends Error {
  readonly violation: Violation;

  constructor(place: string, time: number | null, message: string) {
    super(message);
    this.violation = { name: 'model', time, place, message };
  }
}

/** What `action` returns, unless it takes too long. */
export function* within<T>(limitMs: number, action: () => T, onTimeout: () => Derailment): Supervised<T> {
  yield { limitMs, onTimeout };
  const returned = action();
  yield SAFE;
  return returned;
}

/**
 * Runs in surroundings of its turn's own, and throws a Derailment if one instant takes longer than the timeout. A first run
 * never lets a model's timers and promises go on; a second does after every instant.
 */
export function* guardedRun(
  experiment: Experiment,
  turn: Turn,
  stepTimeoutSeconds: number,
  pager?: Pager,
): Supervised<GuardedRun> {
  const surroundings = new Surroundings(turn);
  let started: Simulation | undefined;
  const slice = (): Simulation => {
    const endMs = realNowMs() + SLICE_MS;
    if (turn === 'second') fireTimers(experiment, surroundings);
    const simulation = (started ??= new Simulation(experiment.plan, pager));
    while (simulation.nextUs < Infinity) {
      simulation.advance();
      if ((turn === 'second' && surroundings.hasWorkPending) || realNowMs() > endMs) break;
    }
    return simulation;
  };
  const limitMs = SLICE_MS + stepTimeoutSeconds * 1e3;
  const onTimeout = (): Derailment => {
    surroundings.leave();
    return hangOf(started);
  };
  for (let isFirstSlice = true; ; isFirstSlice = false) {
    const simulation = yield* within(limitMs, () => surroundings.during(slice), onTimeout);
    const isOver = simulation.nextUs === Infinity;
    // With nothing pending, a pause changes nothing for the models and lets Ctrl-C through.
    // It also keeps the judging of a long run from going on under the watchdog of its last slice.
    if (surroundings.hasWorkPending ? isOver || turn === 'second' : !isOver || !isFirstSlice)
      yield surroundings.pause();
    if (isOver) return { outcome: simulation.outcome(), used: surroundings.used };
  }
}

export const runGuarded = (experiment: Experiment, turn: Turn, stepTimeoutSeconds: number): Promise<GuardedRun> =>
  supervise(guardedRun(experiment, turn, stepTimeoutSeconds));

function fireTimers({ models }: Experiment, surroundings: Surroundings): void {
  try {
    surroundings.fireTimers();
  } catch (error) {
    throw strayError(models, 'a model threw from a timer', error);
  }
}

export function strayError(models: Experiment['models'], what: string, error: unknown): Derailment {
  return new Derailment('run', null, `${what}: ${messageOf(error)}${originText(models, error)}`);
}

function hangOf(simulation: Simulation | undefined): Derailment {
  const time = (simulation?.nextUs ?? 0) / 1e6;
  const object = simulation?.sites.map(({ running }) => running).find(Boolean);
  const message = `${object ?? 'an object'} did not return from its step at ${time} s; if it is only slow, raise --step-timeout`;
  return new Derailment(object ?? 'run', time, message);
}
