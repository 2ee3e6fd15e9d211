import type { Column } from '../../core/recording/column.ts';
import type { RunView, SignalView } from '../../experiments/run-view.ts';
import { shorten, uniqueNames, withUnit } from '../text.ts';
import { simulatedClock } from './clocks.ts';
import { extremesOf } from './extremes.ts';
import type { Panel, PathPlot, TimePlot } from './plot.ts';
import { quantitiesOf, type Quantity } from './quantities.ts';
import { ESTIMATED, MEASURE, REAL } from './style.ts';

/** The error panel covers every component regardless. */
export const MAX_COMPONENTS = 8;

const STROKES = { real: REAL, estimated: ESTIMATED };
const LABELS = { real: 'Real', estimated: 'Estimated' };
const SIDES = ['real', 'estimated'] as const;
const LEGEND = SIDES.map((side) => ({ label: LABELS[side], stroke: STROKES[side] }));

/** Real against estimated for each component, then the error and the age of each read. */
export function signalPlot(run: RunView, signal: SignalView, name: string): TimePlot<Column> {
  const keyOf = uniqueNames();
  const { endSeconds, bands } = simulatedClock(run, signal.controller);
  const shared = { timeSeconds: signal.timeSeconds, bands, jumpsSeconds: [] };
  const quantities = quantitiesOf(signal, run.pager).slice(0, MAX_COMPONENTS);
  const overlay = ({ component, title, levels, ...values }: Quantity, at: number): Panel<Column> => ({
    ...shared,
    yTitle: title,
    levels,
    stepped: signal.discrete || signal.texts !== undefined,
    heightPx: quantities.length === 1 ? 160 : 96,
    jumpsSeconds: at === 0 ? signal.jumpsSeconds : [],
    lines: SIDES.map((side) => ({
      key: keyOf(`${side}_${component}`),
      label: LABELS[side],
      stroke: STROKES[side],
      values: values[side],
    })),
  });
  const measure = (key: string, label: string, unit: string, values: Column): Panel<Column> => ({
    ...shared,
    yTitle: withUnit(label, unit),
    yIncludes: [0],
    // The measures leave the warm-up out, and its transients would flatten all that they do cover.
    scaledFromSeconds: run.warmupSeconds,
    stepped: key === 'error' && signal.discrete,
    heightPx: 72,
    lines: [{ key, label, stroke: MEASURE, values }],
  });
  return {
    kind: 'time',
    name,
    title: `${shorten(signal.name, 50)} on controller ${shorten(signal.controller, 20)}`,
    legend: LEGEND,
    xTitle: 'Simulated time (s)',
    seconds: [0, endSeconds],
    columns: 1,
    panels: [
      ...quantities.map(overlay),
      measure('error', 'Error', signal.errorUnit, signal.error),
      measure('age_ms', 'Age', 'ms', signal.ageMs),
    ],
  };
}

/** One panel from each signal's plot, side by side: a scalar's overlay, or the error of anything wider. */
export function overviewPlot(
  signals: readonly { name: string; plot: TimePlot<Column> }[],
  name: string,
): TimePlot<Column> {
  const keyOf = uniqueNames();
  const panels = signals.map(({ name, plot }): Panel<Column> => {
    const [first] = plot.panels;
    const errorAt = plot.panels.length - 2;
    const panel = errorAt === 1 ? first : plot.panels[errorAt];
    const lines = panel.lines.map((line) => ({ ...line, key: keyOf(`${line.key}_${name}`) }));
    return { ...panel, title: shorten(name, 40), heightPx: 112, jumpsSeconds: first.jumpsSeconds, lines };
  });
  const columns = panels.length > 3 ? 2 : 1;
  const rows = Math.ceil(panels.length / columns);
  const hasOverlay = panels.some((panel) => panel.lines.length > 1);
  return {
    ...signals[0].plot,
    name,
    title: hasOverlay ? 'Real and estimated signals' : 'Error of each signal',
    legend: hasOverlay ? LEGEND : [],
    columns,
    // Down the left column and then the right, which keeps names with a common start together.
    panels: panels.map((_, at) => panels[(at % columns) * rows + Math.floor(at / columns)]),
  };
}

/**
 * The path of a position, if the signal holds one. Up is z in robotics and y in most game engines; things move least
 * up and down, so the one of the two that varies less is left out.
 */
export function pathPlot(signal: SignalView, name: string): PathPlot<Column> | undefined {
  const { components, real } = signal;
  const isAxis = (at: number): boolean => components[at] === 'xyz'[at];
  if (signal.type === 'quaternion' || !isAxis(0) || !isAxis(1) || extremesOf(real[0]).length === 0) return undefined;
  const spread = (at: number): number => {
    const [low = 0, high = 0] = extremesOf(real[at]);
    return high - low;
  };
  const depth = isAxis(2) && spread(1) <= spread(2) ? 2 : 1;
  return {
    kind: 'path',
    name,
    title: `Path of ${shorten(signal.name, 40)} from above`,
    legend: LEGEND,
    xTitle: 'x',
    yTitle: 'xyz'[depth],
    timeSeconds: signal.timeSeconds,
    paths: SIDES.map((side) => ({
      key: side,
      label: LABELS[side],
      stroke: STROKES[side],
      x: signal[side][0],
      y: signal[side][depth],
    })),
  };
}
