// Winding up the watchdog starts a thread, which costs as much as a tenth of a short run. So work that runs models is
// written as a generator that says when it needs the watchdog, and many short runs share one winding.
import { performance } from 'node:perf_hooks';
import { finishesWithin } from '../watchdog.ts';

/** What the work does up to its next `yield` may never return. */
interface Hazard {
  readonly limitMs: number;
  /** The error to end with. The work is cut off where it stood: none of its `catch` and `finally` blocks run. */
  onTimeout(): Error;
}

/** What follows runs no model's step, and takes a few times as long as the last hazard did at most. */
export const SAFE = 'safe';

/** After a promise, the work goes on with its value and without the watchdog. */
type Need = Hazard | typeof SAFE | Promise<unknown>;

export type Supervised<T> = Generator<Need, T, unknown>;

/** How long after a winding more work may still begin under it. */
const SHARING_MS = 100;
/** Under a shorter limit, a busy machine could make safe work look stuck. */
const AMPLE_MS = 3000;

/** The same while a run's surroundings stand in for the clock. */
export const realNowMs = performance.now.bind(performance);

export async function supervise<T>(work: Supervised<T>): Promise<T> {
  let next = work.next();
  while (!next.done) {
    const need = next.value;
    if (need instanceof Promise) next = work.next(await need);
    else next = need === SAFE ? work.next() : underWatchdog(work, need);
  }
  return next.value;
}

/** `await`, for supervised work. */
export function* awaiting<T>(promise: Promise<T>): Supervised<T> {
  return (yield promise) as T;
}

function underWatchdog<T>(work: Supervised<T>, first: Hazard): IteratorResult<Need, T> {
  const endMs = realNowMs() + SHARING_MS;
  let next: IteratorResult<Need, T> = { value: first };
  let hazard = first;
  const hasFinished = finishesWithin(first.limitMs + SHARING_MS, () => {
    for (next = work.next(); !next.done && realNowMs() < endMs; next = work.next()) {
      const need = next.value;
      if (need instanceof Promise) return;
      if (need === SAFE ? first.limitMs < AMPLE_MS : need.limitMs > first.limitMs) return;
      if (need !== SAFE) hazard = need;
    }
  });
  if (!hasFinished) throw hazard.onTimeout();
  return next;
}
