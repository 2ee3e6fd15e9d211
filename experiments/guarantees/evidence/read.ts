import { READ } from '../../../core/recording/recording.ts';
import type { Table } from '../../../core/recording/table.ts';
import { hasValue, type Connection } from './connections.ts';
import { Lagrange } from './lagrange.ts';
import type { Source } from './source.ts';

/**
 * - `none`: the read had no value.
 * - `unknown`: the source's recording does not reach the samples that it names.
 * - `confirmed`: the source made those samples, and they give the value read, as far as that can be told.
 * - `invented`: the source made no such samples.
 * - `mismatched`: it did, but they give another value.
 */
export type Standing = 'none' | 'unknown' | 'confirmed' | 'invented' | 'mismatched';

/** One read at a time, with what the kernel says of it held against the source's own samples. */
export class Read {
  timeUs = 0;
  standing: Standing = 'none';
  /** What the kernel says. With no value, `newestUs` is -Infinity. */
  segment = 0;
  newestUs = -Infinity;
  oldestUs = -Infinity;
  /** The source's rows for those times, or -1. */
  newest = -1;
  oldest = -1;
  /** The polynomial that gave a confirmed value, if the connection's values can be worked out again. */
  readonly polynomial: Lagrange;
  readonly value: Float64Array;
  text: string | undefined;
  readonly #source: Source;
  readonly #reads: Table;
  readonly #values: Table | undefined;
  readonly #isRecomputable: boolean;
  #valueRow: number;

  constructor({ source, reads, values, firstValueRow, isRecomputable }: Connection) {
    this.#isRecomputable = isRecomputable;
    this.polynomial = new Lagrange(source);
    this.value = new Float64Array(source.type.width);
    this.#source = source;
    this.#reads = reads;
    this.#values = values;
    this.#valueRow = firstValueRow;
  }

  /** Rows must come in order, with none left out. */
  moveTo(row: number): void {
    const reads = this.#reads;
    this.timeUs = reads.get(row, READ.timeUs);
    if (!hasValue(reads, row)) {
      this.standing = 'none';
      this.newestUs = this.oldestUs = -Infinity;
      this.newest = this.oldest = -1;
      return;
    }
    this.segment = reads.get(row, READ.segment);
    this.newestUs = reads.get(row, READ.newestUs);
    this.oldestUs = reads.get(row, READ.oldestUs);
    this.newest = this.#source.rowAt(this.newestUs);
    this.oldest = this.#source.rowAt(this.oldestUs);
    this.#values?.read(this.#valueRow, this.value);
    this.text = this.#source.type.width === 0 ? this.#values?.text(this.#valueRow) : undefined;
    this.#valueRow++;
    this.standing = this.#verify(reads.get(row, READ.samplesUsed));
  }

  #verify(samplesUsed: number): Standing {
    const { newest, oldest } = this;
    const source = this.#source;
    if (this.oldestUs < source.knownFromUs || this.newestUs >= source.knownUntilUs) return 'unknown';
    const between = newest - oldest - 1;
    const areSamples = newest >= 0 && oldest >= 0 && (samplesUsed === 1 ? between === -1 : between >= samplesUsed - 2);
    if (!areSamples) return 'invented';
    return !this.#isRecomputable || this.#follows(samplesUsed) ? 'confirmed' : 'mismatched';
  }

  #follows(samplesUsed: number): boolean {
    const { newest, oldest, polynomial, value, timeUs } = this;
    if (samplesUsed === 1) polynomial.through(timeUs, newest);
    if (samplesUsed === 2) polynomial.through(timeUs, newest, oldest);
    if (samplesUsed <= 2) return polynomial.gives(value, this.text);
    // Losses may have left any of the samples in between as the middle one.
    for (let middle = newest - 1; samplesUsed === 3 && middle > oldest; middle--) {
      polynomial.through(timeUs, newest, middle, oldest);
      if (polynomial.gives(value, this.text)) return true;
    }
    return false;
  }
}
