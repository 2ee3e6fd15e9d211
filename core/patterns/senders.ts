import type { Blueprint } from '../objects/blueprint.ts';
import { mirrorEstimatorOf } from '../objects/sources.ts';
import { Ticker } from '../rate.ts';
import { distance, isAngular } from '../signals/geometry.ts';
import { History, SEGMENT, VALUE } from '../signals/history.ts';
import { Reader } from '../signals/reader.ts';
import type { WireSample } from './quantiser.ts';
import { replicationOf, type Replication } from './replication.ts';
import { SampleFormat } from './sample-format.ts';

interface Sending {
  readonly sample: WireSample;
  readonly isReliable: boolean;
}

/** Decides when the mirrors of one output are updated. */
export interface Sender {
  /** What every mirror is sent after a step of the object, if anything. */
  afterStep(dateUs: number): Sending | undefined;
  /** What a new subscriber is sent, oldest first: up to `depth` samples. */
  presentState(depth: number, dateUs: number): WireSample[];
}

/** `isLossy` says whether a frame of samples may be lost. */
export function senderFor(blueprint: Blueprint, port: number, history: History, isLossy: boolean): Sender {
  const replication = replicationOf(blueprint, port);
  const format = new SampleFormat(blueprint, port, history.type);
  if (replication.send !== 'threshold') return new Streamer(history, format, replication.send, isLossy);
  const shadow = new Reader();
  const estimator = mirrorEstimatorOf(blueprint, port);
  shadow.attach(new History(history.type), estimator, estimator.samples);
  shadow.history?.reserve(estimator.samples);
  return new Reckoner(history, format, shadow, replication);
}

/** Sends the newest sample at every step, at a rate, or only to whoever asks. */
class Streamer implements Sender {
  readonly #history: History;
  readonly #format: SampleFormat;
  readonly #send: 'step' | 'request' | number;
  readonly #isLossy: boolean;
  #dueUs = 0;
  #sentUs: number;
  /** Whether the newest sample has only gone out unreliably. */
  #isUnsure = false;

  constructor(history: History, format: SampleFormat, send: 'step' | 'request' | number, isLossy: boolean) {
    this.#history = history;
    this.#format = format;
    this.#send = send;
    this.#isLossy = isLossy;
    // What there is already goes out as the present state, or is an initial value that everyone knows.
    this.#sentUs = history.newestUs;
  }

  afterStep(dateUs: number): Sending | undefined {
    if (this.#send === 'request' || dateUs < this.#dueUs) return undefined;
    if (this.#send !== 'step') this.#dueUs = new Ticker(this.#send, dateUs + 1).timeUs;
    const isNew = this.#history.newestUs > this.#sentUs;
    // No later sample will make up for a lost one once the model stops setting, so the last is sent again, reliably.
    if (!isNew && !this.#isUnsure) return undefined;
    this.#sentUs = this.#history.newestUs;
    this.#isUnsure = isNew && this.#isLossy;
    return { sample: this.#format.write(this.#history, 0), isReliable: !isNew };
  }

  presentState(depth: number): WireSample[] {
    const length = Math.min(depth, this.#history.count, this.#history.depth);
    return Array.from({ length }, (_, i) => this.#format.write(this.#history, length - 1 - i));
  }
}

/** Runs the mirrors' predictor on what it has sent, and sends when that is too wrong, at a jump, or as a heartbeat. */
class Reckoner implements Sender {
  readonly #history: History;
  readonly #format: SampleFormat;
  readonly #shadow: Reader;
  readonly #replication: Replication;
  /** As many as the predictor uses. A new subscriber gets these, so that it predicts as the shadow does. */
  #sent: WireSample[] = [];
  #sentAtUs = -Infinity;

  constructor(history: History, format: SampleFormat, shadow: Reader, replication: Replication) {
    this.#history = history;
    this.#format = format;
    this.#shadow = shadow;
    this.#replication = replication;
  }

  afterStep(dateUs: number): Sending | undefined {
    if (this.#history.count === 0) return undefined;
    const isDue =
      dateUs - this.#sentAtUs >= this.#replication.heartbeatUs ||
      (this.#history.newestUs === dateUs && this.#isOff(dateUs));
    // If the first were lost, a mirror would have no value at all until the heartbeat.
    const isReliable = this.#sent.length === 0;
    return isDue ? { sample: this.#record(dateUs), isReliable } : undefined;
  }

  presentState(_depth: number, dateUs: number): WireSample[] {
    if (this.#sent.length === 0 && this.#history.count > 0) this.#record(dateUs);
    return this.#sent;
  }

  #record(dateUs: number): WireSample {
    const sample = this.#format.write(this.#history, 0);
    const received = this.#format.read(sample);
    if (received) this.#shadow.history?.accept(received);
    this.#sent = [...this.#sent.filter(({ timeUs }) => timeUs < sample.timeUs), sample].slice(-this.#shadow.depth);
    this.#sentAtUs = dateUs;
    return sample;
  }

  #isOff(dateUs: number): boolean {
    const history = this.#history;
    const slot = history.slot(0);
    const predicted = this.#shadow.estimate(dateUs, dateUs);
    if (predicted?.segment !== history.data[slot + SEGMENT] || predicted.text !== history.textAt(slot)) return true;
    const { position, orientation } = this.#replication.threshold;
    return history.type.fields.some(({ geometry, isDiscrete, at }) => {
      const allowed = isDiscrete ? 0 : isAngular(geometry) ? orientation : position;
      return distance(geometry, predicted.numbers, at, history.data, slot + VALUE + at) > allowed;
    });
  }
}
