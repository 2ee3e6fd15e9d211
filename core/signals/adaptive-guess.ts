// Motion far faster than any scored of late has only its latest steps to go by. A long push and a short pulse begin
// alike, but the push keeps to its parabola and the pulse does not: each part of a move is believed as far as it stands
// clear of what those steps say it will miss by.

import { CURVE_STEPS, likelyLoss, missGrowth, stepLoss, stepMiss, worstLoss } from './adaptive-polynomials.ts';
import { squaredDistance, type Trail } from './adaptive-trail.ts';

/** A loss this many times the latest was a corner, which is behind it now. A pulse's often dips by less, as it turns. */
const CORNER_RATIO = 1e4;
/** Noise seldom beats its worst of this many steps. */
const RECORD_STEPS = 12;

/** Writes a move from the sample of age `origin`. `supported` is the degree that the latest steps bear out. */
export function guess(
  trail: Trail,
  origin: number,
  horizonUs: number,
  supported: number,
  [held, line, curve]: readonly Float64Array[],
  move: Float64Array,
): void {
  const { freedom } = trail;
  const tried = trail.stepsSinceJump[origin] === 0 ? 0 : Math.min(CURVE_STEPS, trail.stepsInMotion[origin] - 2);
  const bends = (age: number): boolean => stepLoss(trail, age, 2) < stepLoss(trail, age, 1);
  const isBent = tried > 0 && bends(origin);
  for (let axis = 0; axis < freedom; axis++) move[axis] = isBent || supported > 0 ? line[axis] : 0;

  if (isBent) {
    const curveLoss = Math.min(
      likelyLoss(trail, origin, 2, tried, horizonUs),
      CORNER_RATIO * likelyLoss(trail, origin, 2, 1, horizonUs),
    );
    const bendShare = belief(squaredDistance(curve, line, freedom), curveLoss);
    for (let axis = 0; axis < freedom; axis++) move[axis] += bendShare * (curve[axis] - line[axis]);
    // What is slowing down is on its way to holding already.
    if (trail.speedSquared(origin) >= trail.speedSquared(origin + 1)) {
      const loss = Math.min(curveLoss, likelyLoss(trail, origin, 1, 1, horizonUs));
      scale(move, belief(squaredDistance(move, held, freedom), loss), freedom);
    }
  }
  // After a corner the parabola's misses die away, and on noise they alternate. Neither foretells the next.
  if (missesGrow(trail, origin) || (tried >= 2 && isBent && bends(origin + 1))) brake(trail, origin, horizonUs, move);
}

const belief = (size: number, loss: number): number => (size > 0 ? size / (size + loss) : 0);

/** Whether the parabola's latest miss goes the same way as the one before, and further than any of late. */
function missesGrow(trail: Trail, origin: number): boolean {
  const steps = Math.min(trail.calmSteps[origin] - 3, RECORD_STEPS);
  if (steps < 1 || stepLoss(trail, origin, 2) <= worstLoss(trail, origin + 1, 2, steps)) return false;
  let growth = 0;
  for (let axis = 0; axis < trail.freedom; axis++) {
    const before = stepMiss(trail, origin + 1, 2, axis);
    growth += before * (stepMiss(trail, origin, 2, axis) - before);
  }
  return growth > 0;
}

/** A swing shorter than the horizon shows early, as steps that fall short of their parabola. It stops at holding. */
function brake(trail: Trail, origin: number, horizonUs: number, move: Float64Array): void {
  const growth = missGrowth(2, horizonUs / trail.spanUs(origin + 1, origin));
  let shortfall = 0;
  let size = 0;
  for (let axis = 0; axis < trail.freedom; axis++) {
    shortfall -= move[axis] * growth * stepMiss(trail, origin, 2, axis);
    size += move[axis] * move[axis];
  }
  if (shortfall > 0) scale(move, Math.max(0, 1 - shortfall / size), trail.freedom);
}

function scale(move: Float64Array, share: number, freedom: number): void {
  for (let axis = 0; axis < freedom; axis++) move[axis] *= share;
}
