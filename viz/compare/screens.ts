import { bisectLeft, greatest, maxIndex } from 'd3-array';
import { toArray } from '../../core/recording/column.ts';
import type { Screen } from '../../experiments/compare/screen.ts';
import { extent } from '../plots/axis.ts';
import type { Line, Panel, Range, TimePlot } from '../plots/plot.ts';
import { quantitiesOf, type Quantity } from '../plots/quantities.ts';
import { ESTIMATED, PEERS, REAL } from '../plots/style.ts';
import { shorten, uniqueNames, withUnit } from '../text.ts';

/** The first of the peers' strokes is wide and light, as the truth's is. */
const STROKES = [...PEERS.slice(1), { ...PEERS[0], color: '#0072b2', widthPx: 1 }];
export const MOST_SCREENS = STROKES.length;
const DETAIL_SECONDS = 2;
const X_TITLE = 'Host time (s)';

/** The component that moves most, as each row showed it. */
function widestOf(screens: readonly Screen[]): Quantity<Float64Array>[] {
  const all = screens.map(({ series }) =>
    quantitiesOf(series).map((each) => ({ ...each, real: toArray(each.real), estimated: toArray(each.estimated) })),
  );
  const widest = maxIndex(all[0], ({ real }) => extent([real])?.reduce((low, high) => high - low) ?? 0);
  return all.map((quantities) => quantities[widest]);
}

/** Every row's screen over the truth, and their errors, for the whole run. */
export function overlayPlot(screens: readonly Screen[], unit: string, durationSeconds: number): TimePlot {
  const keyOf = uniqueNames();
  const quantities = widestOf(screens);
  const [{ series }] = screens;
  const [{ title, levels, real }] = quantities;
  const linesOf = (prefix: string, columns: readonly Float64Array[]): Line[] =>
    screens.map(({ pattern }, i) => ({
      key: keyOf(`${prefix}_${pattern}`),
      label: shorten(pattern, 36),
      stroke: STROKES[i],
      values: columns[i],
    }));
  const shown = [
    { key: keyOf('real'), label: 'Real', stroke: REAL, values: real },
    ...linesOf(
      'shown',
      quantities.map(({ estimated }) => estimated),
    ),
  ];
  const errors = linesOf(
    'error',
    screens.map(({ series }) => series.error),
  );
  const shared = { timeSeconds: series.timeSeconds, stepped: series.discrete, jumpsSeconds: [], bands: [] };
  return {
    kind: 'time',
    name: 'signals',
    title: `${shorten(series.name, 50)} on screen`,
    legend: shown.map(({ label, stroke }) => ({ label, stroke })),
    xTitle: X_TITLE,
    seconds: [0, durationSeconds],
    columns: 1,
    panels: [
      { ...shared, yTitle: withUnit(title, series.errorUnit ? '' : unit), levels, heightPx: 200, lines: shown },
      { ...shared, yTitle: withUnit('Error', unit), yIncludes: [0], heightPx: 120, lines: errors },
    ],
  };
}

/** The same signal close up, a panel a row, where the screens were most wrong after the first tenth of the run. */
export function detailPlot({ panels: [values, errors], seconds, title }: TimePlot): TimePlot {
  const { timeSeconds } = values;
  const summed = timeSeconds.map((time, row) =>
    time < seconds[1] / 10 ? 0 : errors.lines.reduce((sum, line) => sum + (line.values[row] || 0), 0),
  );
  const worstSeconds = timeSeconds[summed.indexOf(greatest(summed) ?? 0)];
  const from = Math.max(0, Math.min(worstSeconds - DETAIL_SECONDS / 2, seconds[1] - DETAIL_SECONDS));
  const window: Range = [from, Math.min(from + DETAIL_SECONDS, seconds[1])];
  const cut = (column: Float64Array): Float64Array =>
    column.subarray(...window.map((time) => bisectLeft(timeSeconds, time)));

  const [real, ...shown] = values.lines.map((line) => ({ ...line, values: cut(line.values) }));
  const yIncludes = extent([real, ...shown].map((line) => line.values));
  const panels = shown.map((line, i): Panel => ({
    ...values,
    title: line.label,
    heightPx: 104,
    yIncludes,
    timeSeconds: cut(timeSeconds),
    lines: [
      { ...real, key: `real_${i + 1}` },
      { ...line, stroke: ESTIMATED },
    ],
  }));
  const legend = [
    { label: 'Real', stroke: REAL },
    { label: 'On screen', stroke: ESTIMATED },
  ];
  const columns = panels.length > 1 ? 2 : 1;
  return {
    kind: 'time',
    name: 'detail',
    title: `${title}, close up`,
    legend,
    xTitle: X_TITLE,
    seconds: window,
    columns,
    panels,
  };
}
