// The classic estimators on a trail, and what the latest samples say of them. Degree 0 is hold, 1 linear, 2 quadratic.

import { DEGREES, type Trail } from './adaptive-trail.ts';

// A loss is a squared distance. A degree is borne out if its loss is within these shares of hold's.
const LINE_SHARE = 0.5;
const CURVE_SHARE = 0.1;
/** Noise often passes on one step by chance, and a parabola magnifies it most, so that is judged on this many. */
export const CURVE_STEPS = 3;
/** Of hold's loss: a miss of a millionth of the step. */
const EXACT_SHARE = 1e-12;

/** The move of the polynomial through a sample and those just before it. It drops a degree for each that it lacks. */
export function polynomialMove(trail: Trail, origin: number, degree: number, horizonUs: number, axis: number): number {
  return moveThrough(trail, origin, Math.min(degree, trail.stepsSinceJump[origin]), horizonUs, axis);
}

function moveThrough(trail: Trail, origin: number, steps: number, horizonUs: number, axis: number): number {
  if (steps === 0) return 0;
  const velocity = trail.velocityPerUs(origin + 1, origin, axis);
  if (steps === 1) return velocity * horizonUs;
  const bend = (velocity - trail.velocityPerUs(origin + 2, origin + 1, axis)) / trail.spanUs(origin + 2, origin);
  return (velocity + bend * (horizonUs + trail.spanUs(origin + 1, origin))) * horizonUs;
}

/** The highest degree that the latest steps bear out. It needs no learning, and falls at once at a bounce or a jump. */
export function supportedDegree(trail: Trail, origin: number): number {
  if (trail.stepsSinceJump[origin] === 0 || trail.undoesJump(origin)) return 0;
  const steps = trail.stepsInMotion[origin];
  if (steps < 2) return steps;
  const held = stepLoss(trail, origin, 0);
  const line = stepLoss(trail, origin, 1);
  if (line <= EXACT_SHARE * held) return 1;
  // Hold too is judged by its worst: at the top of an arc a step can be of no length, which flatters it.
  const tried = Math.min(CURVE_STEPS, steps - 2);
  if (tried > 0 && worstLoss(trail, origin, 2, tried) < CURVE_SHARE * worstLoss(trail, origin, 0, tried)) return 2;
  return line < LINE_SHARE * held ? 1 : 0;
}

/** Whether a polynomial foretold the last two samples, or the one that it could. One of two can be chance, at a corner. */
export function isExact(trail: Trail, origin: number, degree: number): boolean {
  const tried = Math.min(2, trail.stepsSinceJump[origin] - degree);
  if (tried <= 0) return false;
  return worstLoss(trail, origin, degree, tried) <= EXACT_SHARE * worstLoss(trail, origin, 0, tried);
}

/** The loss to expect of a line or a parabola at a horizon, going by its worst in the latest steps. */
export function likelyLoss(trail: Trail, origin: number, degree: 1 | 2, steps: number, horizonUs: number): number {
  const growth = missGrowth(degree, (steps * horizonUs) / trail.spanUs(origin + steps, origin));
  return worstLoss(trail, origin, degree, steps) * growth * growth;
}

/** How many times its miss on one step a polynomial misses one of the next degree by, this many steps ahead. */
export function missGrowth(degree: 1 | 2, steps: number): number {
  const ofLine = (steps * (steps + 1)) / 2;
  return degree === 1 ? ofLine : (ofLine * (steps + 2)) / 3;
}

export function worstLoss(trail: Trail, origin: number, degree: number, steps: number): number {
  let worst = 0;
  for (let age = origin; age < origin + steps; age++) worst = Math.max(worst, stepLoss(trail, age, degree));
  return worst;
}

/** The loss of a polynomial, made one sample earlier, on this one. */
export function stepLoss(trail: Trail, age: number, degree: number): number {
  const place = age * DEGREES + degree;
  if (trail.stepLosses[place] >= 0) return trail.stepLosses[place];
  let sum = 0;
  for (let axis = 0; axis < trail.freedom; axis++) {
    const miss = stepMiss(trail, age, degree, axis);
    sum += miss * miss;
  }
  return (trail.stepLosses[place] = sum);
}

export function stepMiss(trail: Trail, age: number, degree: number, axis: number): number {
  return trail.move(age + 1, age, axis) - moveThrough(trail, age + 1, degree, trail.spanUs(age + 1, age), axis);
}
