import { columnOf, partOf, toArray, type Column } from '../../core/recording/column.ts';
import type { Pager } from '../../core/recording/pager.ts';
import { Table } from '../../core/recording/table.ts';
import { merged } from './merged.ts';

/** A page of each has to stay in the pager's cache. */
const MERGED_AT_ONCE = 32;
/** A number takes less room than a row that has become an object. */
const NUMBERS_A_ROW = 32;

/** The numbers in ascending order; none may be NaN. With a pager, a long column is sorted in parts, which are merged. */
export function sorted(numbers: Column, pager: Pager | undefined): Column {
  const mostNumbers = NUMBERS_A_ROW * (pager?.batchRows ?? Infinity);
  if (numbers.length <= mostNumbers) return toArray(numbers).sort();
  const size = Math.max(mostNumbers, Math.ceil(numbers.length / MERGED_AT_ONCE));
  const parts: Column[] = [];
  for (let first = 0; first < numbers.length; first += size) {
    parts.push(putAway(sorted(partOf(numbers, first, size), pager), pager));
  }
  return putAway(
    merged(parts, (number) => number),
    pager,
  );
}

function putAway(numbers: Iterable<number>, pager: Pager | undefined): Column {
  const table = new Table(1, pager);
  for (const number of numbers) table.add([number]);
  return columnOf(table, 0);
}
