const WORD = 0x1_0000_0000;

const { imul } = Math;
const double = new Float64Array(1);
const halves = new Int32Array(double.buffer);

// Each lane feeds the other and folds its top bits down, so that two sign flips do not cancel as they do in FNV.

function stirLow(low: number, word: number): number {
  const product = imul(low ^ word, 0x85ebca6b);
  return product ^ (product >>> 15);
}

function stirHigh(high: number, word: number, low: number): number {
  const product = imul((high ^ word) + low, 0xc2b2ae35);
  return product ^ (product >>> 13);
}

/**
 * A running 64-bit hash, kept as two 32-bit lanes so that it never allocates. It tells runs apart; it is no defence
 * against someone who wants a collision.
 */
export class Hash {
  low: number;
  high: number;

  constructor(low = 0x243f6a88, high = 0x13198a2e) {
    this.low = low;
    this.high = high;
  }

  words(first: number, second: number): this {
    const low = stirLow(this.low, first);
    this.high = stirHigh(this.high, second, low);
    this.low = (low + this.high) | 0;
    return this;
  }

  /** Every bit of a double. */
  number(value: number): this {
    double[0] = value;
    return this.words(halves[0], halves[1]);
  }

  /** Any safe integer. */
  integer(value: number): this {
    return this.words(value | 0, Math.floor(value / WORD) | 0);
  }

  text(value: string): this {
    for (let i = 0; i < value.length; i++) this.words(value.charCodeAt(i), i);
    return this.words(-1, value.length);
  }

  /** Spreads the last input over every bit. Call it before using the lanes as random bits. */
  scramble(): this {
    return this.words(0x452821e6, 0x38d01377).words(0x3e5466cf, 0x34e90c6c);
  }
}

/** For a hash whose lanes lie at `at` in an array: `words(first, second)`, then `number` for each of a run of doubles. */
export function stirSample(
  lanes: Int32Array,
  at: number,
  first: number,
  second: number,
  words: Int32Array,
  from: number,
  to: number,
): void {
  let low = stirLow(lanes[at], first);
  let high = stirHigh(lanes[at + 1], second, low);
  // A point is written out, since the compiler makes twice the code of a loop.
  if (to === from + 6) {
    high = stirHigh(high, words[from + 1], (low = stirLow(low + high, words[from])));
    high = stirHigh(high, words[from + 3], (low = stirLow(low + high, words[from + 2])));
    high = stirHigh(high, words[from + 5], (low = stirLow(low + high, words[from + 4])));
  } else {
    for (let i = from; i < to; i += 2) high = stirHigh(high, words[i + 1], (low = stirLow(low + high, words[i])));
  }
  lanes[at] = (low + high) | 0;
  lanes[at + 1] = high;
}
