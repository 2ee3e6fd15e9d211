import { advance, empty, firstSlotOf, makeRing, replaceRing, type Ring } from './ring.ts';
import { COUNT, INITIAL_SEGMENT, NEWEST_LINE, NOWHERE, SEGMENT, SPARE, TIME, VALUE } from './slot.ts';
import { encodeFinite, type ValueType } from './value-type.ts';

export { INITIAL_SEGMENT, SEGMENT, TIME, VALUE };

/** Enough for the quadratic estimator and the jump detector. */
const LEAST_DEPTH = 3;

/** A sample as it is sent or saved. */
export interface StoredSample {
  readonly timeUs: number;
  readonly segment: number;
  readonly numbers: readonly number[];
  readonly text: string | undefined;
  /** Under dead reckoning, as its algorithm lays them out. */
  readonly derivatives?: readonly number[];
}

/** What a pattern does to every read of a mirror. */
export interface Lens {
  /** When a model last read it. */
  readAtUs: number;
  /** The date of its initial value; -Infinity if it has none. */
  readonly initialUs: number;
  /** How far in the past it is read. */
  delayUs(): number;
  /** Adds to an estimate what is left of the corrections that are being smoothed. */
  smooth(numbers: Float64Array, segment: number): void;
}

/** The latest samples of one output, in a ring of slots. Age 0 is the newest. */
export class History<T = unknown> implements Ring {
  readonly type: ValueType<T>;
  // Ports keep these three too.
  numbers: Float64Array;
  words: Int32Array;
  header = 0;
  /** How many samples readers can rely on. */
  depth = LEAST_DEPTH;
  readonly stride: number = 0;
  /** By slot, for types that travel as text. */
  #texts: Map<number, string> | undefined;
  #derivatives: Map<number, readonly number[] | undefined> | undefined;
  lens: Lens | undefined;

  constructor(type: ValueType<T>) {
    this.type = type;
    this.stride = VALUE + type.width;
    ({ numbers: this.numbers, words: this.words, header: this.header } = makeRing(this.depth + 1, this.stride));
  }

  get data(): Float64Array {
    return this.numbers;
  }

  /** How many samples it holds. */
  get count(): number {
    return Math.min(this.words[this.header + COUNT], this.depth + 1);
  }

  /** Where in `data` the sample of this age starts. Age -1 is the spare slot, in which the next sample is drafted. */
  slot(age: number): number {
    const slot = this.words[this.header + SPARE] - (age + 1) * this.stride;
    return slot < firstSlotOf(this.header) ? slot + (this.depth + 1) * this.stride : slot;
  }

  timeUsAt(age: number): number {
    return this.data[this.slot(age) + TIME];
  }

  segmentAt(age: number): number {
    return this.data[this.slot(age) + SEGMENT];
  }

  textAt(slot: number): string | undefined {
    return this.#texts?.get(slot);
  }

  derivativesAt(slot: number): readonly number[] | undefined {
    return this.#derivatives?.get(slot);
  }

  valueAt(slot: number): T {
    return this.type.decode(this.data, slot + VALUE, this.textAt(slot));
  }

  get newestUs(): number {
    return this.count === 0 ? -Infinity : this.data[this.slot(0) + TIME];
  }

  /** Starts it with an initial value, if there is one, stamped just before the object's life. */
  begin(initial: T | undefined, bornUs: number): this {
    if (initial === undefined) return this;
    this.draft(initial);
    this.commit(bornUs - 1, INITIAL_SEGMENT);
    return this;
  }

  /** Writes a value in the spare slot. Readers see it only after `commit`. */
  draft(value: T): void {
    const slot = this.slot(-1);
    const text = encodeFinite(this.type, value, this.data, slot + VALUE);
    if (text !== undefined) this.setText(slot, text);
  }

  commit(timeUs: number, segment: number): void {
    const newest = this.words[this.header + NEWEST_LINE];
    const isJoined = newest !== NOWHERE && this.numbers[newest + SEGMENT] === segment;
    advance(this.numbers, this.words, this.header, this.stride, timeUs, segment, isJoined);
  }

  clear(): void {
    empty(this);
  }

  /** Adds a sample, unless it is a duplicate or was overtaken: a history never moves back. */
  accept(sample: StoredSample): void {
    if (sample.timeUs <= this.newestUs) return;
    this.#write(sample);
    this.commit(sample.timeUs, sample.segment);
  }

  #write({ numbers, text, derivatives }: StoredSample): void {
    const slot = this.slot(-1);
    for (let i = 0; i < this.type.width; i++) this.data[slot + VALUE + i] = numbers[i];
    if (text !== undefined) this.setText(slot, text);
    if (derivatives ?? this.#derivatives) (this.#derivatives ??= new Map()).set(slot, derivatives);
  }

  /** As `accept`, but a sample that was overtaken is put in its place. The newest still never moves back. */
  insert(sample: StoredSample): void {
    if (sample.timeUs >= this.newestUs) return this.accept(sample);
    const samples = [...this.latest(), sample].sort((a, b) => a.timeUs - b.timeUs);
    this.clear();
    for (const each of samples) this.accept(each);
  }

  sample(age: number): StoredSample {
    const slot = this.slot(age);
    const numbers = new Array<number>(this.type.width);
    for (let i = 0; i < numbers.length; i++) numbers[i] = this.data[slot + VALUE + i];
    const sample = {
      timeUs: this.data[slot + TIME],
      segment: this.data[slot + SEGMENT],
      numbers,
      text: this.textAt(slot),
    };
    const derivatives = this.derivativesAt(slot);
    return derivatives ? { ...sample, derivatives } : sample;
  }

  /** Up to `depth` of the newest samples, oldest first. The spare slot may be in use, so it is left out. */
  latest(depth = Infinity): StoredSample[] {
    const length = Math.min(depth, this.count, this.depth);
    return Array.from({ length }, (_, i) => this.sample(length - 1 - i));
  }

  /** Makes room for `depth` samples, and for one more of the current instant, which readers cannot see yet. A draft is kept. */
  reserve(depth: number): void {
    if (depth <= this.depth) return;
    const [kept, draft] = [this.latest(), this.sample(-1)];
    while (this.depth < depth) this.depth = 2 * this.depth + 1;
    ({
      numbers: this.numbers,
      words: this.words,
      header: this.header,
    } = replaceRing(this, this.depth + 1, this.stride));
    this.#texts = undefined;
    this.#derivatives = undefined;
    for (const sample of kept) this.accept(sample);
    this.#write(draft);
  }

  setText(slot: number, text: string): void {
    (this.#texts ??= new Map()).set(slot, text);
  }
}
