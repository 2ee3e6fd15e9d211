import type { Column } from '../../core/recording/column.ts';
import { assetPath } from '../assets.ts';
import type { Plot } from '../plots/plot.ts';
import { plotData, toCsv } from './data.ts';
import { toSvg, type Drawing } from './layout-thread.ts';
import { vegaLiteSpec } from './spec.ts';

/** About 200 dots an inch across a page, and twice that across a column. */
const PNG_ZOOM = 2;

/** A plot's files, by extension. */
export type Figure = Record<'svg' | 'csv' | 'vl.json', string> & Record<'png', Uint8Array>;

export async function drawFigures(plots: readonly Plot<Column>[]): Promise<Map<Plot<Column>, Figure>> {
  const figures = plots.map(async (plot): Promise<[Plot<Column>, Figure]> => {
    const data = plotData(plot);
    return [plot, await drawFigure({ spec: vegaLiteSpec(plot, data), rows: data.rows }, toCsv(data))];
  });
  return new Map(await Promise.all(figures));
}

/** Ask for all of a page's figures at once: each is then painted while the next is laid out. */
export async function drawFigure(drawing: Drawing, csv: string): Promise<Figure> {
  // resvg is a native library, which loads while the first figure is laid out.
  const [svg] = await Promise.all([toSvg(drawing), import('@resvg/resvg-js')]);
  return { svg, png: await toPng(svg), csv, 'vl.json': `${JSON.stringify(drawing.spec, null, 2)}\n` };
}

async function toPng(svg: string): Promise<Uint8Array> {
  const { renderAsync } = await import('@resvg/resvg-js');
  // The system's fonts are slow to scan, and would make the picture depend on the machine.
  const font = { loadSystemFonts: false, fontFiles: [assetPath('regular.ttf'), assetPath('bold.ttf')] };
  return (await renderAsync(svg, { font, fitTo: { mode: 'zoom', value: PNG_ZOOM }, logLevel: 'off' })).asPng();
}
