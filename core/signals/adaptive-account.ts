// What the estimates that were really given have lost, beside what each classic would have lost on the same reads.

import { polynomialMove } from './adaptive-polynomials.ts';
import { DEGREES, LARGEST_SQUARE, type Trail } from './adaptive-trail.ts';
import { MAX_WIDTH } from './geometry.ts';

/** The place of the estimator's own figure, after those of hold, linear and quadratic. */
export const OWN = DEGREES;

const MEMORY_READS = 1000;
/** While it learns, only the last few reads are kept, as a first guess at who leads. The start is unlike what follows. */
const LEARNING_MEMORY_READS = 2;
const LEARNING_WEIGHT = 2;

/** A read whose date no sample has reached yet. */
interface Bet {
  readonly fromUs: number;
  readonly dateUs: number;
  /** From the sample at `fromUs`: each classic's move, then the one given. */
  readonly moves: number[];
}

export interface Account {
  readonly learnsUntilUs: number;
  readonly losses: number[];
  /** Oldest first, and one at most for each sample. */
  readonly bets: Bet[];
}

/** What the totals will come to once the open bets are settled. */
export class Prospects {
  /** By classic, if the signal keeps to the polynomial that it lies on, or else goes straight to the estimate in hand. */
  readonly likely = new Float64Array(DEGREES);
  /** By classic, if the signal follows that one from now on: the classic's total, and the estimator's. */
  readonly rival = new Float64Array(DEGREES);
  readonly own = new Float64Array(DEGREES);

  reckon({ losses, bets }: Account, trail: Trail, horizonUs: number, move: Float64Array, isExact: boolean): void {
    const { likely, rival, own } = this;
    const { freedom } = trail;
    const newestUs = trail.timeUs(0);
    for (let degree = 0; degree < DEGREES; degree++) {
      likely[degree] = rival[degree] = losses[degree];
      own[degree] = losses[OWN];
    }
    for (const { fromUs, dateUs, moves } of bets) {
      if (fromUs === newestUs) break;
      const from = trail.ageAt(fromUs);
      const leftUs = dateUs - newestUs;
      for (let axis = 0; axis < freedom; axis++) {
        const gone = trail.move(from, 0, axis);
        const likelyEnd =
          gone + (isExact ? polynomialMove(trail, 0, 2, leftUs, axis) : (move[axis] * leftUs) / horizonUs);
        for (let degree = 0; degree < DEGREES; degree++) {
          const end = gone + polynomialMove(trail, 0, degree, leftUs, axis);
          likely[degree] += square(moves[degree * freedom + axis] - likelyEnd);
          rival[degree] += square(moves[degree * freedom + axis] - end);
          own[degree] += square(moves[OWN * freedom + axis] - end);
        }
      }
    }
  }
}

const square = (value: number): number => value * value;
const outcome = new Float64Array(MAX_WIDTH);
const betLosses = new Float64Array(OWN + 1);

export const newAccount = (learnsUntilUs: number): Account => ({ learnsUntilUs, losses: [0, 0, 0, 0], bets: [] });

/** Notes a read from the newest sample, unless it has one already. */
export function placeBet(
  { bets }: Account,
  trail: Trail,
  horizonUs: number,
  classics: readonly Float64Array[],
  move: Float64Array,
): void {
  const fromUs = trail.timeUs(0);
  if (bets.at(-1)?.fromUs === fromUs) return;
  const moves = [];
  for (let place = 0; place <= OWN; place++) {
    for (let axis = 0; axis < trail.freedom; axis++) moves.push((place === OWN ? move : classics[place])[axis]);
  }
  if (moves.every(Number.isFinite)) bets.push({ fromUs, dateUs: fromUs + horizonUs, moves });
}

/** Scores the bets whose dates have come, and drops those whose sample is no longer on the trail. */
export function settle(account: Account, trail: Trail): void {
  const { bets } = account;
  let open = 0;
  for (const bet of bets) {
    if (bet.fromUs < trail.timeUs(trail.length - 1)) continue;
    if (bet.dateUs > trail.timeUs(0)) bets[open++] = bet;
    else score(account, bet, trail);
  }
  while (bets.length > open) bets.pop();
}

function score({ losses, learnsUntilUs }: Account, { fromUs, dateUs, moves }: Bet, trail: Trail): void {
  const { freedom } = trail;
  writeOutcome(trail, fromUs, dateUs);
  let size = 0;
  for (let place = 0; place <= OWN; place++) {
    betLosses[place] = 0;
    for (let axis = 0; axis < freedom; axis++)
      betLosses[place] += square(moves[place * freedom + axis] - outcome[axis]);
    size += betLosses[place];
  }
  const isLearning = dateUs < learnsUntilUs;
  // A rest must not make it forget who leads.
  if (!(size < LARGEST_SQUARE) || (size === 0 && !isLearning)) return;

  const memory = isLearning ? LEARNING_MEMORY_READS : MEMORY_READS;
  const weight = isLearning ? LEARNING_WEIGHT : 1;
  for (let place = 0; place <= OWN; place++) losses[place] += weight * betLosses[place] - losses[place] / memory;
  // It does not start out in debt.
  if (isLearning) losses[OWN] = Math.min(...losses);
}

/** As a read between two samples has it: linear, or held before a jump. */
function writeOutcome(trail: Trail, fromUs: number, dateUs: number): void {
  const from = trail.ageAt(fromUs);
  const age = trail.ageAt(dateUs);
  const pastUs = age > 0 && trail.stepsSinceJump[age - 1] > 0 ? dateUs - trail.timeUs(age) : 0;
  for (let axis = 0; axis < trail.freedom; axis++) {
    outcome[axis] = trail.move(from, age, axis) + (pastUs > 0 ? pastUs * trail.velocityPerUs(age, age - 1, axis) : 0);
  }
}
