import { numberAt, type Column } from '../../core/recording/column.ts';

/**
 * Chooses the rows to draw. They are cut into `buckets` runs, and each run keeps every column's first, last, least
 * and greatest value, so peaks survive. A row of each gap survives too, so no line crosses one.
 * Rows from `whole[0]` up to `whole[1]` are all kept.
 */
export function thin(columns: readonly Column[], buckets: number, whole?: readonly number[]): number[] {
  const rows: number[] = [];
  choose(columns, buckets, (row) => rows.push(row), whole);
  return rows;
}

function choose(
  columns: readonly Column[],
  buckets: number,
  keep: (row: number) => void,
  whole: readonly number[] = [0, 0],
): void {
  const { length } = columns[0];
  const size = Math.max(1, Math.ceil(length / buckets));
  const isKept = new Uint8Array(size);
  let previous = 0;
  for (let first = 0; first < length; first += size) {
    const until = Math.min(first + size, length);
    isKept.fill(0).fill(1, Math.max(0, whole[0] - first), Math.max(0, whole[1] - first));
    const gappy = columns.filter((values) => keepOutline(values, first, until, isKept) < until - first);
    const opensGap = (row: number): boolean =>
      gappy.some((values) => !Number.isFinite(values.at(row)) && Number.isFinite(values.at(previous)));
    for (let row = first; row < until; row++) {
      if (!isKept[row - first] && row > 0 && row < length - 1 && !opensGap(row)) continue;
      keep(row);
      previous = row;
    }
  }
}

/** `isKept` starts at the row `from`. Returns how many of the values are finite. */
function keepOutline(values: Column, from: number, until: number, isKept: Uint8Array): number {
  let [count, first, last, least, greatest] = [0, -1, -1, -1, -1];
  let [low, high] = [Infinity, -Infinity];
  for (let at = 0; at < until - from; at++) {
    const value = numberAt(values, from + at);
    if (!Number.isFinite(value)) continue;
    if (count++ === 0) first = at;
    if (value < low) [low, least] = [value, at];
    if (value > high) [high, greatest] = [value, at];
    last = at;
  }
  if (count > 0) isKept[first] = isKept[last] = isKept[least] = isKept[greatest] = 1;
  return count;
}

/** Thins as little as it takes to come within `maxRows`. */
export function thinTo(columns: readonly Column[], maxRows: number, whole?: readonly number[]): number[] {
  let buckets = columns[0].length <= maxRows ? Infinity : maxRows / 4;
  while (buckets > 1) {
    // An attempt may choose several times too many, so those beyond the limit are only counted.
    const rows: number[] = [];
    let count = 0;
    choose(columns, buckets, (row) => ++count <= maxRows && rows.push(row), whole);
    if (count <= maxRows) return rows;
    buckets *= Math.min(0.8, maxRows / count);
  }
  return thin(columns, buckets, whole);
}

/** Leaves out the rows inside a level stretch, which add nothing to its line. */
export function corners(values: Column, rows: readonly number[]): number[] {
  const same = (a: number, b: number): boolean => Object.is(values.at(rows[a]), values.at(rows[b]));
  return rows.filter((_, at) => at === 0 || at === rows.length - 1 || !same(at - 1, at) || !same(at, at + 1));
}
