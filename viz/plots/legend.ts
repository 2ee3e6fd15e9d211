import type { Column } from '../../core/recording/column.ts';
import type { Plot, Stroke } from './plot.ts';
import { BAND_COLORS, INK } from './style.ts';

/** Shapes are SVG paths to fill, from -1 to 1, drawn this wide. */
export const SHAPE_PX = 20;
export const JUMP_SHAPE = 'M-.35,-.3H.35L0,.35Z';
const START_SHAPE = 'M-.35,0A.35,.35 0 1 0 .35,0A.35,.35 0 1 0 -.35,0Z';
const BAND_SHAPE = 'M-1,-.5H1V.5H-1Z';

export interface LegendEntry {
  label: string;
  color: string;
  shape: string;
}

/** The plot's own lines, then whichever marks it shows. */
export function legendOf(plot: Plot<Column>): LegendEntry[] {
  const lines = plot.legend.map(({ label, stroke }) => ({ label, color: stroke.color, shape: lineShape(stroke) }));
  if (plot.kind === 'path') return [...lines, { label: 'Start', color: INK, shape: START_SHAPE }];
  const hasJumps = plot.panels.some((panel) => panel.jumpsSeconds.length > 0);
  const shaded = new Set(plot.panels.flatMap((panel) => panel.bands.map((band) => band.kind)));
  const marks = [
    hasJumps && { label: 'Jump at the source', color: INK, shape: JUMP_SHAPE },
    shaded.has('warm-up') && { label: 'Warm-up', color: BAND_COLORS['warm-up'], shape: BAND_SHAPE },
    shaded.has('fault') && { label: 'Fault', color: BAND_COLORS.fault, shape: BAND_SHAPE },
  ];
  return [...lines, ...marks.filter((mark) => mark !== false)];
}

/** A rectangle for each dash, lengthened as its round caps lengthen it in the plot. */
function lineShape({ widthPx, dashPx }: Stroke): string {
  const pattern = dashPx.length > 0 ? dashPx : [SHAPE_PX, 0];
  const scaled = (px: number): string => ((2 * px) / SHAPE_PX).toFixed(2);
  const [top, bottom] = [scaled(-widthPx / 2), scaled(widthPx / 2)];
  let shape = '';
  for (let at = 0, fromPx = -SHAPE_PX / 2; fromPx < SHAPE_PX / 2; at = (at + 2) % pattern.length) {
    const untilPx = Math.min(fromPx + pattern[at] + widthPx, SHAPE_PX / 2);
    shape += `M${scaled(fromPx)},${top}H${scaled(untilPx)}V${bottom}H${scaled(fromPx)}Z`;
    fromPx += pattern[at] + pattern[at + 1];
  }
  return shape;
}
