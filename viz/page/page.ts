import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import type { Column } from '../../core/recording/column.ts';
import { assetPath } from '../assets.ts';
import { drawFigures } from '../figures/figure.ts';
import { focusOn } from '../plots/axis.ts';
import type { Plot } from '../plots/plot.ts';
import { ESTIMATED, REAL } from '../plots/style.ts';
import { html, Markup, type Content } from './html.ts';
import { pack, type PackedPageData } from './page-data.ts';
import { note, type Section } from './parts.ts';
import { plotFigure } from './plot-figure.ts';

/** A page comes in pieces, which can be read once. */
export type ReportFiles = Map<string, string | Uint8Array | Iterable<string>>;

/** Puts one of the page's plots into a section. */
export type ShowPlot = (plot: Plot<Column>, caption: Content) => Markup;

export interface Page {
  title: string;
  status: { label: string; isFine: boolean };
  /** A line under the title. */
  summary: string;
  plots: readonly Plot<Column>[];
  sections: (show: ShowPlot) => (Section | undefined)[];
  /** Opens the page zoomed on this moment. */
  focusSeconds?: number;
}

/** `report.html`, which needs no other file, and the files of each plot. */
export async function renderPage(page: Page): Promise<ReportFiles> {
  const [script, styles, figures] = await Promise.all([
    readFile(assetPath('page.js'), 'utf8'),
    readFile(assetPath('page.css'), 'utf8'),
    drawFigures(page.plots),
  ]);
  const sections = page.sections((plot, caption) => plotFigure(plot, figures.get(plot)?.svg ?? '', caption));
  const content = body(
    page,
    sections.filter((section) => section !== undefined),
  );
  const files: ReportFiles = new Map([['report.html', wholePage(page, content, script, styles)]]);
  for (const [{ name }, figure] of figures) {
    for (const [extension, file] of Object.entries(figure)) files.set(`plots/${name}.${extension}`, file);
  }
  return files;
}

/** In pieces, since a long run's numbers would take more memory as one text than all the rest. */
function wholePage(
  { title, plots, focusSeconds }: Page,
  content: Markup,
  script: string,
  styles: string,
): Iterable<string> {
  const { isThinned, ...packed } = pack({
    plots,
    focus: focusSeconds === undefined ? undefined : focusOn(focusSeconds),
  });
  const scriptHash = createHash('sha256').update(script).digest('base64');
  // The browser then refuses any request, and any script but this one.
  const policy = `default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-${scriptHash}'`;
  const { source } = html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta http-equiv="Content-Security-Policy" content="${policy}" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>${title} · mirrorlab</title>
        ${new Markup(`<style>${styles}</style>`)}
      </head>
      <body>
        ${content} ${isThinned && note(THINNED)}
      </body>
    </html>`;
  const end = source.lastIndexOf('</body>');
  return (function* () {
    yield `${source.slice(0, end)}<script type="application/json" id="page-data">`;
    yield* jsonOf(packed);
    yield `</script>\n<script>${script}</script>\n${source.slice(end)}`;
  })();
}

function* jsonOf({ columns, json }: PackedPageData<Iterable<string>>): Generator<string> {
  yield '{"columns":[';
  for (const [i, base64] of columns.entries()) {
    yield i === 0 ? '"' : ',"';
    yield* base64;
    yield '"';
  }
  yield `],"json":${JSON.stringify(json).replaceAll('<', '\\u003c')}}`;
}

function body({ title, status, summary, plots }: Page, sections: readonly Section[]): Markup {
  const section = ({ id, title, body }: Section): Markup =>
    html`<section id="${id}">
      <h2>${title}</h2>
      ${body}
    </section>`;
  return html`<header class="masthead">
      <p class="brand">${LOGO} mirrorlab</p>
      <h1>${title} <span class="status ${status.isFine ? 'fine' : 'bad'}">${status.label}</span></h1>
      <p>${summary}</p>
    </header>
    <nav>
      <span class="contents">${sections.map(({ id, title }) => html`<a href="#${id}">${title}</a>`)}</span>
      ${plots.length > 0 && ZOOM_CONTROLS}
    </nav>
    <main>${sections.map(section)}</main>`;
}

const THINNED =
  'This run is too long for the page to hold every read. Its plots keep each peak and gap, and its measures cover every read.';

const LOGO = html`<svg width="26" height="16" fill="none" stroke-linecap="round" aria-hidden="true">
  <path d="M2,8Q7,-3 12,8T22,8" stroke="${REAL.color}" stroke-width="3" />
  <path d="M5,8Q10,-3 15,8T25,8" stroke="${ESTIMATED.color}" stroke-width="1.3" />
</svg>`;

const ZOOM_CONTROLS = html`<span class="zoom" role="group" aria-label="Zoom">
  <output id="zoom-range"></output>
  <button id="zoom-earlier" aria-label="Earlier">←</button>
  <button id="zoom-later" aria-label="Later">→</button>
  <button id="zoom-out" aria-label="Zoom out">−</button>
  <button id="zoom-in" aria-label="Zoom in">+</button>
  <button id="zoom-reset">Reset</button>
</span>`;
