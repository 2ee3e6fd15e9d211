// A plot is described once, as data. figures/ draws the description for print, browser/ for the screen.
// Its numbers are arrays, or `Column`s where they may be too many for memory.

export type Range = readonly [from: number, until: number];

export interface Stroke {
  color: string;
  widthPx: number;
  dashPx: readonly number[];
}

/** A quantity over time. NaN is a gap. */
export interface Line<Numbers = Float64Array> {
  /** Names the line in the plot's data file: safe there, and unique in the plot. */
  key: string;
  label: string;
  stroke: Stroke;
  values: Numbers;
}

/** A shaded stretch of time. */
export interface Band {
  kind: 'warm-up' | 'fault';
  label: string;
  seconds: Range;
}

/** One pair of axes. Its lines have one value for each entry of `timeSeconds`. */
export interface Panel<Numbers = Float64Array> {
  title?: string;
  /** The quantity and its unit. */
  yTitle: string;
  /** The y axis always includes these values. */
  yIncludes?: readonly number[];
  /** Values before this time may run off the y axis, unless they are all that is in view. */
  scaledFromSeconds?: number;
  /** Names for the values 0, 1, 2, and so on. */
  levels?: readonly string[];
  /** Whether a value holds until the next one. */
  stepped?: boolean;
  heightPx: number;
  timeSeconds: Numbers;
  lines: Line<Numbers>[];
  jumpsSeconds: readonly number[];
  bands: readonly Band[];
}

interface Named {
  /** Of its files, without an extension. */
  name: string;
  title: string;
  /** The lines that the legend explains. */
  legend: readonly { label: string; stroke: Stroke }[];
}

/** Panels that share a time axis, filled in row by row. */
export interface TimePlot<Numbers = Float64Array> extends Named {
  kind: 'time';
  xTitle: string;
  seconds: Range;
  columns: 1 | 2;
  panels: Panel<Numbers>[];
}

export interface Path<Numbers = Float64Array> extends Omit<Line, 'values'> {
  x: Numbers;
  y: Numbers;
}

/** Paths in a plane, with equal scales on both axes. */
export interface PathPlot<Numbers = Float64Array> extends Named {
  kind: 'path';
  xTitle: string;
  yTitle: string;
  timeSeconds: Numbers;
  paths: Path<Numbers>[];
}

export type Plot<Numbers = Float64Array> = TimePlot<Numbers> | PathPlot<Numbers>;
