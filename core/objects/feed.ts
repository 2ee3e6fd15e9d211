import type { Claim } from '../control/mirrors.ts';
import type { Sample } from '../signals/estimators.ts';
import { TIME, type History } from '../signals/history.ts';
import { Reader, type ReadKind } from '../signals/reader.ts';
import type { Services } from './body.ts';

/** A value, with how it was come by. */
export type Reading<T> =
  | { readonly kind: 'none'; readonly value: undefined; readonly distance: undefined; readonly segment: undefined }
  | {
      readonly kind: Exclude<ReadKind, 'none'>;
      readonly value: T;
      /** Seconds from the date read to the nearest sample. */
      readonly distance: number;
      /** Goes up at each jump of the source. */
      readonly segment: number;
    };

const NOTHING: Reading<never> = Object.freeze({
  kind: 'none',
  value: undefined,
  distance: undefined,
  segment: undefined,
});

/** What an input is connected to, and the long way of reading that. Most steps never come here. */
export class Feed<T = unknown> extends Reader<T> {
  /** Undefined until its object is live. */
  services: Services | undefined;
  source: string | undefined;
  /** Set while it reads a mirror. */
  claim: Claim | undefined;
  /** How many times it has been given a source. */
  connections = 0;

  /** A model's reads keep an on-demand mirror alive. Those of a watch, which has a plain Reader, do not. */
  noteRead(): void {
    const lens = this.history?.lens;
    if (lens && this.services) lens.readAtUs = this.services.clock.nowUs;
  }

  reading(dateUs: number, beforeUs: number): Reading<T> {
    this.noteRead();
    const estimate = this.estimate(dateUs, beforeUs);
    if (!estimate || !this.history) return NOTHING;
    const { kind, numbers, text, distanceUs, segment } = estimate;
    return { kind, value: this.history.type.decode(numbers, 0, text), distance: distanceUs / 1e6, segment };
  }

  newestTime(beforeUs: number): number | undefined {
    const { history } = this;
    if (!history) return undefined;
    const age = this.#firstAge(history, beforeUs);
    return age < history.count ? history.timeUsAt(age) / 1e6 : undefined;
  }

  samplesAfter(time: number, beforeUs: number): Sample<T>[] {
    const { history } = this;
    if (!history) return [];
    const samples: Sample<T>[] = [];
    const first = this.#firstAge(history, beforeUs);
    for (let age = first; age < Math.min(history.count, first + Math.min(this.depth, history.depth)); age++) {
      const slot = history.slot(age);
      const sampleTime = history.data[slot + TIME] / 1e6;
      if (sampleTime <= time) break;
      samples.push({ time: sampleTime, value: history.valueAt(slot) });
    }
    return samples.reverse();
  }

  /** The age of the newest sample that it can see. Asking counts as a read. */
  #firstAge(history: History<T>, beforeUs: number): number {
    this.noteRead();
    return history.newestUs < beforeUs ? 0 : 1;
  }
}
