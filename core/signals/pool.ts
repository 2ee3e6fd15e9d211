const PAGE_LENGTH = 4096;

/** A stretch of memory, seen both as doubles and as twice as many 32-bit words. */
export interface Page {
  readonly numbers: Float64Array;
  readonly words: Int32Array;
}

function makePage(length: number): Page {
  const numbers = new Float64Array(length);
  return { numbers, words: new Int32Array(numbers.buffer) };
}

/** Gives neighbouring objects neighbouring memory, where an array each would cost a cache miss at every use. */
export class Pool {
  #page = makePage(PAGE_LENGTH);
  #used = 0;

  /** Room for `length` numbers, all zero, from `at` on. */
  allocate(length: number): Page & { readonly at: number } {
    if (length > PAGE_LENGTH / 8) return { ...makePage(length), at: 0 };
    if (this.#used + length > PAGE_LENGTH) {
      this.#page = makePage(PAGE_LENGTH);
      this.#used = 0;
    }
    this.#used += length;
    return { numbers: this.#page.numbers, words: this.#page.words, at: this.#used - length };
  }
}
