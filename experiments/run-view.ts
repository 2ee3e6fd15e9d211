// A run whose long parts are read from its recording as they are needed. A `Run`, with its arrays, fits these types too.
import type { ReadKind } from '../core/index.ts';
import { toArray, type Column } from '../core/recording/column.ts';
import type { Pager } from '../core/recording/pager.ts';
import type { ControllerSeries, Note, Run, SignalSeries } from './result.ts';

type WithColumns<Series> = {
  [Key in keyof Series]: Series[Key] extends Float64Array
    ? Column
    : Series[Key] extends Float64Array[]
      ? Column[]
      : Series[Key];
};

export interface SignalView extends WithColumns<Omit<SignalSeries, 'kinds' | 'texts'>> {
  kinds: Column<ReadKind>;
  texts?: { real: Column<string>; estimated: Column<string> };
}

export type ControllerView = WithColumns<ControllerSeries>;

export interface RunView extends Omit<Run, 'signals' | 'controllers' | 'notes'> {
  signals: SignalView[];
  controllers: ControllerView[];
  notes: Iterable<Note>;
  /** That of the recording, for whatever else is as long. */
  pager?: Pager;
}

export const signalInMemory = ({ texts, ...signal }: SignalView): SignalSeries => ({
  ...signal,
  timeSeconds: toArray(signal.timeSeconds),
  kinds: [...signal.kinds],
  ageMs: toArray(signal.ageMs),
  real: signal.real.map(toArray),
  estimated: signal.estimated.map(toArray),
  ...(texts && { texts: { real: [...texts.real], estimated: [...texts.estimated] } }),
  error: toArray(signal.error),
});

const controllerInMemory = (controller: ControllerView): ControllerSeries => ({
  ...controller,
  timeSeconds: toArray(controller.timeSeconds),
  startSeconds: toArray(controller.startSeconds),
  stalledMs: toArray(controller.stalledMs),
  bytes: toArray(controller.bytes),
  packets: toArray(controller.packets),
  lost: toArray(controller.lost),
});

export function runInMemory(view: RunView): Run {
  const signals = view.signals.map(signalInMemory);
  const controllers = view.controllers.map(controllerInMemory);
  return { ...withoutSeries(view), signals, controllers, notes: [...view.notes] };
}

/** Leaves out all that has a row for each read, step or note. */
export function withoutSeries({
  result,
  owners,
  files,
  settings,
  durationSeconds,
  warmupSeconds,
  faults,
}: RunView): Run {
  return {
    result,
    signals: [],
    controllers: [],
    owners,
    notes: [],
    files,
    settings,
    durationSeconds,
    warmupSeconds,
    faults,
  };
}
