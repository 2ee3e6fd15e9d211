import { max, some } from 'd3-array';
import type { ControllerView, RunView } from '../../experiments/run-view.ts';
import { shorten, uniqueNames } from '../text.ts';
import { Bins } from './bins.ts';
import { hostClock } from './clocks.ts';
import type { Panel, TimePlot } from './plot.ts';
import { PEERS } from './style.ts';

/** Stalls, traffic, loss and drift over host time, for up to as many controllers as there are strokes in `PEERS`. */
export function controllerPlot(
  run: RunView,
  controllers: readonly ControllerView[],
  name: string,
): { plot: TimePlot; binSeconds: number } {
  const { endSeconds, bands } = hostClock(run);
  const bins = new Bins(endSeconds, max(controllers, (controller) => controller.startSeconds.length) ?? 0);
  const legend = controllers.map((controller, at) => ({ label: shorten(controller.name, 14), stroke: PEERS[at] }));
  const isCutShort = run.result.status !== 'finished';
  const keyOf = uniqueNames();
  const panel = (key: string, yTitle: string, measure: (controller: ControllerView) => Float64Array): Panel => ({
    yTitle,
    yIncludes: [0],
    stepped: true,
    heightPx: 88,
    timeSeconds: bins.edgesSeconds,
    jumpsSeconds: [],
    bands,
    lines: controllers.map((controller, at) => ({
      ...legend[at],
      key: keyOf(`${key}_${controller.name}`),
      // After its last step, a blocked controller is not at 0% stalled: nothing was measured.
      values: isCutShort ? bins.endWith(controller, measure(controller)) : measure(controller),
    })),
  });
  const panels = [
    { ...panel('stalled_percent', 'Stalled (%)', (each) => bins.stalledPercent(each)), yIncludes: [0, 100] },
    panel('sent_kB_per_s', 'Sent (kB/s)', (each) => bins.rates(each, each.bytes, 1e-3)),
  ];
  if (controllers.some(({ lost }) => some(lost, Boolean))) {
    panels.push(panel('lost_per_s', 'Lost (packets/s)', (each) => bins.rates(each, each.lost, 1)));
  }
  const behind = panel('behind_s', 'Behind the clock (s)', (each) => bins.secondsBehind(each));
  if (behind.lines.some(({ values }) => values.some((seconds) => seconds > bins.widthSeconds))) {
    panels.push({ ...behind, stepped: false });
  }
  const title = 'Stalls and traffic of each controller';
  return {
    plot: { kind: 'time', name, title, legend, xTitle: 'Host time (s)', seconds: [0, endSeconds], columns: 1, panels },
    binSeconds: bins.widthSeconds,
  };
}
