import { length, MAX_WIDTH } from './geometry.ts';
import { isCalm, isJumpInField, measureMove, memorySize, trustStep, type Move } from './jump-rule.ts';
import { Pool } from './pool.ts';
import { TIME, VALUE } from './slot.ts';
import type { Field, ValueType } from './value-type.ts';

/** Apart from the rings, which readers pass over too. */
const pool = new Pool();

/** Filled in afresh for each field of each sample, so that judging one allocates nothing. */
const move: Move = {
  offset: new Float64Array(MAX_WIDTH),
  freedom: 0,
  isFlat: true,
  distance: 0,
  gapUs: 0,
  lineMiss: 0,
  miss: 0,
  magnitude: 0,
};

/** Decides from an output's past alone whether a new sample is a jump: whether any field jumps, in its own arithmetic. */
export class JumpDetector {
  readonly #fields: readonly Field[];
  readonly memory: Float64Array;
  readonly #at: number = 0;
  readonly #isPoint: boolean;
  /** The next step is taken on trust: there is no velocity yet, or a declared jump has made it meaningless. */
  #isTrusting = true;

  constructor({ fields }: ValueType<unknown>) {
    this.#fields = fields.some((field) => field.isDiscrete) ? fields.filter((field) => !field.isDiscrete) : fields;
    this.#isPoint = fields.length === 1 && fields[0].geometry.isFlat && fields[0].geometry.freedom === 3;
    ({ numbers: this.memory, at: this.#at } = pool.allocate(this.#size));
  }

  /** Tells it that the model declared a jump. */
  restart(): void {
    this.#isTrusting = true;
  }

  /** Where its memory is, if `keepIfCalm` may judge in its stead until that first declines. */
  get calmAt(): number | undefined {
    return this.#isPoint && !this.#isTrusting && isCalm(this.memory, this.#at) ? this.#at : undefined;
  }

  save(): number[] {
    return [Number(this.#isTrusting), ...this.memory.subarray(this.#at, this.#at + this.#size)];
  }

  restore([isTrusting, ...memory]: readonly number[]): void {
    this.#isTrusting = isTrusting === 1;
    this.memory.set(memory, this.#at);
  }

  /** Judges the sample that is drafted in one slot of a ring against the newest, in another. */
  isJump(data: Float64Array, spare: number, newest: number, timeUs: number): boolean {
    move.gapUs = timeUs - data[newest + TIME];
    let isJump = false;
    let at = this.#at;
    for (let field = 0; field < this.#fields.length; field++) {
      const { geometry, components, at: start } = this.#fields[field];
      const from = newest + VALUE + start;
      const to = spare + VALUE + start;
      move.freedom = geometry.freedom;
      move.isFlat = geometry.isFlat;
      if (!geometry.isFlat) geometry.subtract(data, to, data, from, move.offset);
      measureMove(this.memory, at, move, data, from, to);
      if (move.distance === Infinity) move.distance = length(move.offset, geometry.freedom);
      if (!geometry.isFlat) move.magnitude = magnitudeOnCurve(data, to, components.length);
      if (this.#isTrusting) trustStep(this.memory, at, move);
      else if (isJumpInField(this.memory, at, move)) isJump = true;
      at += memorySize(geometry.freedom);
    }
    this.#isTrusting = false;
    return isJump;
  }

  get #size(): number {
    return this.#fields.reduce((sum, { geometry }) => sum + memorySize(geometry.freedom), 0);
  }
}

/** An angle near zero is rounded as coarsely as any other. */
function magnitudeOnCurve(data: Float64Array, at: number, width: number): number {
  let magnitude = 1;
  for (let i = 0; i < width; i++) magnitude = Math.max(magnitude, Math.abs(data[at + i]));
  return magnitude;
}
