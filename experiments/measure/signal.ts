import type { World } from '../../core/control/world.ts';
import { sortedByName, splitSignal } from '../../core/names.ts';
import { columnOf, numberAt, type Column } from '../../core/recording/column.ts';
import type { Pager } from '../../core/recording/pager.ts';
import { READ } from '../../core/recording/recording.ts';
import { Table } from '../../core/recording/table.ts';
import { INITIAL_SEGMENT } from '../../core/signals/history.ts';
import type { Outcome } from '../../transport/outcome.ts';
import type { SignalMeasures, SignalSeries } from '../result.ts';
import { signalInMemory, type SignalView } from '../run-view.ts';
import { displayedSeries, measureDisplay, type Display } from './display.ts';
import { Reads } from './reads.ts';
import { seriesOf } from './series.ts';
import { sorted } from './sorted.ts';
import { unitFor } from './statistics.ts';
import { truthsOf } from './truth.ts';
import { Whereabouts } from './whereabouts.ts';

/** A signal with what its measures are made of, so that several can be pooled. */
export interface MeasuredSignal {
  readonly series: SignalView;
  /** The watched input. A struct gives several signals for one input, as its fields have different units. */
  readonly input: string;
  /** The first read after the warm-up. */
  readonly firstRow: number;
  readonly discontinuities: number;
  readonly display: Display | undefined;
  /** The series as a screen would show it, which a stall freezes. */
  onScreen(): SignalSeries;
}

export function measureSignals(
  world: World,
  { recording, sites }: Outcome,
  warmupUs: number,
  isPaced: boolean,
): MeasuredSignal[] {
  const truths = truthsOf(
    world,
    recording,
    sites.map(({ nextUs }) => nextUs),
  );
  const whereabouts = new Whereabouts(world, recording);
  return sortedByName(recording.all('reads'), ([input]) => input).flatMap(([input, table]) => {
    const [object, port] = splitSignal(input);
    const stays = whereabouts.staysOf(object).map(({ owner, untilUs }) => {
      const { name } = world.settings.controllers[owner];
      return { name, steps: recording.all('steps').get(name), untilUs };
    });
    const controller = [...new Set(stays.map(({ name }) => name))].join(', ');
    const declared = world.byName.get(object)?.inputs.find(({ name }) => name === port)?.type;
    const reads = new Reads(input, table, stays, recording, truths, declared);
    const firstRow = table.rowsUpTo(READ.timeUs, warmupUs - 1);
    const discontinuities = jumpsSeen(reads, firstRow);
    return reads.fields.map((field, i) => {
      const series = seriesOf(i === 0 ? input : `${input}.${field.name}`, controller, reads, field);
      const display = isPaced ? measureDisplay(reads, field, warmupUs) : undefined;
      const onScreen = (): SignalSeries => displayedSeries(signalInMemory(series), reads, field);
      return { series, input, firstRow, discontinuities, display, onScreen };
    });
  });
}

function jumpsSeen(reads: Reads, firstRow: number): number {
  const { table } = reads;
  let jumps = 0;
  for (let row = Math.max(1, firstRow); row < table.length; row++) {
    const before = table.get(row - 1, READ.segment);
    if (before !== INITIAL_SEGMENT && reads.sourceAt(row) === reads.sourceAt(row - 1))
      jumps += Math.max(0, table.get(row, READ.segment) - before);
  }
  return jumps;
}

/** The measures of one signal, or of the reads of several taken together. */
export function measuresOf(signals: readonly MeasuredSignal[], pager?: Pager): SignalMeasures {
  const errors = sortedErrors(signals, pager);
  let [samples, maxAgeMs] = [0, -Infinity];
  for (const signal of signals) {
    forEachCounted(signal, 'ageMs', (ageMs) => {
      samples++;
      maxAgeMs = Math.max(maxAgeMs, ageMs);
    });
  }
  const reads = sum(signals, ({ series, firstRow }) => series.kinds.length - firstRow);
  const displays = signals.flatMap(({ display }) => display ?? []);
  const frames = sum(displays, (display) => display.frames);
  const overFrames = (figure: (display: Display) => number): number =>
    sum(displays, (display) => figure(display) * (display.frames / frames));
  const rootMeanSquare = (key: 'rmse' | 'alignedRmse' | 'jerkiness'): number | null => {
    const unit = unitFor(sum(displays, (display) => display[key]));
    return frames === 0 ? null : Math.sqrt(overFrames((display) => square(display[key] / unit))) * unit;
  };
  const errorUnit = unitFor(errors.at(-1) ?? 0);
  // Summed in order of time, as the display's is, so that the two are equal to the last bit when nothing stalls.
  const squares = sum(signals, (signal) => {
    let total = 0;
    forEachCounted(signal, 'error', (error) => (total += square(error / errorUnit)));
    return total;
  });
  return {
    samples,
    missing: reads - samples,
    rmse: errors.length === 0 ? null : Math.sqrt(squares / errors.length) * errorUnit,
    p99Error: errors.at(Math.ceil(0.99 * errors.length) - 1) ?? null,
    maxError: errors.at(-1) ?? null,
    displayRmse: rootMeanSquare('rmse'),
    lagMs: frames === 0 ? null : overFrames(({ lagUs }) => lagUs) / 1e3,
    alignedRmse: rootMeanSquare('alignedRmse'),
    jerkiness: rootMeanSquare('jerkiness'),
    maxAgeMs: samples === 0 ? null : maxAgeMs,
    discontinuities: sum(signals, ({ discontinuities }) => discontinuities),
  };
}

const square = (value: number): number => value * value;

function sum<T>(items: Iterable<T>, figure: (item: T) => number): number {
  let total = 0;
  for (const item of items) total += figure(item);
  return total;
}

/** Visits the reads after the warm-up that have such a figure. */
function forEachCounted(
  { series, firstRow }: MeasuredSignal,
  key: 'error' | 'ageMs',
  visit: (figure: number) => void,
): void {
  const figures = series[key];
  for (let row = firstRow; row < figures.length; row++) {
    const figure = numberAt(figures, row);
    if (!Number.isNaN(figure)) visit(figure);
  }
}

function sortedErrors(signals: readonly MeasuredSignal[], pager: Pager | undefined): Column {
  const errors = new Table(1, pager);
  for (const signal of signals) forEachCounted(signal, 'error', (error) => errors.add([error]));
  return sorted(columnOf(errors, 0), pager);
}
