import { group } from 'd3-array';
import { numberAt, rowsBelow, type Column } from '../../core/recording/column.ts';
import type { Plot, Range } from '../plots/plot.ts';
import { thinTo } from '../plots/thin.ts';

/** Shared by all the plots of a page, to which they add 8 MB. */
const MAX_NUMBERS = 750_000;
/** A multiple of three, so that only the last piece of a column's base64 is padded. */
const PIECE_ROWS = 3 * 1024;

/** What the page's script is given. */
export interface PageData<Numbers = Float64Array> {
  plots: readonly Plot<Numbers>[];
  /** The stretch of time to open zoomed on. */
  focus?: Range;
}

/** The same, as it is stored in the page. */
export interface PackedPageData<Base64 = string> {
  /** Doubles. */
  columns: Base64[];
  /** JSON, with `{ "column": N }` in place of each array of doubles. */
  json: string;
}

/** Stores each column once. Columns that share their times are thinned together, so a cursor shows one real row. */
export function pack(data: PageData<Column>): PackedPageData<Iterable<string>> & { isThinned: boolean } {
  const tables = tablesOf(data.plots);
  const columns: Iterable<string>[] = [];
  const places = new Map<unknown, { column: number }>();
  let numbersLeft = MAX_NUMBERS;
  let isThinned = false;
  tables.forEach(([times, ...values], at) => {
    const maxRows = numbersLeft / (tables.length - at) / (values.length + 1);
    const focusRows = data.focus?.map((seconds) => rowsBelow(times, seconds));
    const rows = thinTo(values, maxRows, focusRows);
    isThinned ||= rows.length < times.length;
    numbersLeft -= rows.length * (values.length + 1);
    for (const column of [times, ...values]) {
      places.set(column, { column: columns.length });
      columns.push(toBase64(column, rows));
    }
  });
  return { isThinned, columns, json: JSON.stringify(data, (_, value: unknown) => places.get(value) ?? value) };
}

/** Times, then the columns that go with them. Small tables come first, to pass on the room that they leave. */
function tablesOf(plots: readonly Plot<Column>[]): Column[][] {
  const parts = plots.flatMap((plot) =>
    plot.kind === 'time'
      ? plot.panels.map(({ timeSeconds, lines }) => [timeSeconds, ...lines.map((line) => line.values)])
      : [[plot.timeSeconds, ...plot.paths.flatMap(({ x, y }) => [x, y])]],
  );
  const tables = Array.from(group(parts, ([times]) => times).values(), (alike) => [...new Set(alike.flat())]);
  return tables.sort((a, b) => a.length * a[0].length - b.length * b[0].length);
}

function* toBase64(values: Column, rows: readonly number[]): Generator<string> {
  for (let first = 0; first < rows.length; first += PIECE_ROWS) {
    const kept = new Float64Array(Math.min(PIECE_ROWS, rows.length - first));
    for (let at = 0; at < kept.length; at++) {
      const value = numberAt(values, rows[first + at]);
      // A computed NaN can have any of many bit patterns.
      kept[at] = Number.isFinite(value) ? value : NaN;
    }
    yield Buffer.from(kept.buffer).toString('base64');
  }
}
