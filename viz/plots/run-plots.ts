import { sort, sum } from 'd3-array';
import type { Column } from '../../core/recording/column.ts';
import type { RunView, SignalView } from '../../experiments/run-view.ts';
import { uniqueNames } from '../text.ts';
import { controllerPlot } from './controller-plot.ts';
import { ownershipPlot } from './ownership-plot.ts';
import type { PathPlot, Plot, TimePlot } from './plot.ts';
import { overviewPlot, pathPlot, signalPlot } from './signal-plots.ts';
import { PEERS } from './style.ts';

const MAX_PLOTTED_SIGNALS = 8;

export interface SignalPlots {
  signal: SignalView;
  plot: TimePlot<Column>;
  path: PathPlot<Column> | undefined;
}

export interface RunPlots {
  overview: TimePlot<Column> | undefined;
  signals: SignalPlots[];
  controllers: { plot: TimePlot<Column>; binSeconds: number } | undefined;
  ownership: TimePlot<Column> | undefined;
  all: Plot<Column>[];
}

/** Every plot of a run. Where there are too many signals or controllers, the worst are chosen. */
export function runPlots(run: RunView): RunPlots {
  const nameOf = uniqueNames();
  const rank = new Map(worstSignalsFirst(run).map((name, at) => [name, at]));
  const withReads = run.signals.filter((signal) => signal.timeSeconds.length > 0);
  const signals = atMost(MAX_PLOTTED_SIGNALS, withReads, ({ name }) => rank.get(name) ?? rank.size).map((signal) => ({
    signal,
    plot: signalPlot(run, signal, nameOf(`signal-${signal.name}`)),
    path: pathPlot(signal, nameOf(`path-${signal.name}`)),
  }));
  const named = signals.map(({ signal, plot }) => ({ name: signal.name, plot }));
  const overview = signals.length > 1 ? overviewPlot(named, 'overview') : undefined;

  const withSteps = run.controllers.filter((controller) => controller.timeSeconds.length > 0);
  const shown = withSteps.length > PEERS.length ? sort(withSteps, ({ bytes }) => -sum(bytes)) : withSteps;
  const mostStalled = atMost(PEERS.length, shown, ({ stalledMs }) => -sum(stalledMs));
  const controllers = mostStalled.length > 0 ? controllerPlot(run, mostStalled, 'controllers') : undefined;

  const ownership = ownershipPlot(run);

  const all = [overview, ...signals.flatMap(({ plot, path }) => [plot, path]), ownership, controllers?.plot];
  return { overview, signals, controllers, ownership, all: all.filter((plot) => plot !== undefined) };
}

/** Those named by a violation, then those whose reads all failed, then by falling RMSE. */
export function worstSignalsFirst({ result }: RunView): string[] {
  const blamed = new Set(result.violations.map((violation) => violation.place));
  return sort(
    Object.entries(result.signals),
    ([name]) => (blamed.has(name) ? 0 : 1),
    ([, { rmse, missing }]) => -(rmse ?? (missing > 0 ? Infinity : 0)),
  ).map(([name]) => name);
}

/** All the items in their own order if they fit, or else those of lowest rank. */
function atMost<T>(count: number, items: T[], rank: (item: T) => number): T[] {
  return items.length <= count ? items : sort(items, rank).slice(0, count);
}
