/** Room for bytes outside the heap, such as a file. Core does no I/O, so it is given one. */
export interface Store {
  /** Returns where it has put them. */
  append(bytes: Uint8Array): number;
  /** Fills `bytes` with what was appended at that address. */
  read(address: number, bytes: Uint8Array): void;
}

/** Where a page is in the store. */
export interface Place {
  readonly numbersAt: number;
  readonly numberCount: number;
  readonly textsAt: number;
  readonly textBytes: number;
}

/** Some rows of a table, read back. */
export interface Page {
  readonly numbers: Float64Array;
  readonly texts: readonly string[];
  readonly bytes: number;
  /** Once it is not, its array may hold another page's numbers. */
  isHeld: boolean;
}

export interface PagerSizes {
  /** A table hands over its rows once they take this much. */
  pageBytes?: number;
  /** How much of what was read back is held. */
  cacheBytes?: number;
  /** How many rows those who read the recording may take into memory together, to sort or to match them. */
  batchRows?: number;
}

const bytesOf = (numbers: Float64Array, count: number): Uint8Array => new Uint8Array(numbers.buffer, 0, 8 * count);

/** Keeps the full pages of a recording's tables in a store, and holds the few that were last read back. */
export class Pager {
  readonly pageBytes: number;
  readonly batchRows: number;
  readonly #cacheBytes: number;
  readonly #store: Store;
  /** By `textsAt`, oldest first. */
  readonly #held = new Map<number, Page>();
  #heldBytes = 0;
  #failure: { error: unknown } | undefined;

  constructor(store: Store, { pageBytes = 16_384, cacheBytes = 2_000_000, batchRows = 4096 }: PagerSizes = {}) {
    this.#store = store;
    this.pageBytes = pageBytes;
    this.batchRows = batchRows;
    this.#cacheBytes = cacheBytes;
  }

  put(numbers: Float64Array, numberCount: number, texts: readonly string[]): Place {
    const json = new TextEncoder().encode(JSON.stringify(texts));
    const [numbersAt, textsAt] = [bytesOf(numbers, numberCount), json].map((bytes) =>
      this.#notingFailure(() => this.#store.append(bytes)),
    );
    return { numbersAt, numberCount, textsAt, textBytes: json.length };
  }

  get(place: Place): Page {
    return this.#held.get(place.textsAt) ?? this.#notingFailure(() => this.#read(place));
  }

  /** Within a step or an invariant, what the store throws passes for the model's own error, so it has to be asked for. */
  throwIfFailed(): void {
    if (this.#failure) throw this.#failure.error;
  }

  #notingFailure<T>(action: () => T): T {
    try {
      return action();
    } catch (error) {
      this.#failure ??= { error };
      throw error;
    }
  }

  #read({ numbersAt, numberCount, textsAt, textBytes }: Place): Page {
    // Arrays are used again, since the collector lets tens of megabytes of dead ones pile up.
    const spare = this.#makeRoom();
    const numbers =
      spare && spare.length >= numberCount ? spare : new Float64Array(Math.max(numberCount, this.pageBytes >> 3));
    this.#store.read(numbersAt, bytesOf(numbers, numberCount));
    const texts = textBytes > '[]'.length ? this.#readTexts(textsAt, textBytes) : [];
    const page = { numbers, texts, bytes: numbers.byteLength + textBytes, isHeld: true };
    this.#held.set(textsAt, page);
    this.#heldBytes += page.bytes;
    return page;
  }

  #readTexts(address: number, bytes: number): string[] {
    const json = new Uint8Array(bytes);
    this.#store.read(address, json);
    return JSON.parse(new TextDecoder().decode(json)) as string[];
  }

  /** Returns the array of a page that it has let go of, if any. */
  #makeRoom(): Float64Array | undefined {
    let spare: Float64Array | undefined;
    for (const [key, page] of this.#held) {
      if (this.#heldBytes < this.#cacheBytes) break;
      this.#held.delete(key);
      this.#heldBytes -= page.bytes;
      page.isHeld = false;
      spare = page.numbers;
    }
    return spare;
  }
}
