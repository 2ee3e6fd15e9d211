import { messageOf } from '../errors.ts';
import { isPolynomial, linear, Predictor, type Estimator, type Sample } from './estimators.ts';
import { MAX_WIDTH } from './geometry.ts';
import { TIME, type History } from './history.ts';
import { polynomialAt } from './polynomial.ts';
import { encodeFinite, type Field } from './value-type.ts';

export const READ_KINDS = ['none', 'exact', 'interpolated', 'extrapolated', 'held'] as const;
export type ReadKind = (typeof READ_KINDS)[number];

/** A value read from a history, with the samples that it rests on. */
export interface Estimate {
  readonly kind: Exclude<ReadKind, 'none'>;
  /** Valid until the next read of any input. */
  readonly numbers: Float64Array;
  readonly text: string | undefined;
  readonly segment: number;
  readonly newestUs: number;
  readonly oldestUs: number;
  readonly samplesUsed: number;
  /** From the date read to the nearest sample that the reader can see. */
  readonly distanceUs: number;
}

const numbers = new Float64Array(MAX_WIDTH);

const isContinuous = ({ isDiscrete }: Field): boolean => !isDiscrete;

/** Estimates a signal at any date from the samples stamped before a given time. */
export class Reader<T = unknown> {
  history: History<T> | undefined;
  estimator: Estimator<T> = linear;
  /** How many samples it may use. Its own bound, not the history's, so that other readers make no difference to it. */
  depth = 0;
  estimatorState: unknown;

  attach(history: History<T> | undefined, estimator: Estimator<T>, depth: number): void {
    this.history = history;
    this.estimator = estimator;
    this.depth = depth;
    this.estimatorState = isPolynomial(estimator)
      ? undefined
      : (estimator instanceof Predictor ? estimator.definition : estimator).initialState?.();
  }

  valueAt(dateUs: number, beforeUs: number): T | undefined {
    const estimate = this.estimate(dateUs, beforeUs);
    return estimate && this.history?.type.decode(estimate.numbers, 0, estimate.text);
  }

  estimate(dateUs: number, beforeUs: number): Estimate | undefined {
    const lens = this.history?.lens;
    if (!lens) return this.estimateBare(dateUs, beforeUs);
    const bufferedUs = dateUs - lens.delayUs();
    // A buffer looks back to before the object's life, and must not take its initial value away.
    if (bufferedUs < lens.initialUs && lens.initialUs <= dateUs) {
      const initial = this.estimateBare(lens.initialUs, beforeUs);
      return initial && { ...initial, kind: 'held' };
    }
    const estimate = this.estimateBare(bufferedUs, beforeUs);
    if (estimate) lens.smooth(numbers, estimate.segment);
    return estimate;
  }

  /** With no buffer and no smoothing. */
  estimateBare(dateUs: number, beforeUs: number): Estimate | undefined {
    const { history } = this;
    if (history === undefined) return undefined;

    const first = history.newestUs < beforeUs ? 0 : 1;
    const end = Math.min(history.count, first + Math.min(this.depth, history.depth));
    const anchor = firstAgeBy(history, first, end, dateUs);
    if (anchor >= end) return undefined;

    const segment = history.segmentAt(anchor);
    const isExact = history.timeUsAt(anchor) === dateUs;
    const { estimator } = this;
    const isAhead = anchor === first && !isExact;
    const predictor = isAhead && estimator instanceof Predictor ? estimator : undefined;
    // Just before a jump nothing says when it came, so the value is held.
    const mayMove =
      !isExact && history.segmentAt(Math.max(first, anchor - 1)) === segment && history.type.fields.some(isContinuous);
    const extrapolator = isAhead && mayMove && 'extrapolate' in estimator ? estimator : undefined;
    const isReckoned = extrapolator !== undefined && history.derivativesAt(history.slot(anchor)) !== undefined;
    const between = isPolynomial(estimator) ? estimator : linear;
    const wanted = predictor?.samples ?? (mayMove && !isReckoned ? (extrapolator ?? between).samples : 1);

    let newest = wanted > 1 && anchor > first ? anchor - 1 : anchor;
    let oldest = anchor;
    while (oldest - newest + 1 < wanted && oldest + 1 < end && history.segmentAt(oldest + 1) === segment) oldest++;
    while (oldest - newest + 1 < wanted && newest > first && history.segmentAt(newest - 1) === segment) newest--;

    let text = history.textAt(history.slot(anchor));
    if (predictor) text = this.#predict(predictor, history, newest, oldest, dateUs);
    else polynomialAt(history, { newest, anchor, oldest: extrapolator ? anchor : oldest }, dateUs, numbers);
    extrapolator?.extrapolate({ history, newest, oldest }, dateUs, this.estimatorState, numbers);

    const isHeld = newest === oldest && !predictor && !isReckoned;
    return {
      kind: isExact ? 'exact' : isHeld ? 'held' : newest < anchor ? 'interpolated' : 'extrapolated',
      numbers,
      text,
      segment,
      newestUs: history.timeUsAt(newest),
      oldestUs: history.timeUsAt(oldest),
      samplesUsed: oldest - newest + 1,
      distanceUs: Math.min(
        dateUs - history.timeUsAt(anchor),
        anchor > first ? history.timeUsAt(anchor - 1) - dateUs : Infinity,
      ),
    };
  }

  #predict(
    predictor: Predictor<T>,
    history: History<T>,
    newest: number,
    oldest: number,
    dateUs: number,
  ): string | undefined {
    const samples: Sample<T>[] = [];
    for (let age = newest; age <= oldest; age++) {
      const slot = history.slot(age);
      samples.push({ time: history.data[slot + TIME] / 1e6, value: history.valueAt(slot) });
    }
    try {
      const value = predictor.definition.predict(samples, dateUs / 1e6, this.estimatorState);
      return encodeFinite(history.type, value, numbers, 0);
    } catch (error) {
      throw new Error(`the estimator of a ${history.type.name} that it reads: ${messageOf(error)}`, { cause: error });
    }
  }
}

/** The least age in [from, end) of a sample stamped at or before the date; `end` if there is none. */
function firstAgeBy(history: History, from: number, end: number, dateUs: number): number {
  let low = from;
  for (let high = end; low < high;) {
    const middle = (low + high) >>> 1;
    if (history.timeUsAt(middle) <= dateUs) high = middle;
    else low = middle + 1;
  }
  return low;
}
