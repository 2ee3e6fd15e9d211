// Most ports carry a `real` or a `vec3`. These classes write the short way out for those two, small enough for the
// compiler to copy into the model's own step, and leave what is rare to the general ones. Where no line runs through
// the newest sample, it stands in for the older one too and the share is -0, which leaves every bit of a value as it is.
import type { History } from '../signals/history.ts';
import { lineBefore } from '../signals/ring.ts';
import { NEWEST_LINE, NOWHERE, PLACE_BITS, SECOND_LINE, SPARE, TIME, VALUE } from '../signals/slot.ts';
import { real, vec3, type Vec3 } from '../signals/types.ts';
import { encodeFinite, type ValueType } from '../signals/value-type.ts';
import { InputPort, type InputOptions } from './input.ts';
import { OutputPort } from './output.ts';

// V8 copies only so many bytes of code into a step, and two reads and a write of a vector just fit. Hence
// this name, `-1 / 0`, and `lineBefore` written out for vectors.
const { isFinite } = Number;

class QuickInput<T> extends InputPort<T> {
  /** For a read at a given time, or one that finds no sample: its ring is empty, or has moved, or there is none. */
  protected readAny(time?: number): T | undefined {
    const isEmpty = time === undefined && this.words[this.header + SPARE] !== NOWHERE;
    return isEmpty ? undefined : super.read(time);
  }
}

/**
 * Every input starts with no value, and V8 allocates the result of a read that it has ever seen take another way. So
 * `read` calls `readAny` from two places, and this turns it to the one that has no such past. It changes no result.
 */
export function endStartUp(): void {
  Vec3Input.prototype.isPastStart ??= true;
}

class RealInput extends QuickInput<number> {
  override read(time?: number): number | undefined {
    const { numbers, words } = this;
    const { nowUs } = this.clock;
    const line = lineBefore(numbers, words, this.header, nowUs);
    const newer = words[line] & PLACE_BITS;
    if (newer === NOWHERE || time !== undefined) return this.readAny(time);
    const older = (newer + (words[line + 1] & this.lineMask)) & PLACE_BITS;
    const newerUs = numbers[newer + TIME];
    const share = (nowUs - newerUs) / (numbers[older + TIME] - newerUs || -1 / 0);
    const value = numbers[newer + VALUE];
    return value + share * (numbers[older + VALUE] - value);
  }

  protected override hasShortWay({ type }: History<number>): boolean {
    return type.fields === real.fields;
  }
}

class Vec3Input extends QuickInput<Vec3> {
  declare isPastStart?: true;

  override read(time?: number): Vec3 | undefined {
    const { numbers, words } = this;
    const { nowUs } = this.clock;
    let line = (this.header & PLACE_BITS) + NEWEST_LINE;
    if (numbers[words[line] + TIME] >= nowUs) line += SECOND_LINE - NEWEST_LINE;
    const newer = words[line] & PLACE_BITS;
    // The same call twice, on purpose: see `endStartUp`.
    if (newer === NOWHERE || time !== undefined) return this.isPastStart ? this.readAny(time) : this.readAny(time);
    const older = (newer + (words[line + 1] & this.lineMask)) & PLACE_BITS;
    const newerUs = numbers[newer + TIME];
    const share = (nowUs - newerUs) / (numbers[older + TIME] - newerUs || -1 / 0);
    const x = numbers[newer + VALUE];
    const y = numbers[newer + (VALUE + 1)];
    const z = numbers[newer + (VALUE + 2)];
    return {
      x: x + share * (numbers[older + VALUE] - x),
      y: y + share * (numbers[older + (VALUE + 1)] - y),
      z: z + share * (numbers[older + (VALUE + 2)] - z),
    };
  }

  protected override hasShortWay({ type }: History<Vec3>): boolean {
    return type.fields === vec3.fields;
  }
}

class QuickOutput<T> extends OutputPort<T> {
  protected setSlowly(value: T): void {
    super.set(value);
    this.findRing();
  }
}

class RealOutput extends QuickOutput<number> {
  override set(value: number): void {
    const slot = isFinite(value) ? this.claimSlot() : NOWHERE;
    if (slot === NOWHERE) return this.setSlowly(value);
    this.numbers[slot + VALUE] = value;
  }
}

class Vec3Output extends QuickOutput<Vec3> {
  override set(value: Vec3): void {
    // Models run without a type check.
    if (typeof value !== 'object' || (value as Vec3 | null) === null) return this.setSlowly(value);
    const { x, y, z } = value;
    const slot = isFinite(x) && isFinite(y) && isFinite(z) ? this.claimSlot() : NOWHERE;
    if (slot === NOWHERE) return this.setSlowly(value);
    const { numbers } = this;
    numbers[slot + VALUE] = x;
    numbers[slot + (VALUE + 1)] = y;
    numbers[slot + (VALUE + 2)] = z;
  }
}

/** Any other type that is all numbers is encoded straight into the ring. Only then is it known to be sound. */
class NumbersOutput<T> extends QuickOutput<T> {
  override set(value: T): void {
    const slot = this.spareSlot;
    if (slot === NOWHERE) return this.setSlowly(value);
    try {
      encodeFinite(this.declaredType as ValueType<T>, value, this.numbers, slot + VALUE);
    } catch {
      // To fail again there, which withdraws the draft and names the output.
      return this.setSlowly(value);
    }
    this.claimSlot();
  }
}

export const inputClassFor = (type: unknown, { immediate }: InputOptions): typeof InputPort =>
  (immediate ? InputPort : type === vec3 ? Vec3Input : type === real ? RealInput : InputPort) as typeof InputPort;

export function outputClassFor(type: unknown): typeof OutputPort {
  if (type instanceof InputPort || (type as ValueType<unknown>).width === 0) return OutputPort;
  return (type === vec3 ? Vec3Output : type === real ? RealOutput : NumbersOutput) as typeof OutputPort;
}
