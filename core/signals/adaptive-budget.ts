// The last word on an estimate: it may stray from the leading classic only as far as its account can pay for.

import { OWN, placeBet, Prospects, settle, type Account } from './adaptive-account.ts';
import type { Forecasts } from './adaptive-experts.ts';
import { DEGREES, squaredDistance, type Trail } from './adaptive-trail.ts';
import { MAX_WIDTH } from './geometry.ts';

/** Its loss may come to this many times a classic's. That is 1.04 in RMSE, which leaves room for surprises. */
const TOLERATED_RATIO = 1.08;
/** It must be able to pay for straying this many times over, since the next read is likely to stray alike. */
const STAKES = 2;
/** Once behind two classics, it may fall this much further behind one, or it could never move towards the other. */
const LEEWAY = 0.04;
/** A classic ties with the leader, more or less, until it is this share behind. */
const TIE_SHARE = 0.1;
/** The read in hand counts towards the lead too, though less, as there is only the estimate's own word for it. */
const PRESENT_WEIGHT = 0.5;

const prospects = new Prospects();
const refuge = new Float64Array(MAX_WIDTH);

/** Draws `move` towards the classics if it is over budget, and enters it in the account. */
export function keepToBudget(
  account: Account,
  trail: Trail,
  horizonUs: number,
  { classics, situation }: Forecasts,
  move: Float64Array,
): void {
  settle(account, trail);
  if (trail.timeUs(0) + horizonUs >= account.learnsUntilUs) {
    prospects.reckon(account, trail, horizonUs, move, situation === 'exact');
    restrain(account, classics, trail.freedom, move);
  }
  placeBet(account, trail, horizonUs, classics, move);
}

function restrain({ losses }: Account, classics: readonly Float64Array[], freedom: number, move: Float64Array): void {
  const { likely } = prospects;
  for (let degree = 0; degree < DEGREES; degree++) {
    likely[degree] += PRESENT_WEIGHT * squaredDistance(move, classics[degree], freedom);
  }
  const leader = likely.indexOf(Math.min(likely[0], likely[1], likely[2]));
  if (leader < 0) return;
  const leaderRoom = roomAround(leader, TOLERATED_RATIO);
  if (!(squaredDistance(move, classics[leader], freedom) > leaderRoom)) return;

  writeRefuge(classics, leader, freedom);
  let share = Math.min(1, crossing(move, classics[leader], leaderRoom, freedom, 'in'));
  // The lead can change hands, so the way there must not be ruinous if another classic turns out right.
  for (let degree = 0; degree < DEGREES; degree++) {
    if (degree === leader) continue;
    const standing = losses[degree] > 0 ? losses[OWN] / losses[degree] : 0;
    const room = roomAround(degree, Math.max(TOLERATED_RATIO, standing + LEEWAY));
    const presentRoom = Math.max(room, squaredDistance(move, classics[degree], freedom));
    share = Math.min(share, crossing(move, classics[degree], presentRoom, freedom, 'out'));
  }
  if (share > 0) for (let axis = 0; axis < freedom; axis++) move[axis] += share * (refuge[axis] - move[axis]);
}

/** The squared distance from a classic that keeps to a ratio, should that classic be right from now on. */
const roomAround = (degree: number, ratio: number): number =>
  (ratio * prospects.rival[degree] - prospects.own[degree]) / STAKES;

/** The leader, mixed with any classic that is close behind: to follow whichever of two is ahead does worse than either. */
function writeRefuge(classics: readonly Float64Array[], leader: number, freedom: number): void {
  const { likely } = prospects;
  refuge.fill(0, 0, freedom);
  let totalWeight = 0;
  for (let degree = 0; degree < DEGREES; degree++) {
    const behind = degree === leader ? 0 : likely[degree] / likely[leader] - 1;
    if (!(behind < TIE_SHARE)) continue;
    const weight = 1 - behind / TIE_SHARE;
    totalWeight += weight;
    for (let axis = 0; axis < freedom; axis++) refuge[axis] += weight * classics[degree][axis];
  }
  for (let axis = 0; axis < freedom; axis++) refuge[axis] /= totalWeight;
}

/** At what share of the way from `move` to the refuge it enters or leaves a ball. Infinite if it never does. */
function crossing(move: Float64Array, centre: Float64Array, room: number, freedom: number, way: 'in' | 'out'): number {
  const length = squaredDistance(refuge, move, freedom);
  if (length === 0) return Infinity;
  let nearest = 0;
  for (let axis = 0; axis < freedom; axis++) nearest += (centre[axis] - move[axis]) * (refuge[axis] - move[axis]);
  nearest /= length;
  const halfChord = Math.sqrt(nearest * nearest + (room - squaredDistance(centre, move, freedom)) / length);
  const share = way === 'in' ? nearest - halfChord : nearest + halfChord;
  return share >= 0 ? share : Infinity;
}
