import { distance, length, MAX_WIDTH } from '../../../core/signals/geometry.ts';
import { VALUE } from '../../../core/signals/history.ts';
import type { Field } from '../../../core/signals/value-type.ts';
import type { Source } from './source.ts';

/** As a share of the numbers involved: some thousands of roundings, and far less than any real fault. */
export const ROUNDING = 1e-12;

const offset = new Float64Array(MAX_WIDTH);
const olderOffset = new Float64Array(MAX_WIDTH);
const expected = new Float64Array(MAX_WIDTH);
/** The numbers of one field in the three samples. */
const [newest, second, third] = [0, 1, 2].map(() => new Float64Array(MAX_WIDTH));

/** The polynomial through one to three recorded samples, at one time. It shares no code with the kernel's estimators. */
export class Lagrange {
  /** How many samples it runs through. */
  order = 0;
  /** The product of the distances, in seconds, from the time to each of them. */
  reach = 0;
  readonly #source: Source;
  #newest = 0;
  #second = 0;
  #third = 0;
  /** Of the step back from the newest sample to the second, and of that from the second to the third. */
  #weight = 0;
  #olderWeight = 0;

  constructor(source: Source) {
    this.#source = source;
  }

  /** By how much it can magnify the rounding of its samples. */
  get gain(): number {
    return 1 + 2 * (Math.abs(this.#weight) + Math.abs(this.#olderWeight));
  }

  /** Takes rows of the source, newest first. */
  through(timeUs: number, newestRow: number, secondRow = newestRow, thirdRow = secondRow): void {
    const a = timeUs - this.#source.timeUs(newestRow);
    const b = timeUs - this.#source.timeUs(secondRow);
    const c = timeUs - this.#source.timeUs(thirdRow);
    this.order = secondRow === newestRow ? 1 : thirdRow === secondRow ? 2 : 3;
    this.reach = (a / 1e6) * (this.order > 1 ? b / 1e6 : 1) * (this.order > 2 ? c / 1e6 : 1);
    this.#newest = newestRow;
    this.#second = secondRow;
    this.#third = thirdRow;
    this.#olderWeight = this.order === 3 ? (a * b) / ((c - a) * (c - b)) : 0;
    if (this.order === 3) this.#weight = (a * c) / ((b - a) * (b - c)) + this.#olderWeight;
    else this.#weight = this.order === 2 ? a / (a - b) : 0;
  }

  /** Whether its value is, to within rounding, that one. */
  gives(value: Float64Array, text: string | undefined): boolean {
    if (this.order === 1) return this.#source.equals(this.#newest, value, text);
    const { fields } = this.#source.type;
    for (const field of fields) if (!this.#givesField(field, value)) return false;
    return fields.length > 0;
  }

  #givesField({ geometry, components, isDiscrete, at }: Field, value: Float64Array): boolean {
    const { samples } = this.#source;
    for (let i = 0; i < components.length; i++) {
      newest[i] = samples.get(this.#newest, VALUE + at + i);
      second[i] = samples.get(this.#second, VALUE + at + i);
      third[i] = samples.get(this.#third, VALUE + at + i);
    }
    if (isDiscrete) return components.every((_, i) => newest[i] === value[at + i]);

    geometry.subtract(second, 0, newest, 0, offset);
    geometry.subtract(third, 0, second, 0, olderOffset);
    // The arithmetic is the kernel's own, so it is not taken on trust: the short way round is half a turn at most.
    const turn =
      geometry.unit === 'rad' ? Math.max(length(offset, geometry.freedom), length(olderOffset, geometry.freedom)) : 0;
    if (turn > Math.PI + ROUNDING) return false;
    for (let i = 0; i < geometry.freedom; i++)
      offset[i] = this.#weight * offset[i] + this.#olderWeight * olderOffset[i];
    geometry.add(newest, 0, offset, expected, 0);

    let size = geometry.isFlat ? Number.MIN_VALUE / ROUNDING : 1;
    let miss = 0;
    for (let i = 0; i < components.length; i++) {
      // An estimate that overflows is the model's business.
      if (!Number.isFinite(expected[i])) return true;
      size = Math.max(size, Math.abs(newest[i]), Math.abs(second[i]), Math.abs(third[i]));
      miss = Math.max(miss, Math.abs(value[at + i] - expected[i]));
    }
    const allowed = ROUNDING * size * this.gain;
    return miss <= allowed || (!geometry.isFlat && distance(geometry, value, at, expected, 0) <= allowed);
  }
}
