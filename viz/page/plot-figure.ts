import type { Column } from '../../core/recording/column.ts';
import { legendOf, SHAPE_PX } from '../plots/legend.ts';
import type { Plot } from '../plots/plot.ts';
import { html, Markup, type Content } from './html.ts';

const FILES = { svg: 'SVG', png: 'PNG', csv: 'Data', 'vl.json': 'Vega-Lite' };

/** A plot's place in a page. The script draws into it; where scripts do not run, `svg` shows instead. */
export function plotFigure(plot: Plot<Column>, svg: string, caption: Content): Markup {
  const legend = legendOf(plot).map(
    ({ label, color, shape }) =>
      html`<li>
        <svg width="${SHAPE_PX}" viewBox="-1 -1.05 2 2" aria-hidden="true"><path d="${shape}" fill="${color}" /></svg
        >${label}
      </li>`,
  );
  const links = Object.entries(FILES).map(
    ([extension, label]) => html`<a href="plots/${plot.name}.${extension}">${label}</a>`,
  );
  return html`<figure id="plot-${plot.name}">
    <header>
      <h3>${plot.title}</h3>
      <span class="files">${links}</span>
    </header>
    <ul class="legend">
      ${legend}
    </ul>
    <div class="drawing" data-plot="${plot.name}"></div>
    <noscript>${new Markup(svg)}</noscript>
    <figcaption>${caption}</figcaption>
  </figure>`;
}
