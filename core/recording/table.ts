import type { Page, Pager } from './pager.ts';

/** Rows of a table, as plain data that can pass between processes. */
export interface Rows {
  readonly width: number;
  readonly numbers: Float64Array;
  readonly texts: readonly string[];
}

const NO_NUMBERS = new Float64Array(0);
const NO_PAGE: Page = { numbers: NO_NUMBERS, texts: [], bytes: 0, isHeld: false };

/** Columns of a table's index, which has a row for each page. The page's own first row follows them. */
const INDEX = { fromRow: 0, untilRow: 1, numbersAt: 2, textsAt: 3, textBytes: 4, firstRow: 5 } as const;

/**
 * Rows of numbers, added at the end and read in any order. Either every row also has a text, or none has. With a pager,
 * it holds only its tail: the rows since its last full page.
 */
export class Table {
  readonly width: number = 0;
  length = 0;
  /** For filling the row that `extend` has added. */
  tail = NO_NUMBERS;
  #tailTexts: string[] = [];
  #tailFrom = 0;
  #tailBytes = 0;

  readonly #pager: Pager | undefined;
  readonly #firstRows: number;
  #index: Table | undefined;
  /** The page that was read last, and its rows. */
  #page = NO_PAGE;
  #pageFrom = 0;
  #pageUntil = 0;

  /** `firstRows` is how many it makes room for when it is given its first. */
  constructor(width: number, pager?: Pager, firstRows = 32) {
    this.width = width;
    this.#pager = pager;
    this.#firstRows = firstRows;
  }

  get(row: number, column: number): number {
    if (row >= this.#tailFrom) return this.tail[(row - this.#tailFrom) * this.width + column];
    return this.#turnTo(row).numbers[(row - this.#pageFrom) * this.width + column];
  }

  /** Undefined if the table has no texts. */
  text(row: number): string | undefined {
    if (row >= this.#tailFrom) return this.#tailTexts[row - this.#tailFrom];
    return this.#turnTo(row).texts[row - this.#pageFrom];
  }

  /** Fills `out` with a row's numbers, from that column on. */
  read(row: number, out: Float64Array, column = 0): Float64Array {
    const isInTail = row >= this.#tailFrom;
    const numbers = isInTail ? this.tail : this.#turnTo(row).numbers;
    const at = (row - (isInTail ? this.#tailFrom : this.#pageFrom)) * this.width + column;
    for (let i = 0; i < out.length; i++) out[i] = numbers[at + i];
    return out;
  }

  /** How many rows have at most `limit` in a column that never descends. */
  rowsUpTo(column: number, limit: number): number {
    let low = this.#tailFrom;
    let high = this.length;
    if (this.#index && this.tail[column] > limit) {
      const page = Math.max(0, this.#index.rowsUpTo(INDEX.firstRow + column, limit) - 1);
      low = this.#index.get(page, INDEX.fromRow);
      high = this.#index.get(page, INDEX.untilRow);
    }
    while (low < high) {
      const middle = low + ((high - low) >>> 1);
      if (this.get(middle, column) <= limit) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /** Each row's text, with the row. */
  *texts(fromRow = 0): Generator<[text: string, row: number]> {
    for (let row = fromRow; row < this.length; row++) {
      const text = this.text(row);
      if (text === undefined) return;
      yield [text, row];
    }
  }

  /** A copy of the rows from that one on, all in memory. */
  rows(fromRow = 0): Rows {
    const { width } = this;
    const skipped = fromRow - this.#tailFrom;
    if (skipped >= 0) {
      const numbers = this.tail.slice(skipped * width, (this.length - this.#tailFrom) * width);
      return { width, numbers, texts: this.#tailTexts.slice(skipped) };
    }
    const numbers = new Float64Array((this.length - fromRow) * width);
    for (let row = fromRow, at = 0; row < this.length; row++) {
      for (let column = 0; column < width; column++) numbers[at++] = this.get(row, column);
    }
    return { width, numbers, texts: Array.from(this.texts(fromRow), ([text]) => text) };
  }

  /** Hands over its rows and starts again empty. */
  drain(): Rows {
    const rows = this.rows();
    this.length = this.#tailFrom = this.#tailBytes = this.#pageUntil = 0;
    this.#tailTexts = [];
    this.#index = undefined;
    return rows;
  }

  /** Adds a row from `width` numbers that start at `from`. */
  copy(numbers: Float64Array, from: number, text?: string): void {
    const at = this.extend(text);
    const { tail, width } = this;
    for (let i = 0; i < width; i++) tail[at + i] = numbers[from + i];
  }

  add(numbers: ArrayLike<number>, text?: string): void {
    const at = this.extend(text);
    for (let i = 0; i < this.width; i++) this.tail[at + i] = numbers[i];
  }

  append({ numbers, texts }: Rows): void {
    const count = this.width === 0 ? texts.length : numbers.length / this.width;
    for (let row = 0; row < count; row++) this.copy(numbers, row * this.width, texts.at(row));
  }

  /** Adds a row for the caller to fill, and returns where it starts in `tail`, which may be a new array. */
  extend(text?: string): number {
    if (this.#pager) this.#countIn(this.#pager, 8 * this.width + (text === undefined ? 0 : 8 + text.length));
    const at = (this.length++ - this.#tailFrom) * this.width;
    if (at + this.width > this.tail.length) this.#grow();
    if (text !== undefined) this.#tailTexts.push(text);
    return at;
  }

  /** A page has two rows at least, so that an index is shorter than its table. */
  #countIn(pager: Pager, bytes: number): void {
    if (this.#tailBytes + bytes > pager.pageBytes && this.length - this.#tailFrom > 1) this.#putTailAway(pager);
    this.#tailBytes += bytes;
  }

  #putTailAway(pager: Pager): void {
    const { tail, width, length } = this;
    const { numbersAt, textsAt, textBytes } = pager.put(tail, (length - this.#tailFrom) * width, this.#tailTexts);
    this.#index ??= new Table(INDEX.firstRow + width, pager);
    this.#index.add([this.#tailFrom, length, numbersAt, textsAt, textBytes, ...tail.subarray(0, width)]);
    this.#tailFrom = length;
    this.#tailBytes = 0;
    this.#tailTexts = [];
  }

  #turnTo(row: number): Page {
    if (row >= this.#pageFrom && row < this.#pageUntil && this.#page.isHeld) return this.#page;
    const index = this.#index;
    if (!index || !this.#pager || !(row >= 0)) return NO_PAGE;
    const entry = index.rowsUpTo(INDEX.fromRow, row) - 1;
    this.#pageFrom = index.get(entry, INDEX.fromRow);
    this.#pageUntil = index.get(entry, INDEX.untilRow);
    return (this.#page = this.#pager.get({
      numbersAt: index.get(entry, INDEX.numbersAt),
      numberCount: (this.#pageUntil - this.#pageFrom) * this.width,
      textsAt: index.get(entry, INDEX.textsAt),
      textBytes: index.get(entry, INDEX.textBytes),
    }));
  }

  /** Making an array costs more than filling a small one, so small tables grow in long strides. */
  #grow(): void {
    const needed = this.length - this.#tailFrom;
    const stride = needed < 10_000 ? Math.max(512, 4 * needed) : Math.ceil(1.5 * needed);
    const pageRows = Math.max(2, Math.floor((this.#pager?.pageBytes ?? Infinity) / (8 * this.width)));
    const larger = new Float64Array(
      Math.min(needed <= this.#firstRows ? this.#firstRows : stride, pageRows) * this.width,
    );
    larger.set(this.tail);
    this.tail = larger;
  }
}
