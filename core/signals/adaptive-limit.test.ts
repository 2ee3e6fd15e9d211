// No estimator is within 1.1 of the best classic on every signal, even with jumps detected. Three signals show it. Each
// climbs one unit a sample for half a second, so that the detector takes such a step for motion, and then rests. At 2 s
// one goes on resting, one takes a single step, and one climbs again.

import test from 'ava';
import { errorRatio, type Signal } from '../../test-support/adaptive-zoo.ts';
import type { Extrapolator } from './estimators.ts';
import { real } from './types.ts';

const GAP_US = 20_000;
const FORK_US = 2e6;
const LEAST_RATIO = 1.12;

function climbing(mostSteps: number): Signal<number> {
  const at = (time: number): number => {
    const place = Math.round((time * 1e6) / GAP_US);
    return Math.min(place, 25) + Math.min(mostSteps, Math.max(0, place + 1 - FORK_US / GAP_US));
  };
  return { type: real, seconds: 4, at };
}

const [rest, step, ramp] = [0, 1, Infinity].map(climbing);

/** The best that any estimator can do: it is exact once the signals have parted. Only its moves before that are open. */
const seer = (signal: Signal<number>, moveAtRest: number, moveAtFork: number): Extrapolator => ({
  name: 'seer',
  samples: 2,
  extrapolate({ history, newest }, dateUs, _, out) {
    const newestUs = history.timeUsAt(newest);
    if (newestUs > FORK_US) out[0] = signal.at(dateUs / 1e6);
    else out[0] += newestUs === FORK_US ? moveAtFork : moveAtRest;
  },
});

test('an estimator that moves at all during the rest is far behind on the signal that goes on resting', (t) => {
  t.true(errorRatio(rest, {}, seer(rest, 1e-6, 0)) > 100);
});

test('whatever it makes of the first step, it is behind on the single step or on the ramp', (t) => {
  const ratios = (move: number) => [step, ramp].map((signal) => errorRatio(signal, {}, seer(signal, 0, move)));
  // A move of 0 is right for the step, and of 5 for the ramp. So a larger move than this is worse for the step, and a
  // smaller one for the ramp.
  const fairest = 5 / (1 + Math.sqrt(11));
  t.true(Math.min(...ratios(fairest)) > LEAST_RATIO);
  t.deepEqual([ratios(0)[0], ratios(5)[1]], [1, 1]);
});
