// The parts that a figure's specification is put together from.
import type { Column } from '../../core/recording/column.ts';
import type { Ticks } from '../plots/axis.ts';
import { JUMP_SHAPE, legendOf, SHAPE_PX } from '../plots/legend.ts';
import type { Line, Panel, Plot, Range, Stroke } from '../plots/plot.ts';
import { BAND_COLORS, INK } from '../plots/style.ts';

/** Vega-Lite does not export the types of a specification's parts. The tests compile every kind of plot instead. */
export type Part = Record<string, unknown>;

export function position(field: string, domain: Range, { values, labels }: Ticks, axis: Part): Part {
  return {
    field,
    type: 'quantitative',
    scale: { domain, nice: false, zero: false, clamp: true },
    axis: { ...axis, values, labelExpr: lookUp(values, labels) },
  };
}

/** An expression for the result that goes with the tick or legend entry being drawn. */
function lookUp(inputs: readonly number[], results: readonly string[]): string {
  // Vega's parser takes the strings "if" and "toString" for names. It does not with a space after them.
  const padded = results.map((text) => (text === 'if' || text in Object.prototype ? `${text} ` : text));
  return `${JSON.stringify(padded)}[indexof(${JSON.stringify(inputs)}, datum.value)]`;
}

export function strokes(lines: readonly Omit<Line, 'values'>[]): Part {
  const channel = (pick: (stroke: Stroke) => unknown): Part => ({
    field: 'series',
    type: 'ordinal',
    scale: { type: 'ordinal', domain: lines.map(({ key }) => key), range: lines.map(({ stroke }) => pick(stroke)) },
    legend: null,
  });
  const isDashed = lines.some(({ stroke }) => stroke.dashPx.length > 0);
  return {
    color: channel(({ color }) => color),
    strokeWidth: channel(({ widthPx }) => widthPx),
    ...(isDashed && { strokeDash: channel(({ dashPx }) => dashPx) }),
  };
}

/** A layer with no data of its own, so that lines, marks and bands can share one legend. */
export function legend(plot: Plot<Column>): Part[] {
  const entries = legendOf(plot);
  if (entries.length === 0) return [];
  const domain = entries.map((_, at) => at);
  const labelExpr = lookUp(
    domain,
    entries.map(({ label }) => label),
  );
  const fill = {
    expr: lookUp(
      domain,
      entries.map(({ color }) => color),
    ),
  };
  const shape = {
    field: 'entry',
    scale: { domain, range: entries.map((entry) => entry.shape) },
    legend: { labelExpr, symbolSize: SHAPE_PX ** 2, symbolStrokeWidth: 0 },
  };
  return [{ data: { values: [] }, mark: { type: 'point', fill, opacity: 1 }, encoding: { shape } }];
}

export function bands(panel: Panel<Column>): Part[] {
  if (panel.bands.length === 0) return [];
  const values = panel.bands.map(({ kind, seconds }) => ({
    time_s: seconds[0],
    until_s: seconds[1],
    shade: BAND_COLORS[kind],
  }));
  const x = { field: 'time_s', type: 'quantitative' };
  const encoding = { x, x2: { field: 'until_s' }, fill: { field: 'shade', scale: null } };
  return [{ data: { values }, mark: 'rect', encoding }];
}

export function jumps({ jumpsSeconds }: Panel<Column>, [from, until]: Range, widthPx: number): Part[] {
  if (jumpsSeconds.length === 0) return [];
  const byPixel = new Map(jumpsSeconds.map((time_s) => [Math.round((time_s / (until - from)) * widthPx), { time_s }]));
  return [
    {
      data: { values: [...byPixel.values()] },
      mark: { type: 'point', shape: JUMP_SHAPE, filled: true, color: INK, opacity: 1, size: SHAPE_PX ** 2, y: -2 },
      encoding: { x: { field: 'time_s', type: 'quantitative' } },
    },
  ];
}
