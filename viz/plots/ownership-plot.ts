import { sort } from 'd3-array';
import type { RunView } from '../../experiments/run-view.ts';
import { shorten, uniqueNames } from '../text.ts';
import { simulatedClock } from './clocks.ts';
import type { Panel, TimePlot } from './plot.ts';
import { PEERS } from './style.ts';

const MOST_OBJECTS = 6;

/** A panel for each of the objects that moved most, with its owner over time. A gap is a hand-over in transit. */
export function ownershipPlot(run: RunView): TimePlot | undefined {
  const shown = sort(run.owners, ({ stays }) => -stays.length).slice(0, MOST_OBJECTS);
  if (shown.length === 0) return undefined;
  const { endSeconds, bands } = simulatedClock(run, shown[0].stays[0].controller);
  const keyOf = uniqueNames();
  const panels = shown.map(({ object, stays }): Panel => {
    const levels = Object.keys(run.result.controllers).filter((name) =>
      stays.some(({ controller }) => controller === name),
    );
    const points = stays.flatMap(({ controller, fromSeconds, untilSeconds }) => {
      const [level, until] = [levels.indexOf(controller), Math.min(untilSeconds, endSeconds)];
      // The gap starts just after the end, so that the line reaches it.
      return [[fromSeconds, level], [until, level], ...(until < endSeconds ? [[until + 1e-7, NaN]] : [])];
    });
    const stroke = { ...PEERS[0], widthPx: 5 };
    return {
      title: shorten(object, 60),
      yTitle: 'Owner',
      levels: levels.map((name) => shorten(name, 12)),
      heightPx: Math.max(56, 20 * levels.length),
      timeSeconds: Float64Array.from(points, ([time]) => time),
      lines: [
        {
          key: keyOf(`owner_${object}`),
          label: 'owner',
          stroke,
          values: Float64Array.from(points, ([, level]) => level),
        },
      ],
      jumpsSeconds: [],
      bands,
    };
  });
  const [name, title, xTitle] = ['ownership', 'Who owned what, when', 'Simulated time (s)'];
  return { kind: 'time', name, title, legend: [], xTitle, seconds: [0, endSeconds], columns: 1, panels };
}
