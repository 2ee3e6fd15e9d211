// The safety net: a long and unforgiving record, jumps included, of the favourite forecast against the classic three.

import type { Forecasts } from './adaptive-experts.ts';
import { squaredDistance } from './adaptive-trail.ts';

/** Total losses: of hold, linear and quadratic, then of the favourite. */
export type Ledger = [number, number, number, number];
const FAVOURITE = 3;

const MEMORY_SAMPLES = 1000;
/** The favourite starts to give way when its total is this many times the best classic's, and has done so at the second. */
const TOLERATED_RATIO = 1.04;
const OVERRULED_RATIO = 1.12;
/** A classic takes over in full only if it is far enough ahead to be wrong this many times. One corner spoils several forecasts. */
const STAKES = 10;

export const emptyLedger = (): Ledger => [0, 0, 0, 0];

export function enter(ledger: Ledger, losses: Ledger): void {
  for (let i = 0; i < ledger.length; i++) ledger[i] += losses[i] - ledger[i] / MEMORY_SAMPLES;
}

/** Writes the favourite, drawn towards the best classic estimator if that has clearly done better. */
export function arbitrate(
  ledger: Ledger,
  { favourite, classics }: Forecasts,
  freedom: number,
  move: Float64Array,
): void {
  const least = Math.min(...ledger);
  const best = ledger.indexOf(least);
  for (let axis = 0; axis < freedom; axis++) move[axis] = favourite[axis];
  if (ledger[FAVOURITE] <= TOLERATED_RATIO * least) return;

  let share = Math.min(1, (ledger[FAVOURITE] / least - TOLERATED_RATIO) / (OVERRULED_RATIO - TOLERATED_RATIO));
  // Credit won on small moves does not pay for a huge one, such as the line through a teleport.
  const stake = STAKES * squaredDistance(classics[best], favourite, freedom);
  const credit = ledger[FAVOURITE] - least;
  if (stake > credit) share *= credit / stake;
  for (let axis = 0; axis < freedom; axis++) move[axis] = (1 - share) * favourite[axis] + share * classics[best][axis];
}
