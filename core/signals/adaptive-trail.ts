import type { Window } from './estimators.ts';
import { MAX_WIDTH } from './geometry.ts';
import { INITIAL_SEGMENT, SEGMENT, TIME, VALUE } from './history.ts';
import type { Field } from './value-type.ts';

/** Of hold, linear and quadratic. */
export const DEGREES = 3;

/** With the slot that a history keeps spare, this fills a ring of 128. */
export const TRAIL_SAMPLES = 127;

/** A step is sudden if it is this many times faster than the few before it, and does not go on from the last. */
const SUDDEN_FACTOR = 4;
const FOLLOWING_SHARE = 0.2;
/** How many older steps that takes to judge. */
export const CONTEXT_STEPS = 5;
/** A step keeps up the one before if it goes the same way at this share of its speed. */
const KEEPING_SHARE = 0.5;

/** A jump is of a piece with the step after it if its speed is within this many times that step's. */
const LIKE_FACTOR = 2;
/** A step undoes a jump if it goes back at this share of its speed. */
const UNDOING_SHARE = 0.25;

/** Sums of squares below this cannot overflow. */
export const LARGEST_SQUARE = 1e290;

const offset = new Float64Array(MAX_WIDTH);

/**
 * One field's latest samples as plain vectors, by age, with the newest at the origin. They are chained from neighbour to
 * neighbour, which unrolls angles and rotations, and keeps a large offset out of the arithmetic.
 */
export class Trail {
  freedom = 0;
  length = 0;
  readonly #timesUs = new Float64Array(TRAIL_SAMPLES);
  /** For each sample, how many steps before it are free of jumps. */
  readonly stepsSinceJump = new Int32Array(TRAIL_SAMPLES);
  /** The same, with sudden steps counted too: they may be jumps that the sender did not mark. */
  readonly calmSteps = new Int32Array(TRAIL_SAMPLES);
  /**
   * How many steps before it tell how the signal moves. A detector marks the first steps of a fast motion, or of noise, as
   * a run of jumps. No estimate is drawn through those, but all after the first show which degree to trust.
   */
  readonly stepsInMotion = new Int32Array(TRAIL_SAMPLES);
  /** Room for `stepLoss`, which is asked the same many times over. By age and then degree; negative until known. */
  readonly stepLosses = new Float64Array(TRAIL_SAMPLES * DEGREES);
  readonly #speedsSquared = new Float64Array(TRAIL_SAMPLES);
  #points = new Float64Array(0);

  /** Takes the newest `length` samples, which must be no more than `samplesInReach`. */
  load(window: Window, field: Field, length: number): void {
    this.length = length;
    this.stepLosses.fill(-1, 0, length * DEGREES);
    this.#chain(window, field, length);
    this.#markJumps(window, length);
  }

  timeUs(age: number): number {
    return this.#timesUs[age];
  }

  /** Of the newest sample stamped at or before a date, which must not be before the trail. */
  ageAt(dateUs: number): number {
    let age = 0;
    while (this.#timesUs[age] > dateUs) age++;
    return age;
  }

  spanUs(older: number, newer: number): number {
    return this.#timesUs[newer] - this.#timesUs[older];
  }

  move(older: number, newer: number, axis: number): number {
    return this.#points[newer * this.freedom + axis] - this.#points[older * this.freedom + axis];
  }

  velocityPerUs(older: number, newer: number, axis: number): number {
    return this.move(older, newer, axis) / this.spanUs(older, newer);
  }

  /** On the way to a sample. A jump has no speed. */
  speedSquared(age: number): number {
    return this.stepsSinceJump[age] > 0 ? this.#velocityProduct(age, age) : 0;
  }

  /** Whether the step to a sample takes back much of a jump just before it, as noise does. */
  undoesJump(age: number): boolean {
    if (this.stepsSinceJump[age] !== 1 || age + 2 >= this.length) return false;
    return this.#velocityProduct(age, age + 1) < -UNDOING_SHARE * this.#velocityProduct(age + 1, age + 1);
  }

  #chain({ history, newest }: Window, { geometry, at }: Field, length: number): void {
    const { data } = history;
    const { freedom } = geometry;
    if (this.#points.length < TRAIL_SAMPLES * freedom) this.#points = new Float64Array(TRAIL_SAMPLES * freedom);
    const points = this.#points.fill(0, 0, freedom);
    this.freedom = freedom;
    this.#timesUs[0] = data[history.slot(newest) + TIME];
    for (let age = 1; age < length; age++) {
      const slot = history.slot(newest + age);
      this.#timesUs[age] = data[slot + TIME];
      geometry.subtract(data, slot + VALUE + at, data, history.slot(newest + age - 1) + VALUE + at, offset);
      for (let i = 0; i < freedom; i++) points[age * freedom + i] = points[(age - 1) * freedom + i] + offset[i];
    }
  }

  #markJumps({ history, newest }: Window, length: number): void {
    const { data } = history;
    this.stepsSinceJump[length - 1] = this.stepsInMotion[length - 1] = this.calmSteps[length - 1] = 0;
    for (let age = length - 2; age >= 0; age--) {
      const isJump = data[history.slot(newest + age) + SEGMENT] !== data[history.slot(newest + age + 1) + SEGMENT];
      this.#speedsSquared[age] = this.#velocityProduct(age, age);
      this.stepsSinceJump[age] = isJump ? 0 : this.stepsSinceJump[age + 1] + 1;
      this.stepsInMotion[age] = this.#countMotion(age);
      this.calmSteps[age] = isJump
        ? 0
        : this.#showsStart(age)
          ? 2
          : this.#isSudden(age)
            ? 0
            : this.calmSteps[age + 1] + 1;
      // One spike must not make the next look ordinary.
      if (this.calmSteps[age] === 0) this.#speedsSquared[age] = 0;
    }
  }

  #countMotion(age: number): number {
    const before = this.stepsInMotion[age + 1];
    const isJump = this.stepsSinceJump[age] === 0;
    if (this.stepsSinceJump[age + 1] > 0) return isJump ? 0 : before + 1;
    if (isJump || before === 0) return before + 1;
    const isLike = this.#velocityProduct(age + 1, age + 1) < LIKE_FACTOR * LIKE_FACTOR * this.#speedsSquared[age];
    return isLike ? before + 1 : 1;
  }

  /** Whether a step keeps up a sudden one, which was then no jump but the start of a motion. */
  #showsStart(age: number): boolean {
    const followsSudden = this.calmSteps[age + 1] === 0 && this.stepsSinceJump[age + 1] > 0;
    return (
      followsSudden && this.#velocityProduct(age, age + 1) > KEEPING_SHARE * this.#velocityProduct(age + 1, age + 1)
    );
  }

  /** Judges the step that led to a sample, by older samples alone. */
  #isSudden(age: number): boolean {
    const steps = Math.min(this.stepsSinceJump[age] - 1, CONTEXT_STEPS);
    if (steps < 2) return false;
    const speedSquared = this.#speedsSquared[age];
    // The step just before is left out, so that the way back from a spike is sudden too.
    for (let older = age + 2; older <= age + steps; older++) {
      if (speedSquared <= SUDDEN_FACTOR * SUDDEN_FACTOR * this.#speedsSquared[older]) return false;
    }
    return this.#velocityProduct(age, age + 1) < FOLLOWING_SHARE * speedSquared;
  }

  /** The dot product of the velocities on the way to two samples. */
  #velocityProduct(age: number, other: number): number {
    let sum = 0;
    for (let axis = 0; axis < this.freedom; axis++)
      sum += this.move(age + 1, age, axis) * this.move(other + 1, other, axis);
    return sum / (this.spanUs(age + 1, age) * this.spanUs(other + 1, other));
  }
}

/** How many samples there are to learn from. Those before a jump count; an initial value, which never moved, does not. */
export function samplesInReach({ history, newest }: Window): number {
  const count = Math.min(history.count - newest, history.depth, TRAIL_SAMPLES);
  return count > 1 && history.data[history.slot(newest + count - 1) + SEGMENT] === INITIAL_SEGMENT ? count - 1 : count;
}

export function squaredDistance(a: Float64Array, b: Float64Array, freedom: number): number {
  let sum = 0;
  for (let axis = 0; axis < freedom; axis++) sum += (a[axis] - b[axis]) * (a[axis] - b[axis]);
  return sum;
}
