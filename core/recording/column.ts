import type { Table } from './table.ts';

/** A value for each row, read one at a time. An array is a column, and so is a view of a table that is not in memory. */
export interface Column<T = number> extends Iterable<T> {
  readonly length: number;
  /** Counts from the end if `row` is negative. */
  at(row: number): T | undefined;
}

/** A column that holds nothing, and works each value out when it is asked for. */
export class View<T = number> implements Column<T> {
  readonly length: number;
  readonly #valueAt: (row: number) => T;

  constructor(length: number, valueAt: (row: number) => T) {
    this.length = length;
    this.#valueAt = valueAt;
  }

  at(row: number): T | undefined {
    if (row >= this.length || row < -this.length) return undefined;
    return this.#valueAt(row < 0 ? this.length + row : row);
  }

  *[Symbol.iterator](): Iterator<T> {
    for (let row = 0; row < this.length; row++) yield this.#valueAt(row);
  }
}

export const columnOf = (table: Table, column: number, divisor = 1): Column =>
  new View(table.length, (row) => table.get(row, column) / divisor);

/** NaN beyond the end. */
export const numberAt = (column: Column, row: number): number => column.at(row) ?? NaN;

/** Up to `rows` of them, from `first` on. */
export const partOf = (column: Column, first: number, rows: number): Column =>
  new View(Math.min(rows, column.length - first), (row) => numberAt(column, first + row));

export function toArray(column: Column): Float64Array {
  const numbers = new Float64Array(column.length);
  for (let row = 0; row < numbers.length; row++) numbers[row] = numberAt(column, row);
  return numbers;
}

/** The first row that fits, or -1. */
export function findRow(column: Column, fits: (value: number) => boolean, fromRow = 0): number {
  for (let row = fromRow; row < column.length; row++) if (fits(numberAt(column, row))) return row;
  return -1;
}

/** How many rows are below `limit`, in a column that never descends. */
export function rowsBelow(column: Column, limit: number): number {
  let low = 0;
  for (let high = column.length; low < high;) {
    const middle = Math.floor((low + high) / 2);
    if (numberAt(column, middle) < limit) low = middle + 1;
    else high = middle;
  }
  return low;
}
