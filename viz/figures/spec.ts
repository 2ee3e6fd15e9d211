import type { TopLevelSpec } from 'vega-lite';
import { findRow, type Column } from '../../core/recording/column.ts';
import { equalScales, panelRange, panelTicks, rangeAround, roundTicks } from '../plots/axis.ts';
import { extremesOf, outlineOf } from '../plots/extremes.ts';
import type { PathPlot, Plot, Range, TimePlot } from '../plots/plot.ts';
import { INK } from '../plots/style.ts';
import type { PlotData } from './data.ts';
import { bands, jumps, legend, position, strokes, type Part } from './layers.ts';
import { CONFIG, LABEL_PX, textWidthPx } from './theme.ts';

/** With its axes, a figure is about as wide as the text of a two-column page. */
const WIDTH_PX = 600;
const COLUMN_WIDTH_PX = 268;
const PATH_SIDE_PX = 380;

/** The plot in Vega-Lite, reading its points from `NAME.csv` beside it. */
export function vegaLiteSpec(plot: Plot<Column>, { columns }: PlotData): TopLevelSpec {
  const parse = Object.fromEntries(columns.slice(1).map((column) => [column, 'number']));
  return {
    $schema: 'https://vega.github.io/schema/vega-lite/v6.json',
    title: plot.title,
    data: { url: `${plot.name}.csv`, format: { type: 'csv', parse } },
    ...(plot.kind === 'time' ? timeView(plot) : pathView(plot)),
    config: CONFIG,
  } as TopLevelSpec;
}

function timeView(plot: TimePlot<Column>): Part {
  const { panels, columns, seconds } = plot;
  const width = columns === 1 ? WIDTH_PX : COLUMN_WIDTH_PX;
  const outlines = panels.map(outlineOf);
  const ranges = outlines.map((panel) => panelRange(panel));
  const ticks = outlines.map((panel, at) => panelTicks(panel, ranges[at]));
  // The same room for every panel's labels lines up the axis titles.
  const minExtent = 8 + Math.max(...ticks.flatMap(({ labels }) => labels.map((text) => textWidthPx(text, LABEL_PX))));
  const timeTicks = roundTicks(seconds, width / 60);
  const lines = panels.flatMap((panel) => panel.lines);

  const concat = panels.map((panel, at) => {
    const isLowest = at >= panels.length - columns;
    const x = position('time_s', seconds, timeTicks, { title: isLowest ? plot.xTitle : null, labels: isLowest });
    const y = position('value', ranges[at], ticks[at], { title: panel.yTitle, minExtent });
    const drawn = {
      transform: [{ filter: { field: 'series', oneOf: panel.lines.map((line) => line.key) } }],
      mark: { type: 'line', interpolate: panel.stepped ? 'step-after' : 'linear', order: false },
      encoding: { x, y, ...strokes(lines) },
    };
    // A title sits on top of the marks of jumps, so it is moved down to stay level with its neighbour.
    const offset = panel.jumpsSeconds.length > 0 ? 3 : 8;
    const title = panel.title && { text: panel.title, fontSize: LABEL_PX + 1, offset };
    const layer = [...bands(panel), drawn, ...jumps(panel, seconds, width), ...(at === 0 ? legend(plot) : [])];
    return { title, width, height: panel.heightPx, layer };
  });
  return { columns, spacing: { row: 12, column: 16 }, concat };
}

function pathView(plot: PathPlot<Column>): Part {
  const { paths, xTitle, yTitle } = plot;
  const rangeOf = (axis: 'x' | 'y'): Range => rangeAround(paths.map((path) => extremesOf(path[axis])));
  const tight = [rangeOf('x'), rangeOf('y')] as const;
  const aspect = (tight[0][1] - tight[0][0]) / (tight[1][1] - tight[1][0]);
  const width = Math.round(PATH_SIDE_PX * Math.max(0.8, Math.min(aspect, 1.5)));
  const height = Math.round(Math.max(PATH_SIDE_PX / 2, Math.min(width / aspect, PATH_SIDE_PX)));
  const [across, up] = equalScales(...tight, width, height);
  const x = position(xTitle, across, roundTicks(across, width / 70), { title: xTitle });
  const y = position(yTitle, up, roundTicks(up, height / 70), { title: yTitle });
  const first = findRow(paths[0].x, Number.isFinite);
  const drawn = { mark: { type: 'line', order: false }, encoding: strokes(paths) };
  const start = {
    data: { values: [{ [xTitle]: paths[0].x.at(first), [yTitle]: paths[0].y.at(first) }] },
    mark: { type: 'circle', color: INK, size: 45, opacity: 1 },
  };
  return { width, height, encoding: { x, y }, layer: [drawn, start, ...legend(plot)] };
}
