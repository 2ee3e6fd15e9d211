import type { InputPort } from '../objects/input.ts';
import type { Referential } from '../objects/referential.ts';
import { isPolynomial } from '../signals/estimators.ts';
import { READ_KINDS, Reader } from '../signals/reader.ts';
import { real, vec3 } from '../signals/types.ts';
import type { ValueType } from '../signals/value-type.ts';
import { nameAtEpoch, READ, widthOf, type Recording } from './recording.ts';
import type { Table } from './table.ts';

/** Types whose values turn back into the very numbers that they were made from. */
const LOSSLESS: readonly ValueType<unknown>[] = [real, vec3];

/**
 * Reads an input once in each step of its object. It has a reader of its own, so that watching changes nothing even
 * if the estimator keeps state.
 */
export class Watch {
  readonly object: Referential;
  readonly input: InputPort;
  readonly #name: string;
  readonly #isMade: boolean;
  readonly #recording: Recording;
  readonly #reader = new Reader();
  readonly #reads: Table;
  #values: Table | undefined;
  /** Null after a migration, until it has said what the input follows now. */
  #source: string | undefined | null;
  #connections: number;

  constructor(object: Referential, input: InputPort, port: string, recording: Recording) {
    this.object = object;
    this.input = input;
    this.#name = nameAtEpoch(`${object.name}.${port}`, object.epoch);
    this.#isMade = !object.body.inputs.includes(input);
    this.#recording = recording;
    this.#source = object.epoch > 0 ? null : undefined;
    this.#connections = input.feed.connections;
    this.#reads = recording.table('reads', this.#name, widthOf(READ));
    this.#reader.attach(input.feed.history, input.feed.estimator, input.feed.depth);
  }

  /** An input made during the run is let go of once it follows nothing, as its model may have dropped it. */
  get isOver(): boolean {
    return this.object.isRemoved || (this.#isMade && this.#source === undefined);
  }

  /** Returns the input's source if that has changed. */
  record(timeUs: number): string | undefined {
    const { history, estimator, depth, source, connections } = this.input.feed;
    const isRenewed =
      history !== this.#reader.history && this.#reader.history !== undefined && connections !== this.#connections;
    this.#connections = connections;
    if (history !== this.#reader.history) this.#reader.attach(history, estimator, depth);
    this.#recordRead(timeUs);
    if (isRenewed && source !== undefined && (this.#source ?? source) === source) this.#follow(undefined, timeUs);
    if (source === this.#source) return undefined;
    this.#follow(source, timeUs);
    return source;
  }

  #recordRead(timeUs: number): void {
    const { history, estimator } = this.input.feed;
    // The model's own way of reading has short cuts, so where that changes nothing, its value is the one to judge.
    const isRepeatable = history && LOSSLESS.includes(history.type) && isPolynomial(estimator) && !history.lens;
    const modelsValue = isRepeatable ? this.input.read() : undefined;
    const estimate = this.#reader.estimate(timeUs, timeUs + this.input.reachUs);
    if (!estimate || !history) return this.#reads.add([timeUs, READ_KINDS.indexOf('none'), 0, 0, 0, 0]);
    const { kind, segment, newestUs, oldestUs, samplesUsed, numbers, text } = estimate;
    if (modelsValue !== undefined) history.type.encode(modelsValue, numbers, 0);
    const at = this.#reads.extend();
    const { tail } = this.#reads;
    tail[at + READ.timeUs] = timeUs;
    tail[at + READ.kind] = READ_KINDS.indexOf(kind);
    tail[at + READ.segment] = segment;
    tail[at + READ.newestUs] = newestUs;
    tail[at + READ.oldestUs] = oldestUs;
    tail[at + READ.samplesUsed] = samplesUsed;
    (this.#values ??= this.#recording.table('values', this.#name, history.type.width)).copy(numbers, 0, text);
  }

  #follow(source: string | undefined, timeUs: number): void {
    this.#recording.table('sources', this.#name, 1).add([timeUs], source ?? '');
    this.#source = source;
  }
}
