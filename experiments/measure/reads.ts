import { columnOf, type Column } from '../../core/recording/column.ts';
import type { Pager } from '../../core/recording/pager.ts';
import { READ, STEP, type Recording } from '../../core/recording/recording.ts';
import { Table } from '../../core/recording/table.ts';
import { flat } from '../../core/signals/geometry.ts';
import { READ_KINDS } from '../../core/signals/reader.ts';
import type { Field, ValueType } from '../../core/signals/value-type.ts';
import type { Truth } from './truth.ts';

const NONE = READ_KINDS.indexOf('none');

/** Texts are numbered, so that they are measured like any other value: the error is 1 if two differ. */
const textField = (typeName: string): Field => ({
  name: '',
  typeName,
  at: 0,
  components: [],
  isDiscrete: true,
  geometry: { ...flat(1), subtract: (a, aAt, b, bAt, offset) => (offset[0] = Math.sign(a[aAt] - b[bAt])) },
});

export type Side = 'estimated' | 'real';

/** The steps of a controller, on which the input's object was until that time. */
export interface StepsOfStay {
  readonly steps: Table | undefined;
  readonly untilUs: number;
}

/** Columns of what is worked out for each read. The estimate's numbers follow them, and then the truth's. */
const WORKED = { source: 0, finishedUs: 1, values: 2 } as const;

/** The outputs that a watched input followed, each once. */
export function sourcesOf(recording: Recording, input: string): string[] {
  const sources = new Set<string>();
  for (const [source] of recording.all('sources').get(input)?.texts() ?? []) if (source) sources.add(source);
  return [...sources];
}

/** The reads of one watched input, each beside the truth at its time. NaN stands for no value. */
export class Reads {
  readonly table: Table;
  readonly fields: readonly Field[];
  /** Numbers in a value. */
  readonly width: number;
  readonly sources: string[];
  /** For tables that are as long as this one. */
  readonly pager: Pager | undefined;
  /** By source. */
  readonly #truths: (Truth | undefined)[];
  readonly #worked: Table;
  readonly #textNumbers = new Map<string, number>();

  constructor(
    name: string,
    table: Table,
    stays: readonly StepsOfStay[],
    recording: Recording,
    truths: ReadonlyMap<string, Truth>,
    declared?: ValueType<unknown>,
  ) {
    this.table = table;
    this.pager = recording.pager;
    this.sources = sourcesOf(recording, name);
    this.#truths = this.sources.map((source) => truths.get(source));
    const type = declared ?? this.#truths.find(Boolean)?.type;
    this.fields = type?.width ? type.fields : [textField(type?.name ?? 'unknown')];
    this.width = Math.max(1, type?.width ?? 0);
    this.#worked = new Table(WORKED.values + 2 * this.width, this.pager, table.length);
    this.#workOut(recording.table('sources', name, 1), recording.all('values').get(name), finishTimes(table, stays));
  }

  timeUs(row: number): number {
    return this.table.get(row, READ.timeUs);
  }

  hasValue(row: number): boolean {
    return this.table.get(row, READ.kind) !== NONE;
  }

  /** The host time at which the read's step ended. */
  finishedUs(row: number): number {
    return this.#worked.get(row, WORKED.finishedUs);
  }

  /** Which of `sources` it read, or -1 if none with a known truth. */
  sourceAt(row: number): number {
    return this.#worked.get(row, WORKED.source);
  }

  truthOf(source: number): Truth | undefined {
    return source < 0 ? undefined : this.#truths[source];
  }

  /** The truth of a source at any time. */
  truthAt(source: number, timeUs: number, out: Float64Array): Float64Array {
    const truth = this.truthOf(source);
    if (!truth) return out.fill(NaN);
    const text = truth.at(timeUs, out);
    return text === undefined ? out : out.fill(this.#numberOf(text));
  }

  read(side: Side, row: number, out: Float64Array): Float64Array {
    return this.#worked.read(row, out, this.#startOf(side));
  }

  /** One number of the value, for every read. */
  column(side: Side, at: number): Column {
    return columnOf(this.#worked, this.#startOf(side) + at);
  }

  /** The JSON that each number stands for, if the values are texts. */
  get texts(): string[] {
    return [...this.#textNumbers.keys()];
  }

  #startOf(side: Side): number {
    return WORKED.values + (side === 'real' ? this.width : 0);
  }

  #workOut(changes: Table, values: Table | undefined, finishesUs: Iterator<number, undefined>): void {
    const { width } = this;
    const known = new Map(this.sources.flatMap((source, i) => (this.#truths[i] ? [[source, i]] : [])));
    const real = new Float64Array(width);
    const worked = new Float64Array(this.#worked.width);
    for (let row = 0, change = 0, source = -1, valueRow = 0; row < this.table.length; row++) {
      for (; change < changes.length && changes.get(change, 0) <= this.timeUs(row); change++) {
        source = known.get(changes.text(change) ?? '') ?? -1;
      }
      worked[WORKED.source] = source;
      worked[WORKED.finishedUs] = finishesUs.next().value ?? Infinity;
      this.truthAt(source, this.timeUs(row), real);
      const isEstimated = values !== undefined && this.hasValue(row);
      for (let i = 0; i < width; i++) {
        worked[WORKED.values + i] = isEstimated ? this.#numberIn(values, valueRow, i) : NaN;
        worked[WORKED.values + width + i] = real[i];
      }
      if (isEstimated) valueRow++;
      this.#worked.copy(worked, 0);
    }
  }

  #numberIn(values: Table, row: number, at: number): number {
    return values.width > 0 ? values.get(row, at) : this.#numberOf(values.text(row) ?? '');
  }

  #numberOf(text: string): number {
    const number = this.#textNumbers.get(text) ?? this.#textNumbers.size;
    this.#textNumbers.set(text, number);
    return number;
  }
}

/** A step in which a model failed has no row, and never finished. */
function* finishTimes(reads: Table, stays: readonly StepsOfStay[]): Generator<number, undefined> {
  let row = 0;
  for (const { steps, untilUs } of stays) {
    for (
      let step = 0;
      steps && step < steps.length && row < reads.length && reads.get(row, READ.timeUs) < untilUs;
      step++
    ) {
      if (steps.get(step, STEP.timeUs) !== reads.get(row, READ.timeUs)) continue;
      yield steps.get(step, STEP.endUs);
      row++;
    }
  }
}
