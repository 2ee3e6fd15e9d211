import type { Blueprint } from '../objects/blueprint.ts';
import type { Clock } from '../objects/input.ts';
import type { Referential } from '../objects/referential.ts';
import { MirrorLens, needsLens } from '../patterns/mirror-lens.ts';
import type { WireSample } from '../patterns/quantiser.ts';
import { replicationOf, type Replication } from '../patterns/replication.ts';
import { SampleFormat } from '../patterns/sample-format.ts';
import { History } from '../signals/history.ts';
import type { ValueType } from '../signals/value-type.ts';

/** The copy of one output's history on a controller that does not own it, and where its subscription stands. */
export class MirroredOutput {
  readonly source: Blueprint;
  readonly port: number;
  readonly replication: Replication;
  readonly history: History;
  readonly lens: MirrorLens | undefined;
  /** The controller that it is subscribed at, or would be. */
  owner: number;
  readers = 0;
  /** Under the scope `nearby`: readers that have a position, each with its number of connections. */
  placedReaders: Map<Referential, number> | undefined;
  /** Readers with no position, to whom everything is near. */
  pins = 0;
  /** The most samples that a reader needs. */
  depth = 0;
  /** Under the scope `on-demand`: how long it stays after its last read. */
  lingerUs = 0;
  isSubscribed = false;
  /** Its latest subscription notice, which stays in the outbox until the end of the step that made it. */
  asked: { readonly atUs: number; readonly notice: { depth: number } } | undefined;
  /** Whether it is being kept up to date, and so counts as a mirror. */
  isLive = false;
  readonly #format: SampleFormat;
  #lastFrameUs = -1;
  #emptiedUs = -1;

  constructor(source: Blueprint, port: number, type: ValueType<unknown>, owner: number, clock: Clock) {
    this.owner = owner;
    this.source = source;
    this.port = port;
    this.replication = replicationOf(source, port);
    this.history = new History(type).begin(source.outputs[port].options.initial, source.spec.bornUs);
    this.lens = needsLens(this.replication) ? new MirrorLens(source, port, this.history, clock) : undefined;
    this.history.lens = this.lens;
    this.#format = new SampleFormat(source, port, type);
  }

  /** Whether a frame of this date can still tell it anything. One that was overtaken must not bring it back. */
  listensTo(frameUs: number): boolean {
    return this.isSubscribed && frameUs > this.#emptiedUs;
  }

  accept(sent: WireSample, frameUs: number): void {
    const sample = this.#format.read(sent);
    if (sample && this.replication.buffer !== 0) this.history.insert(sample);
    else if (sample) this.history.accept(sample);
    this.#lastFrameUs = Math.max(this.#lastFrameUs, frameUs);
  }

  /** Forgets every sample as of a date, unless a later frame has brought one. Returns whether it did. */
  empty(dateUs: number): boolean {
    if (this.#lastFrameUs > dateUs) return false;
    this.#emptiedUs = dateUs;
    this.history.clear();
    return true;
  }
}
