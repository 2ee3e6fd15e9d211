import type { Birth } from '../../core/control/frame.ts';
import type { World } from '../../core/control/world.ts';
import { splitSignal } from '../../core/names.ts';
import type { Blueprint } from '../../core/objects/blueprint.ts';
import { periodUs } from '../../core/rate.ts';
import type { Recording } from '../../core/recording/recording.ts';
import type { Table } from '../../core/recording/table.ts';
import { mix } from '../../core/signals/geometry.ts';
import { INITIAL_SEGMENT, SEGMENT, TIME, VALUE } from '../../core/signals/history.ts';
import type { ValueType } from '../../core/signals/value-type.ts';

/** What an output really was, at any time: its formula if it has one, or else its samples joined within a segment. */
export class Truth {
  readonly type: ValueType<unknown>;
  readonly samples: Table;
  readonly #periodUs: number;
  readonly #meanGapUs: number;
  /** Whether the run ended before the step that would have followed the last sample. */
  readonly #isCutOff: boolean;
  readonly #formula: ((time: number) => unknown) | undefined;
  readonly #lastUs: number;
  /** The two samples being joined, side by side. */
  readonly #pair: Float64Array;
  readonly #sample: Float64Array;
  readonly #partner: Float64Array;
  #formulaUntilUs = Infinity;

  constructor(
    source: Blueprint,
    type: ValueType<unknown>,
    samples: Table,
    formula: ((time: number) => unknown) | undefined,
    endUs: number,
  ) {
    this.type = type;
    this.samples = samples;
    this.#periodUs = periodUs(source.spec.rateHz);
    this.#meanGapUs = 1e6 / source.spec.rateHz;
    this.#lastUs = samples.length > 0 ? samples.get(samples.length - 1, TIME) : -Infinity;
    this.#isCutOff = this.#lastUs + this.#periodUs >= endUs;
    this.#formula = formula;
    this.#pair = new Float64Array(2 * samples.width);
    this.#sample = this.#pair.subarray(0, samples.width);
    this.#partner = this.#pair.subarray(samples.width);
    // A change of parameters, or a subclass that takes control, leaves the formula behind.
    if (formula) this.#formulaUntilUs = this.#lastExplainedUs();
  }

  /** Writes the numbers of the value, or returns its text. Before the first sample, that sample stands in. */
  at(timeUs: number, out: Float64Array): string | undefined {
    const { samples, type } = this;
    if (this.#formula && timeUs <= this.#formulaUntilUs)
      return type.encode(this.#formula(Math.max(0, timeUs) / 1e6), out, 0);
    if (samples.length === 0) return void out.fill(NaN);
    const row = this.#rowAt(timeUs);
    const sample = samples.read(row, this.#sample);
    for (let i = 0; i < type.width; i++) out[i] = sample[VALUE + i];
    const partner = timeUs > sample[TIME] ? this.#partnerOf(row, timeUs) : undefined;
    if (partner) {
      const share = (timeUs - sample[TIME]) / (partner[TIME] - sample[TIME]);
      for (const { geometry, at, isDiscrete } of type.fields) {
        if (!isDiscrete) mix(geometry, this.#pair, VALUE + at, samples.width + VALUE + at, share, out, at);
      }
    }
    return type.width === 0 ? samples.text(row) : undefined;
  }

  /** When a new segment began, the first apart. */
  get jumpsUs(): number[] {
    const { samples } = this;
    const times: number[] = [];
    for (let row = 1; row < samples.length; row++) {
      const before = samples.get(row - 1, SEGMENT);
      if (before !== INITIAL_SEGMENT && before !== samples.get(row, SEGMENT)) times.push(samples.get(row, TIME));
    }
    return times;
  }

  /**
   * The sample to draw a line to: the next of the segment. When the run's end has cut that one off, the line from the
   * sample before goes on for that one step, since holding would charge readers for a stop that never happened.
   */
  #partnerOf(row: number, timeUs: number): Float64Array | undefined {
    const { samples } = this;
    const goesOn = row === samples.length - 1 && this.#isCutOff && timeUs - this.#lastUs <= this.#periodUs;
    const other = goesOn ? row - 1 : row + 1;
    const partner = other >= 0 && other < samples.length ? samples.read(other, this.#partner) : undefined;
    return partner?.[SEGMENT] === this.#sample[SEGMENT] ? partner : undefined;
  }

  #rowAt(timeUs: number): number {
    const { samples } = this;
    const high = samples.length - 1;
    // Most outputs are set at every step, and then the rate tells the row without a search.
    const guess = high - Math.ceil((this.#lastUs - timeUs) / this.#meanGapUs);
    if (guess >= 0 && guess < high && samples.get(guess, TIME) <= timeUs && timeUs < samples.get(guess + 1, TIME))
      return guess;
    return Math.max(0, samples.rowsUpTo(TIME, timeUs) - 1);
  }

  /** The last sample before the first that differs from the formula; Infinity if none does. */
  #lastExplainedUs(): number {
    const { samples } = this;
    const value = new Float64Array(this.type.width);
    for (let row = 0; row < samples.length; row++) {
      if (samples.get(row, SEGMENT) === INITIAL_SEGMENT) continue;
      const isClose = (number: number, i: number): boolean =>
        Math.abs(number - samples.get(row, VALUE + i)) <= 1e-9 * Math.max(1, Math.abs(number));
      if (this.at(samples.get(row, TIME), value) !== samples.text(row) || !value.every(isClose)) {
        return row > 0 && samples.get(row - 1, SEGMENT) !== INITIAL_SEGMENT ? samples.get(row - 1, TIME) : -Infinity;
      }
    }
    return Infinity;
  }
}

/** The blueprint of an object of the scenario, or of one whose birth was recorded. */
export function blueprintOf(name: string, world: World, recording: Recording): Blueprint | undefined {
  const birth = recording.all('births').get(name)?.text(0);
  if (birth === undefined) return world.byName.get(name);
  return world.describeBirth(JSON.parse(birth) as Birth).find(({ spec }) => spec.name === name);
}

/** The truth of every output that was recorded. `reachedUs` is, by controller, the first date that it did not run. */
export function truthsOf(world: World, recording: Recording, reachedUs: readonly number[]): Map<string, Truth> {
  const truths = new Map<string, Truth>();
  for (const [signal, samples] of recording.all('samples')) {
    const [name, port] = splitSignal(signal);
    const source = blueprintOf(name, world, recording);
    const output = source?.outputs.find((candidate) => candidate.name === port);
    if (!source || !output?.type) continue;
    const { owner, universe } = source.spec;
    const endUs = universe?.policy
      ? Math.min(...reachedUs, world.settings.durationUs)
      : Math.min(reachedUs[owner], world.endUs(owner));
    truths.set(signal, new Truth(source, output.type, samples, output.options.truth, endUs));
  }
  return truths;
}
