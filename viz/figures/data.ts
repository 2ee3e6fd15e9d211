import { numberAt, type Column } from '../../core/recording/column.ts';
import type { PathPlot, Plot, TimePlot } from '../plots/plot.ts';
import { corners, thin } from '../plots/thin.ts';

/** About one for each pixel across a figure's panel. */
const TIME_BUCKETS = 560;
const PATH_BUCKETS = 1500;

/** A row of a plot's data file. `series` is a line's key, and null is a gap. */
export type Row = Record<string, string | number | null>;

export interface PlotData {
  columns: string[];
  rows: Row[];
}

/** The points that a figure draws, one a row. */
export function plotData(plot: Plot<Column>): PlotData {
  return plot.kind === 'time' ? timeData(plot) : pathData(plot);
}

/** No cell needs quoting: each is a number or a line's key. */
export function toCsv({ columns, rows }: PlotData): string {
  return `${[columns, ...rows.map((row) => columns.map((column) => row[column]))].join('\n')}\n`;
}

const cell = (value: number): number | null => (Number.isFinite(value) ? value : null);

function timeData(plot: TimePlot<Column>): PlotData {
  const rows = plot.panels.flatMap(({ timeSeconds, lines }) =>
    lines.flatMap(({ key, values }) =>
      corners(values, thin([values], TIME_BUCKETS)).map((row) => ({
        series: key,
        time_s: numberAt(timeSeconds, row),
        value: cell(numberAt(values, row)),
      })),
    ),
  );
  return { columns: ['series', 'time_s', 'value'], rows };
}

function pathData({ timeSeconds, paths, xTitle, yTitle }: PathPlot<Column>): PlotData {
  const rows = paths.flatMap(({ key, x, y }) =>
    thin([x, y], PATH_BUCKETS).map((row) => ({
      series: key,
      time_s: numberAt(timeSeconds, row),
      [xTitle]: cell(numberAt(x, row)),
      [yTitle]: cell(numberAt(y, row)),
    })),
  );
  return { columns: ['series', 'time_s', xTitle, yTitle], rows };
}
