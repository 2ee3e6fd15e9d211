// Axes are worked out from arrays, as in the browser. A column of any length gives the same axis as its two extremes.
import { partOf, rowsBelow, toArray, type Column } from '../../core/recording/column.ts';
import { extent } from './axis.ts';
import type { Panel, Range } from './plot.ts';

const BLOCK_ROWS = 1024;

/** The least and greatest finite values, or none. */
export function extremesOf(column: Column, fromRow = 0): Range | [] {
  let extremes: Range | [] = [];
  for (let first = fromRow; first < column.length; first += BLOCK_ROWS) {
    extremes = extent([extremes, toArray(partOf(column, first, BLOCK_ROWS))]) ?? [];
  }
  return extremes;
}

/** A panel of two rows that has the same y axis. */
export function outlineOf(panel: Panel<Column>): Panel {
  const scaledFrom = rowsBelow(panel.timeSeconds, panel.scaledFromSeconds ?? 0);
  const fromRow = scaledFrom < panel.timeSeconds.length ? scaledFrom : 0;
  const lines = panel.lines.map((line) => ({ ...line, values: Float64Array.from(extremesOf(line.values, fromRow)) }));
  return { ...panel, scaledFromSeconds: 0, timeSeconds: new Float64Array(2), lines };
}
