import { columnOf, toArray } from '../../core/recording/column.ts';
import { READ } from '../../core/recording/recording.ts';
import { Table } from '../../core/recording/table.ts';
import { distance, length } from '../../core/signals/geometry.ts';
import type { Field } from '../../core/signals/value-type.ts';
import type { SignalSeries } from '../result.ts';
import type { Reads } from './reads.ts';
import { unitFor } from './statistics.ts';

/** How a signal looks on a screen that is refreshed at each of the reader's step times, taken as host time. */
export interface Display {
  readonly frames: number;
  readonly rmse: number;
  readonly lagUs: number;
  readonly alignedRmse: number;
  /** How fast the aligned error changes from one refresh to the next, a second, as a root mean square. */
  readonly jerkiness: number;
}

/**
 * Columns of a screen, which has a row for each refresh that is judged. A refresh is known by the read at whose time it
 * falls. The age and the source are those of the estimate that it shows, whose numbers follow.
 */
const FRAME = { refresh: 0, timeUs: 1, ageUs: 2, source: 3, value: 4 } as const;

/** The search for the lag uses at most this many frames; the error at the lag found uses all. */
const SEARCH_FRAMES = 2048;
const GRID_STEPS = 24;
const RESOLUTION_US = 10;
/** Extrapolation can lead the truth, though not by much. */
const MOST_LEAD_US = 100_000;
/** Of the run. Any frozen screen is the truth of long ago, and would otherwise pass for pure lag. */
const MOST_LAG_SHARE = 0.25;
/** On the coarse grid the longest shift has to be this much better, since a periodic signal aligns again each period. */
const FAR_HANDICAP = 0.5;
/** Of the grid's spacing: the smaller steps add up to no more than that, so this far is as far as they go. */
const REACH = 0.98;
const GOLDEN = 0.618_033_988_749_895;

export function measureDisplay(reads: Reads, field: Field, warmupUs: number): Display | undefined {
  const screen = screenOf(reads, warmupUs);
  if (screen.length === 0) return undefined;
  const [frame, truth] = [new Float64Array(screen.width), new Float64Array(reads.width)];
  let unit = 1;
  const rmseOver = (frames: Table, shiftUs: number, ceiling = Infinity): number => {
    const mostSum = ceiling * ceiling * frames.length;
    let sum = 0;
    for (let row = 0; row < frames.length; row++) {
      frames.read(row, frame);
      reads.truthAt(frame[FRAME.source], frame[FRAME.timeUs] - shiftUs, truth);
      const error = distance(field.geometry, frame, FRAME.value + field.at, truth, field.at) / unit;
      sum += error * error;
      if (sum > mostSum) return Infinity;
    }
    return Math.sqrt(sum / frames.length);
  };
  unit = unitFor(rmseOver(screen, 0));

  const picked = screen.length <= SEARCH_FRAMES ? screen : sampleOf(screen);
  const agesUs = toArray(columnOf(picked, FRAME.ageUs)).sort();
  const lagUs = bestShift(
    (shiftUs, ceiling) => rmseOver(picked, shiftUs, ceiling),
    agesUs[agesUs.length >> 1],
    agesUs[agesUs.length - 1],
    Math.floor(MOST_LAG_SHARE * screen.get(screen.length - 1, FRAME.timeUs)),
  );
  const [rmse, alignedRmse] = [rmseOver(screen, 0), rmseOver(screen, lagUs)];
  const aligned =
    alignedRmse < rmse ? { lagUs, alignedRmse: alignedRmse * unit } : { lagUs: 0, alignedRmse: rmse * unit };
  const jerkiness = jerkinessOf(reads, field, screen, aligned.lagUs, unit);
  return { frames: screen.length, rmse: rmse * unit, ...aligned, jerkiness };
}

/** Steps of the golden ratio cannot fall in with a periodic signal, as every n-th frame could. */
function sampleOf(screen: Table): Table {
  const sample = new Table(screen.width, undefined, SEARCH_FRAMES);
  const frame = new Float64Array(screen.width);
  for (let i = 0; i < SEARCH_FRAMES; i++)
    sample.add(screen.read(Math.floor(((i * GOLDEN) % 1) * screen.length), frame));
  return sample;
}

/**
 * The motion on the screen that the truth does not have. A delay or a steady offset adds none; a freeze, a stutter and
 * a sudden correction do, and one large step counts for more than the same way in small ones.
 */
function jerkinessOf(reads: Reads, { geometry, at }: Field, screen: Table, lagUs: number, unit: number): number {
  const truth = new Float64Array(reads.width);
  let [frame, previous] = [new Float64Array(screen.width).fill(NaN), new Float64Array(screen.width)];
  let [error, before] = [new Float64Array(geometry.freedom), new Float64Array(geometry.freedom)];
  let [sum, pairs] = [0, 0];
  for (let row = 0; row < screen.length; row++) {
    [frame, previous, error, before] = [previous, frame, before, error];
    screen.read(row, frame);
    reads.truthAt(frame[FRAME.source], frame[FRAME.timeUs] - lagUs, truth);
    geometry.subtract(frame, FRAME.value + at, truth, at, error);
    // Across a gap, or a change of source, there is no motion to compare.
    if (previous[FRAME.refresh] !== frame[FRAME.refresh] - 1 || previous[FRAME.source] !== frame[FRAME.source])
      continue;
    for (let axis = 0; axis < geometry.freedom; axis++) before[axis] -= error[axis];
    const speed = (1e6 * (length(before, geometry.freedom) / unit)) / (frame[FRAME.timeUs] - previous[FRAME.timeUs]);
    sum += speed * speed;
    pairs++;
  }
  return pairs === 0 ? 0 : Math.sqrt(sum / pairs) * unit;
}

/** The series with the estimates and errors of the screen, in place of those of the reads. */
export function displayedSeries(series: SignalSeries, reads: Reads, { geometry, at }: Field): SignalSeries {
  const blank = (): Float64Array => new Float64Array(reads.table.length).fill(NaN);
  const [estimated, error] = [series.estimated.map(blank), blank()];
  const screen = screenOf(reads, 0);
  const [frame, real] = [new Float64Array(screen.width), new Float64Array(reads.width)];
  for (let row = 0; row < screen.length; row++) {
    const refresh = screen.read(row, frame)[FRAME.refresh];
    estimated.forEach((column, i) => (column[refresh] = frame[FRAME.value + at + i]));
    error[refresh] = distance(geometry, frame, FRAME.value + at, reads.read('real', refresh, real), at);
  }
  return { ...series, estimated, error };
}

function screenOf(reads: Reads, warmupUs: number): Table {
  const screen = new Table(FRAME.value + reads.width, reads.pager, reads.table.length);
  const frame = new Float64Array(screen.width);
  const value = frame.subarray(FRAME.value);
  for (let refresh = 0, shown = -1; refresh < reads.table.length; refresh++) {
    const timeUs = reads.timeUs(refresh);
    while (shown < refresh && reads.finishedUs(shown + 1) <= timeUs) shown++;
    const isJudged = shown >= 0 && reads.hasValue(shown) && !Number.isNaN(reads.read('real', shown, value)[0]);
    if (!isJudged || timeUs < warmupUs) continue;
    frame[FRAME.refresh] = refresh;
    frame[FRAME.timeUs] = timeUs;
    frame[FRAME.ageUs] = timeUs - reads.table.get(shown, READ.newestUs);
    frame[FRAME.source] = reads.sourceAt(shown);
    reads.read('estimated', shown, value);
    screen.copy(frame, 0);
  }
  return screen;
}

/**
 * A coarse grid, then ever smaller steps. Among equals the first tried wins: no shift, then the usual age. `errorAt` may
 * give up once it is sure to pass the ceiling.
 */
function bestShift(
  errorAt: (shiftUs: number, ceiling?: number) => number,
  usualAgeUs: number,
  oldestAgeUs: number,
  mostUs: number,
): number {
  let best = { shiftUs: 0, error: errorAt(0) };
  const rounding = best.error * 1e-9;
  const handicapped = (shiftUs: number, error: number): number =>
    error * (1 + (FAR_HANDICAP * Math.abs(shiftUs)) / mostUs);
  const consider = (shiftUs: number): number => {
    const error = errorAt(shiftUs);
    if (shiftUs <= mostUs && error < best.error - rounding) best = { shiftUs, error };
    return error * error;
  };
  if (best.error === 0 || mostUs === 0) return 0;
  const fromUs = -Math.min(oldestAgeUs, MOST_LEAD_US);
  const untilUs = Math.min(1.25 * oldestAgeUs, mostUs);
  const spacingUs = (untilUs - fromUs) / GRID_STEPS;
  const grid = Array.from({ length: GRID_STEPS + 1 }, (_, i) => Math.round(fromUs + i * spacingUs));
  for (const shiftUs of [Math.min(usualAgeUs, mostUs), ...grid]) {
    const toBeat = handicapped(best.shiftUs, best.error) - rounding;
    const error = errorAt(shiftUs, toBeat);
    if (handicapped(shiftUs, error) < toBeat) best = { shiftUs, error };
  }
  const refine = (): void => {
    for (let stepUs = Math.round(spacingUs / 2); stepUs >= RESOLUTION_US && best.error > rounding;) {
      const { shiftUs, error } = best;
      const [left, middle, right] = [consider(shiftUs - stepUs), error * error, consider(shiftUs + stepUs)];
      // For smooth motion the squared error is nearly a parabola. Where one foretells its own lowest point, it is trusted.
      const [slope, bend] = [(right - left) / 2, (left + right) / 2 - middle];
      const lowest = -slope / (2 * bend);
      const isParabola =
        bend > 0 &&
        Math.abs(lowest) <= 1 &&
        Math.abs(consider(Math.round(shiftUs + lowest * stepUs)) - (middle + (slope * lowest) / 2)) < 0.01 * bend;
      stepUs = Math.floor(stepUs / (isParabola ? 8 : 2));
    }
  };
  const chosenUs = best.shiftUs;
  refine();
  // The handicap is for choosing between dips. If it has stopped on a long slope, the foot is out of the steps' reach.
  if (Math.abs(best.shiftUs - chosenUs) > REACH * spacingUs) {
    const strideUs = Math.sign(best.shiftUs - chosenUs) * spacingUs;
    for (let before; before !== best;) {
      before = best;
      consider(Math.round(Math.max(fromUs, Math.min(best.shiftUs + strideUs, untilUs))));
    }
    refine();
  }
  return best.shiftUs + 0;
}
