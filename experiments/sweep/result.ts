import type { Interval } from '../measure/statistics.ts';
import type { RunResult, SignalMeasures, Traffic, Violation } from '../result.ts';
import type { Overrides } from '../scenario/overrides.ts';

/** One varied key. */
export interface Axis {
  path: string;
  values: readonly unknown[];
}

/** What is measured of one run: its signal's errors, and the whole world's costs. */
interface RowMeasures extends SignalMeasures, Traffic {
  stalls: number;
  stalledMs: number;
  /** In a second of simulated time. */
  bytesPerSecond: number;
  steps: number;
}

export type RowMeasure = keyof RowMeasures;

/** One run. A measure is null where the run has none. */
export type SweepRow = {
  /** All that differs from the scenario as written, in the order in which it applies. With `seed`, it repeats the run. */
  set: Overrides;
  seed: number;
  /** `error`: the run never returned or ended its thread, so nothing was measured. */
  status: RunResult['status'] | 'error';
  fingerprint: string | null;
  /** The signal or wildcard that the measures are of. */
  signal: string | null;
  /** Up to seven others. */
  otherSignals: Record<string, SignalMeasures>;
  /** The mean of each measure that the models recorded themselves. */
  ownMeasures: Record<string, number>;
  /** The first five. */
  violations: Violation[];
  warnings: string[];
} & Record<RowMeasure, number | null>;

/** One point of the grid, over all its seeds. */
export interface SweepCell {
  /** One for each axis. */
  values: readonly unknown[];
  runs: number;
  /** Runs that did not finish, or broke a guarantee or an expectation. */
  failures: number;
  /** Over the runs that finished. A measure that none of them has is absent. */
  measures: Partial<Record<RowMeasure, Interval>>;
  /** The same for those that the models recorded themselves. */
  ownMeasures: Record<string, Interval>;
}

/** The contents of a sweep's `result.json`. */
export interface SweepResult {
  format: 1;
  /** Of mirrorlab. */
  version: string;
  name: string;
  /** `failed`: every row is there, and at least one is a failure. */
  status: 'passed' | 'failed' | 'interrupted';
  axes: Axis[];
  seeds: number[];
  /** In grid order: the first axis changes slowest, and the seed fastest. An interrupted sweep lacks some. */
  rows: SweepRow[];
  /** In the same order. */
  cells: SweepCell[];
  /** Those that hold for every run. */
  warnings: string[];
  /** As written, with the changes that apply before the varied keys. */
  scenario: Record<string, unknown>;
  inputs: { path: string; sha256: string }[];
  /** The only part that may differ between two sweeps of one grid. */
  timing: { wallSeconds: number; resumedRows: number };
}
