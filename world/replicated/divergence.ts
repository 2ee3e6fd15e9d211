import { Component, type Host, type SimObject, type Step } from '../../core/index.ts';
import { SKETCH, sketchOf } from './sketch.ts';

/** A number, or a list or an object of numbers, such as a position. */
export type Comparable = number | object;

const PERIOD_US = 250_000;

/**
 * Measures how far the copies of a replicated object differ. Four times a second, each notes a sample of its entries,
 * and the run's measures gain `divergence of LABEL` and `missing from LABEL (%)`. It costs no traffic.
 */
export class Divergence extends Component {
  readonly #label: string;
  readonly #entries: () => Iterable<readonly [string, Comparable]>;
  #dueUs = PERIOD_US;

  /** `entries` gives what the copy holds, by key: a Map will do. */
  constructor(object: SimObject<object> | Host, label: string, entries: () => Iterable<readonly [string, Comparable]>) {
    super(object);
    this.#label = label;
    this.#entries = entries;
  }

  override afterStep({ timeUs }: Step): void {
    if (timeUs < this.#dueUs) return;
    this.#dueUs = (Math.floor(timeUs / PERIOD_US) + 1) * PERIOD_US;
    this.host.note(SKETCH, sketchOf(this.#label, [...this.#entries()], numbersOf));
  }
}

function numbersOf(value: unknown, numbers: number[] = []): number[] {
  if (typeof value === 'number') {
    numbers.push(value);
  } else if (typeof value === 'object' && value !== null) {
    const keys = Array.isArray(value) ? Object.keys(value) : Object.keys(value).sort();
    for (const key of keys) numbersOf((value as Record<string, unknown>)[key], numbers);
  } else {
    throw new Error(`copies are compared by numbers, not by ${String(value)}`);
  }
  return numbers;
}
