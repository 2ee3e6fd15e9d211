// The two time axes of a run: where each ends, and what is shaded on it.
import { max } from 'd3-array';
import { numberAt, rowsBelow } from '../../core/recording/column.ts';
import type { RunView } from '../../experiments/run-view.ts';
import { shorten } from '../text.ts';
import type { Band } from './plot.ts';

/** An axis runs on past the point where a run was cut short, to show that it was. */
const CUT_SHORT_SCALE = 1.2;

export interface Clock {
  endSeconds: number;
  bands: Band[];
}

export function hostClock(run: RunView): Clock {
  // The last step is given as long as the others had.
  const ends = run.controllers.map(({ startSeconds: { length }, startSeconds }) =>
    length > 1 ? (numberAt(startSeconds, -1) * length) / (length - 1) : 0,
  );
  const scale = run.result.status === 'finished' ? 1 : CUT_SHORT_SCALE;
  return clock(Number((scale * (max(ends) ?? 0)).toPrecision(9)) || run.durationSeconds, faultBands(run));
}

/** Faults are in host time. Here one covers the steps that the controller started during it, or the one it held up. */
export function simulatedClock(run: RunView, controller: string): Clock {
  const { timeSeconds = [], startSeconds = [] } = run.controllers.find(({ name }) => name === controller) ?? {};
  const faults = faultBands(run).map((band): Band => {
    const [first, end] = band.seconds.map((seconds) => rowsBelow(startSeconds, seconds));
    return {
      ...band,
      seconds: [timeSeconds.at(first) ?? Infinity, timeSeconds.at(Math.max(end, first + 1)) ?? Infinity],
    };
  });
  const reachedSeconds = max(run.controllers, (each) => each.timeSeconds.at(-1)) || Infinity;
  const endSeconds = run.result.status === 'finished' ? Infinity : CUT_SHORT_SCALE * reachedSeconds;
  const warmup: Band = { kind: 'warm-up', label: 'warm-up', seconds: [0, run.warmupSeconds] };
  return clock(Math.min(endSeconds, run.durationSeconds), [warmup, ...faults]);
}

function faultBands({ faults }: RunView): Band[] {
  return faults.map(({ label, fromSeconds, untilSeconds }) => ({
    kind: 'fault',
    label: shorten(label, 60),
    seconds: [fromSeconds, untilSeconds],
  }));
}

function clock(endSeconds: number, bands: Band[]): Clock {
  const cut = bands.map((band): Band => ({
    ...band,
    seconds: [band.seconds[0], Math.min(band.seconds[1], endSeconds)],
  }));
  return { endSeconds, bands: cut.filter(({ seconds }) => seconds[1] > seconds[0]) };
}
