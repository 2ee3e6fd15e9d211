import { labelOf } from '../../experiments/sweep/axes.ts';
import type { SweepCell, SweepResult, SweepRow } from '../../experiments/sweep/result.ts';
import { isFailure } from '../../experiments/sweep/rows.ts';
import type { Figure } from '../figures/figure.ts';
import { html, Markup, type Content } from '../page/html.ts';
import { renderPage, type ReportFiles } from '../page/page.ts';
import { facts, note, table, type Column, type Section } from '../page/parts.ts';
import { countOf } from '../text.ts';
import type { Chart } from './chart.ts';
import { drawChart } from './draw.ts';
import { heatMap } from './heat-map.ts';
import { layoutOf } from './layout.ts';
import { linePlot } from './line-plot.ts';
import { intervalText, plotted, tabulated, type QuantityName } from './quantities.ts';
import { failureText, readingNotes, runText, sizeText } from './summary.ts';

const FILES = { svg: 'SVG', png: 'PNG', csv: 'Data', 'vl.json': 'Vega-Lite' };

export interface SweepReportOptions {
  /** Default: those of error, lag, stalls and traffic that change over the grid. */
  measures?: readonly QuantityName[];
  /** The command that repeats the sweep. */
  command: string;
  /** The command that repeats one run. */
  commandFor(row: SweepRow): string;
}

/** The files of a sweep's report, by relative path: `report.html` and `plots/`. Writes nothing. */
export async function renderSweepReport(result: SweepResult, options: SweepReportOptions): Promise<ReportFiles> {
  const { lines, maps } = chartsOf(result, options.measures);
  const figures = new Map(
    await Promise.all([...lines, ...maps].map(async (chart) => [chart, await drawChart(chart)] as const)),
  );
  const gallery = (id: string, title: string, charts: Chart[]): Section | undefined => {
    const body = charts.map((chart) => figureOf(chart, figures.get(chart)));
    return charts.length > 0 ? { id, title, body } : undefined;
  };
  const failures = result.rows.filter(isFailure);
  const files = await renderPage({
    title: result.name,
    status: {
      label: result.status === 'failed' ? `${countOf(failures.length, 'run')} failed` : result.status,
      isFine: result.status === 'passed',
    },
    summary: `A sweep of ${sizeText(result)}`,
    plots: [],
    sections: () => [
      problemsSection(result, failures, options),
      pointsSection(result, options),
      gallery('lines', 'Line plots', lines),
      gallery('maps', 'Heat maps', maps),
      setupSection(result, options),
    ],
  });
  for (const [{ name }, figure] of figures) {
    Object.entries(figure).forEach(([extension, content]) => files.set(`plots/${name}.${extension}`, content));
  }
  return files;
}

function chartsOf(result: SweepResult, measures?: readonly QuantityName[]): { lines: Chart[]; maps: Chart[] } {
  const layout = layoutOf(result);
  if (!layout) return { lines: [], maps: [] };
  const { second } = layout;
  const quantities = plotted(result, measures);
  return {
    lines: quantities.map((quantity) => linePlot(layout, quantity, result.seeds.length)),
    maps: second ? quantities.map((quantity) => heatMap(layout, second, quantity, result.seeds.length)) : [],
  };
}

/** The page shows the very figure that is in the files, a little larger. */
function figureOf({ name, title, caption }: Chart, figure: Figure | undefined): Markup {
  const enlarged = (figure?.svg ?? '').replace(
    / width="([\d.]+)" height="[\d.]+"/,
    (_, width: string) => ` style="width:${Math.round(Number(width) * 1.25)}px;max-width:100%"`,
  );
  const links = Object.entries(FILES).map(([suffix, label]) => html`<a href="plots/${name}.${suffix}">${label}</a>`);
  return html`<figure id="plot-${name}">
    <div role="img" aria-label="${title}">${new Markup(enlarged)}</div>
    <figcaption>${caption} <span class="files">${links}</span></figcaption>
  </figure>`;
}

function problemsSection(result: SweepResult, failures: SweepRow[], options: SweepReportOptions): Section | undefined {
  const { status, warnings } = result;
  if (status === 'passed' && warnings.length === 0) return undefined;
  const failed = table(failures, [
    { heading: 'Run', isText: true, cell: (row) => runText(result, row) },
    { heading: 'Status', isText: true, cell: (row) => row.status },
    {
      heading: 'What happened, and how to see it',
      isText: true,
      cell: (row) =>
        html`<div class="lines">${failureText(row)}</div>
          <small><code>${options.commandFor(row)}</code></small>`,
    },
  ]);
  const notes = [
    ...(status === 'interrupted' ? ['The sweep was interrupted. The same command goes on from there.'] : []),
    ...warnings,
  ];
  return {
    id: 'problems',
    title: status === 'passed' ? 'Warnings' : 'Problems',
    body: [
      notes.length > 0 && html`<div class="alert">${notes.map((text) => html`<p>${text}</p>`)}</div>`,
      failures.length > 0 && html`<div class="alert bad">${failed}</div>`,
    ],
  };
}

function pointsSection(result: SweepResult, { measures }: SweepReportOptions): Section {
  const columns: Column<SweepCell>[] = [
    ...result.axes.map(({ path }, at) => ({
      heading: path,
      isText: true,
      cell: ({ values }: SweepCell) => labelOf(values[at]),
    })),
    ...tabulated(result, measures).map((quantity) => ({
      heading: quantity.title,
      cell: (cell: SweepCell) => intervalText(quantity.of(cell)),
    })),
    { heading: 'Failed', cell: ({ failures, runs }) => `${failures} of ${runs}` },
  ];
  const files = html` Every run is in <a href="rows.csv">rows.csv</a>.`;
  return {
    id: 'points',
    title: 'The grid',
    body: [table(result.cells, columns), note([readingNotes(result, measures).join(' '), files])],
  };
}

function setupSection({ inputs, version }: SweepResult, { command }: SweepReportOptions): Section {
  const hashes = inputs.map(({ path, sha256 }): [Content, Content] => [
    path,
    html`<code>SHA-256 ${sha256.slice(0, 12)}…</code>`,
  ]);
  return {
    id: 'setup',
    title: 'How to repeat it',
    body: [html`<pre class="command">${command}</pre>`, facts([['Version', `mirrorlab ${version}`], ...hashes])],
  };
}
