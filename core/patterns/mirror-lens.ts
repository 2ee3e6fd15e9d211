import type { Blueprint } from '../objects/blueprint.ts';
import type { Clock } from '../objects/input.ts';
import { depthOf, mirrorEstimatorOf } from '../objects/sources.ts';
import { periodUs } from '../rate.ts';
import { INITIAL_SEGMENT, SEGMENT, type History, type Lens } from '../signals/history.ts';
import { Reader } from '../signals/reader.ts';
import { JitterBuffer } from './jitter-buffer.ts';
import { replicationOf, sendRateHz, type Replication } from './replication.ts';
import { Smoother, type Seen } from './smoother.ts';

export const needsLens = ({ buffer, smoothUs, scope }: Replication): boolean =>
  buffer !== 0 || smoothUs > 0 || scope === 'on-demand';

/** The buffer and the smoothing of one mirrored output. They follow arrivals and not reads, so all its readers agree. */
export class MirrorLens implements Lens {
  readAtUs = -Infinity;
  readonly initialUs: number;
  readonly #history: History;
  readonly #clock: Clock;
  readonly #buffer: number | JitterBuffer;
  readonly #sendGapUs: number;
  readonly #smoother: Smoother | undefined;
  readonly #reader = new Reader();
  #before: Seen | undefined;
  /** The newest sample before this step's updates, unless there was only an initial value or nothing. */
  #newestUs: number | undefined;

  /** `history` holds its initial value, or nothing. */
  constructor(source: Blueprint, port: number, history: History, clock: Clock) {
    const { buffer, smoothUs } = replicationOf(source, port);
    this.initialUs = history.count > 0 ? history.newestUs : -Infinity;
    this.#history = history;
    this.#clock = clock;
    this.#buffer = buffer === 'adaptive' ? new JitterBuffer() : buffer;
    this.#sendGapUs = periodUs(sendRateHz(source, port));
    this.#smoother = smoothUs > 0 ? new Smoother(history.type.fields, smoothUs) : undefined;
    this.#reader.attach(history, mirrorEstimatorOf(source, port), depthOf(source, port, 0));
  }

  delayUs(): number {
    return typeof this.#buffer === 'number' ? this.#buffer : this.#buffer.delayUs(this.#clock.nowUs);
  }

  smooth(numbers: Float64Array, segment: number): void {
    this.#smoother?.apply(numbers, segment, this.#clock.nowUs);
  }

  /** Comes before the first update of a step. */
  willUpdate(): void {
    const { count, data, newestUs } = this.#history;
    this.#newestUs = count > 0 && data[this.#history.slot(0) + SEGMENT] !== INITIAL_SEGMENT ? newestUs : undefined;
    this.#before = this.#look();
  }

  /** Comes after the last. */
  didUpdate(): void {
    const { nowUs } = this.#clock;
    const { count, newestUs } = this.#history;
    if (count === 0 || newestUs === this.#newestUs) return;
    const after = this.#look();
    if (this.#before && after) this.#smoother?.correct(this.#before, after, nowUs);
    else this.#smoother?.reset();
    if (typeof this.#buffer !== 'number')
      this.#buffer.observe(nowUs - (this.#newestUs ?? newestUs - this.#sendGapUs), nowUs);
  }

  #look(): Seen | undefined {
    const { nowUs } = this.#clock;
    const estimate = this.#smoother && this.#reader.estimateBare(nowUs - this.delayUs(), nowUs);
    return estimate && { numbers: estimate.numbers.slice(0, this.#history.type.width), segment: estimate.segment };
  }
}
