import { hold, linear, type Estimator, type Sample } from '../signals/estimators.ts';
import { MAX_WIDTH } from '../signals/geometry.ts';
import type { History } from '../signals/history.ts';
import { lineBefore, NO_RING } from '../signals/ring.ts';
import { NOWHERE, TIME, VALUE } from '../signals/slot.ts';
import { mixValues, type ValueType } from '../signals/value-type.ts';
import type { Services } from './body.ts';
import { Feed, type Reading } from './feed.ts';

export interface Input<T> {
  /** The value at `time` (seconds; default: now), as a fresh copy. Undefined while there is none. */
  read(time?: number): T | undefined;
  /** The same, with its kind and its distance from the nearest sample. */
  reading(time?: number): Reading<T>;
  /** When the newest sample that it can see was set, in seconds. Far cheaper than a read, to tell if there is news. */
  readonly newestTime: number | undefined;
  /** The samples themselves that were set after a time, oldest first, as far back as its `history`. */
  samplesAfter(time: number): Sample<T>[];
  /** Follows the output `object.port` from now on. A remote one has no value until its mirror has arrived. */
  connect(signal: string): void;
  disconnect(): void;
  /** The output that it follows. Undefined once that object is removed. */
  readonly source: string | undefined;
}

export interface InputOptions {
  /** Default: the name of the field that holds it. */
  name?: string;
  /** How many seconds into the past it reads. Default: 0. */
  history?: number;
  /** See samples of the current instant too. The source must be on the same controller, with no cycle. Default: false. */
  immediate?: boolean;
  /** Its source unless the scenario names another: an output of one of this object's parts. */
  from?: PartOutput;
}

/** An output of a part, by the part's place among its siblings. */
export interface PartOutput {
  readonly part: number;
  readonly port: string;
}

/** The time of the step that a controller is running. */
export interface Clock {
  nowUs: number;
}

const STOPPED: Clock = { nowUs: 0 };

const mixed = new Float64Array(MAX_WIDTH);

/** A large world waits for memory, so this has few fields. The rest is in its feed, which is made later and lies elsewhere. */
export class InputPort<T = unknown> implements Input<T> {
  clock = STOPPED;
  /** Its history's ring, or an empty one if it has to be read the long way. */
  protected numbers = NO_RING.numbers;
  protected words = NO_RING.words;
  protected header = NO_RING.header;
  /** All ones if it reads along a straight line. Or else 0, to hide any line. */
  protected lineMask = 0;
  /** How far past now it sees: 1 µs if it is immediate, to take in the current instant. */
  readonly reachUs: number = 0;
  /** Undefined for an input of any type, until it is first connected. */
  type: ValueType<T> | undefined;
  name: string | undefined;
  readonly options: InputOptions;
  #feed: Feed<T> | undefined;

  constructor(type: ValueType<T> | undefined, options: InputOptions) {
    const { name, history = 0, immediate } = options;
    if (!Number.isFinite(history) || history < 0) throw new Error(`an input's history is seconds, not ${history}`);
    this.type = type;
    this.name = name;
    this.options = options;
    this.reachUs = immediate ? 1 : 0;
  }

  get isImmediate(): boolean {
    return this.reachUs > 0;
  }

  get windowUs(): number {
    return Math.round((this.options.history ?? 0) * 1e6);
  }

  get feed(): Feed<T> {
    return (this.#feed ??= new Feed());
  }

  get source(): string | undefined {
    return this.feed.source;
  }

  goLive(services: Services): void {
    this.feed.services = services;
    this.clock = services.clock;
  }

  attach(history: History<T> | undefined, estimator: Estimator<T>, depth: number): void {
    this.feed.attach(history, estimator, depth);
    this.lineMask = estimator === linear ? -1 : 0;
    this.findRing();
  }

  /** Most reads hold the newest sample or carry a line on from it. This short way gives the same bits as `Reader`. */
  read(time?: number): T | undefined {
    const { nowUs } = this.clock;
    const dateUs = time === undefined ? nowUs : dateUsOf(this, time);
    const { numbers, words, type } = this;
    const line = lineBefore(numbers, words, this.header, nowUs + this.reachUs);
    const newer = words[line];
    const older = newer + (words[line + 1] & this.lineMask);
    if (newer === NOWHERE || dateUs < numbers[newer + TIME] || type === undefined) {
      this.findRing();
      this.feed.noteRead();
      return this.feed.valueAt(dateUs, nowUs + this.reachUs);
    }
    const aheadUs = dateUs - numbers[newer + TIME];
    if (older === newer || aheadUs === 0) return type.decode(numbers, newer + VALUE, undefined);
    const share = aheadUs / (numbers[older + TIME] - numbers[newer + TIME]);
    mixValues(type, numbers, newer + VALUE, older + VALUE, share, mixed);
    return type.decode(mixed, 0, undefined);
  }

  reading(time?: number): Reading<T> {
    const { nowUs } = this.clock;
    return this.feed.reading(time === undefined ? nowUs : dateUsOf(this, time), nowUs + this.reachUs);
  }

  get newestTime(): number | undefined {
    const { numbers, words } = this;
    const beforeUs = this.clock.nowUs + this.reachUs;
    const newest = words[lineBefore(numbers, words, this.header, beforeUs)];
    return newest === NOWHERE ? this.feed.newestTime(beforeUs) : numbers[newest + TIME] / 1e6;
  }

  samplesAfter(time: number): Sample<T>[] {
    return this.feed.samplesAfter(time, this.clock.nowUs + this.reachUs);
  }

  connect(signal: string): void {
    if (this.isImmediate) throw new Error(`${titleOf(this)} is immediate, so it keeps the source it was made with`);
    (this.feed.services ?? refuseEarlyAct()).connect(this, signal);
  }

  disconnect(): void {
    (this.feed.services ?? refuseEarlyAct()).disconnect(this);
  }

  protected hasShortWay({ type }: History<T>): boolean {
    return type.width > 0;
  }

  protected findRing(): void {
    const { history, estimator } = this.feed;
    const isPlain =
      (estimator === linear || estimator === hold) && history && !history.lens && this.hasShortWay(history);
    ({ numbers: this.numbers, words: this.words, header: this.header } = isPlain ? history : NO_RING);
  }
}

export function refuseEarlyAct(): never {
  throw new Error('a constructor only declares; do this in start()');
}

const titleOf = ({ name }: { name: string | undefined }): string => `input ${name ?? '(unnamed)'}`;

function dateUsOf<T>(input: InputPort<T>, time: number): number {
  if (!Number.isFinite(time)) throw new Error(`${titleOf(input)} cannot be read at time ${time}`);
  const dateUs = Math.round(time * 1e6);
  const backUs = input.clock.nowUs - dateUs;
  // Time and window are rounded apart, which can cost one microsecond.
  if (backUs <= input.windowUs + 1) return dateUs;
  const back = backUs / 1e6;
  throw new Error(`${titleOf(input)} is read ${back} s in the past; declare it with { history: ${back} }`);
}
