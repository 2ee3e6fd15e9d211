import { splitSignal } from '../../../core/names.ts';
import type { Blueprint } from '../../../core/objects/blueprint.ts';
import type { OutputOptions } from '../../../core/objects/output.ts';
import { estimatorOf } from '../../../core/objects/sources.ts';
import type { Table } from '../../../core/recording/table.ts';
import { isPolynomial } from '../../../core/signals/estimators.ts';
import { INITIAL_SEGMENT, SEGMENT, TIME, VALUE } from '../../../core/signals/history.ts';
import type { ValueType } from '../../../core/signals/value-type.ts';
import { blueprintOf } from '../../measure/truth.ts';
import type { Evidence, Life } from './evidence.ts';

/** An output as its own controller recorded it: what every read of it is held against. Samples are known by row. */
export class Source {
  readonly signal: string;
  readonly blueprint: Blueprint;
  readonly port: number;
  readonly type: ValueType<unknown>;
  readonly options: OutputOptions<unknown>;
  readonly life: Life;
  readonly samples: Table;
  readonly hasPolynomialEstimator: boolean;
  /** Every sample from this time on, and before `knownUntilUs`, was recorded. */
  readonly knownFromUs: number;
  readonly knownUntilUs: number;
  /** Of its first sample, the initial value apart. */
  readonly #firstRow: number;
  readonly #firstUs: number;
  readonly #rowsPerUs: number;
  readonly #value: Float64Array;

  /** Undefined if the output was not recorded. */
  static find(signal: string, evidence: Evidence): Source | undefined {
    const { plan, recording } = evidence;
    const samples = recording.all('samples').get(signal);
    const [object, name] = splitSignal(signal);
    const blueprint = samples && blueprintOf(object, plan.world, recording);
    const life = evidence.lifeOf(object);
    if (!samples || !blueprint || !life) return undefined;
    const port = blueprint.outputs.findIndex((output) => output.name === name);
    const { type } = blueprint.outputs[port];
    return type && new Source({ signal, blueprint, type, life, samples }, port, evidence);
  }

  private constructor(
    found: Pick<Source, 'signal' | 'blueprint' | 'type' | 'life' | 'samples'>,
    port: number,
    { plan: { watching }, sites, wholeUntilUs }: Evidence,
  ) {
    this.port = port;
    ({
      signal: this.signal,
      blueprint: this.blueprint,
      type: this.type,
      life: this.life,
      samples: this.samples,
    } = found);
    const { name, options } = this.blueprint.outputs[port];
    this.options = options;
    this.#value = new Float64Array(this.type.width);
    this.hasPolynomialEstimator = isPolynomial(estimatorOf(this.blueprint, port));
    this.#firstRow = this.samples.length > 0 && this.isInitial(0) ? 1 : 0;
    this.#firstUs = this.#firstRow < this.samples.length ? this.timeUs(this.#firstRow) : 0;
    this.#rowsPerUs = this.life.rateHz / 1e6;
    const isWhole = watching.sources.has(this.signal) || watching.isWatched(this.blueprint, name);
    this.knownFromUs = isWhole ? -Infinity : this.samples.length > 0 ? this.timeUs(0) : Infinity;
    this.knownUntilUs = this.life.isMovable ? wholeUntilUs : sites[this.life.stays[0].owner].nextUs;
  }

  timeUs(row: number): number {
    return this.samples.get(row, TIME);
  }

  segment(row: number): number {
    return this.samples.get(row, SEGMENT);
  }

  /** Fills `value` with the numbers of a sample. */
  read(row: number, value: Float64Array): Float64Array {
    return this.samples.read(row, value, VALUE);
  }

  /** An initial value is known to every reader from the start, and never sent. */
  isInitial(row: number): boolean {
    return this.segment(row) === INITIAL_SEGMENT;
  }

  /** The newest sample stamped before `timeUs`, or -1. */
  rowBefore(timeUs: number): number {
    // Most outputs are set at every step, and then the rate tells the row without a search.
    const row = Math.ceil((timeUs - this.#firstUs) * this.#rowsPerUs - 1e-7) - 1 + this.#firstRow;
    const isWithin = row >= 0 && row + 1 < this.samples.length;
    if (isWithin && this.timeUs(row) <= timeUs - 1 && this.timeUs(row + 1) > timeUs - 1) return row;
    return this.samples.rowsUpTo(TIME, timeUs - 1) - 1;
  }

  /** The sample stamped `timeUs`, or -1. */
  rowAt(timeUs: number): number {
    const row = this.rowBefore(timeUs + 1);
    return row >= 0 && this.timeUs(row) === timeUs ? row : -1;
  }

  /** Whether a sample is exactly that value. */
  equals(row: number, value: Float64Array, text: string | undefined): boolean {
    const { samples, type } = this;
    for (let i = 0; i < type.width; i++) if (samples.get(row, VALUE + i) !== value[i]) return false;
    return type.width > 0 || samples.text(row) === text;
  }

  /** Whether a sample has the value of the one before. */
  repeats(row: number): boolean {
    if (row <= 0 || this.isInitial(row - 1)) return false;
    return this.equals(row - 1, this.read(row, this.#value), this.type.width > 0 ? undefined : this.samples.text(row));
  }
}
