import { messageOf } from '../errors.ts';
import type { Estimator } from '../signals/estimators.ts';
import { NO_RING } from '../signals/ring.ts';
import { DRAFT, DRAFTED, NOWHERE, PLACE_BITS, SPARE } from '../signals/slot.ts';
import type { ValueType } from '../signals/value-type.ts';
import type { InputPort } from './input.ts';
import type { Space } from './space.ts';
import type { Track } from './track.ts';

export interface Output<T> {
  /** Copies `value` as this step's sample. Of several calls in a step, the last counts. */
  set(value: T): void;
  /** As `set`, and declares a discontinuity: no estimate will join this sample to earlier ones. */
  jump(value: T): void;
  /** The value last set, or else the initial one. */
  readonly last: T | undefined;
  /** Passes every later value through `change`, after any earlier interception. For subclasses that take control. */
  intercept(change: (value: T) => T): void;
}

export interface OutputOptions<T> {
  /** Default: the name of the field that holds it. */
  name?: string;
  /** What every reader gets, on any controller, until the first sample reaches it. Default: nothing. */
  initial?: T;
  /** Default: the type's, or else the scenario's. */
  estimator?: Estimator<T>;
  /** The exact signal, as a function of seconds, to measure readers against. Default: the samples, interpolated. */
  truth?: (time: number) => T;
  /**
   * The most that its speed, acceleration and jerk reach between jumps, by the second; Infinity for one that is unknown.
   * Readers' errors are then held to the `extrapolation` guarantee. For numbers and vectors. Default: none.
   */
  derivativeBounds?: readonly number[];
  /** The stimuli space that it belongs to. Default: none. */
  space?: Space;
}

function checkBounds(bounds: unknown): void {
  if (bounds === undefined) return;
  if (Array.isArray(bounds) && bounds.every((bound) => typeof bound === 'number' && bound >= 0)) return;
  throw new Error('derivativeBounds is a list of numbers that are not negative, as in [speed, acceleration]');
}

function refuseEarlyUse(): never {
  throw new Error('a constructor cannot set an output: use { initial } or start()');
}

export class OutputPort<T = unknown> implements Output<T> {
  /** Its track's ring, or an empty one if it has to be set the long way. */
  protected numbers = NO_RING.numbers;
  #words = NO_RING.words;
  #header = NO_RING.header;
  #change: ((value: T) => T) | undefined;
  #track: Track<T> | undefined;
  name: string | undefined;
  /** An input stands for the type of whatever it is connected to. */
  readonly declaredType: ValueType<T> | InputPort<T>;
  readonly options: OutputOptions<T>;

  constructor(declaredType: ValueType<T> | InputPort<T>, options: OutputOptions<T>) {
    checkBounds(options.derivativeBounds);
    this.declaredType = declaredType;
    this.options = options;
    this.name = options.name;
  }

  get history(): Track<T> {
    return this.#track ?? refuseEarlyUse();
  }

  get last(): T | undefined {
    const track = this.#track;
    if (!track) return this.options.initial;
    if (track.hasDraft) return track.valueAt(track.slot(-1));
    return track.count === 0 ? undefined : track.valueAt(track.slot(0));
  }

  set(value: T): void {
    const track = this.history;
    const changed = this.#change ? this.#change(value) : value;
    try {
      track.set(changed);
    } catch (error) {
      throw new Error(`cannot set ${this.name ?? 'an output'}: ${messageOf(error)}`, { cause: error });
    }
  }

  jump(value: T): void {
    this.set(value);
    this.history.declareJump();
  }

  intercept(change: (value: T) => T): void {
    const earlier = this.#change;
    this.#change = earlier ? (value) => change(earlier(value)) : change;
    this.findRing();
  }

  open(track: Track<T>, bornUs: number): void {
    this.#track = track.begin(this.options.initial, bornUs);
    this.findRing();
  }

  /** NOWHERE if a value has to go through `set`. */
  protected get spareSlot(): number {
    return this.#words[this.#header + SPARE];
  }

  /** For a value that is known to be sound: makes a draft of the spare slot, and gives that, or NOWHERE if it has to go through `set`. */
  protected claimSlot(): number {
    const words = this.#words;
    const header = this.#header & PLACE_BITS;
    const slot = words[header + SPARE] & PLACE_BITS;
    if (slot !== NOWHERE) words[header + DRAFT] |= DRAFTED;
    return slot;
  }

  protected findRing(): void {
    const ring = this.#track && !this.#change ? this.#track : NO_RING;
    ({ numbers: this.numbers, words: this.#words, header: this.#header } = ring);
  }
}
