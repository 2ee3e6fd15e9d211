import type { ReadKind } from '../../core/index.ts';
import type { Column } from '../../core/recording/column.ts';
import type { RunView, SignalView } from '../../experiments/run-view.ts';
import { html, type Content } from '../page/html.ts';
import type { ShowPlot } from '../page/page.ts';
import { note, type Section } from '../page/parts.ts';
import type { PathPlot } from '../plots/plot.ts';
import type { RunPlots } from '../plots/run-plots.ts';
import { MAX_COMPONENTS } from '../plots/signal-plots.ts';
import { countOf, formatNumber } from '../text.ts';

const READ_KINDS = ['exact', 'interpolated', 'extrapolated', 'held', 'none'] as const;

const OVERVIEW_CAPTION = 'Each signal on its own scale. Each is plotted in full below.';
const WARMUP_NOTE = 'Error and age may run off their axes during the warm-up. Zoom in on it to see them whole.';

/** What each watched input read, against the truth. */
export function signalsSection(run: RunView, { overview, signals }: RunPlots, show: ShowPlot): Section | undefined {
  const watched = Object.keys(run.result.signals).length;
  if (watched === 0) return undefined;
  const selection =
    signals.length === 0
      ? 'There are no reads to plot.'
      : `${signals.length} of ${countOf(watched, 'signal')} are plotted: those with a violation, then the worst by RMSE.`;
  return {
    id: 'signals',
    title: 'What each host saw',
    body: [
      signals.length < watched && note(selection),
      signals.length > 0 && run.warmupSeconds > 0 && note(WARMUP_NOTE),
      overview && show(overview, OVERVIEW_CAPTION),
      signals.map(({ signal, plot, path }) => [
        show(plot, signalCaption(signal)),
        path && show(path, pathCaption(path)),
      ]),
    ],
  };
}

function signalCaption({ sources, kinds, type, components }: SignalView): Content {
  const tally = new Map<ReadKind, number>();
  for (const kind of kinds) tally.set(kind, (tally.get(kind) ?? 0) + 1);
  const counts = READ_KINDS.map((kind) => ({ kind, count: tally.get(kind) ?? 0 }))
    .filter(({ count }) => count > 0)
    .map(({ kind, count }) => `${formatNumber(count)} ${kind === 'none' ? 'without a value' : kind}`);
  const origin = sources.slice(0, 4).map((source, at) => html`${at > 0 && ', '}<code>${source}</code>`);
  return [
    `${countOf(kinds.length, 'read')} of `,
    sources.length > 0 ? origin : 'an input that was never connected',
    sources.length > 4 && ` and ${countOf(sources.length - 4, 'other')}`,
    `, of type ${type}: ${counts.join(', ')}. Age runs from the newest sample used to the time of the read.`,
    type === 'angle' && ' Whole turns are added, so that passing ±π draws no jump.',
    type === 'quaternion' && ' As q and −q are one rotation, signs are chosen to draw no jump.',
    components.length > MAX_COMPONENTS && ` The first ${MAX_COMPONENTS} of ${components.length} components are shown.`,
  ];
}

function pathCaption({ yTitle }: PathPlot<Column>): string {
  return `The x–${yTitle} plane, at equal scales. Of y and z, the one that varies less is taken as up. The path follows the zoom and the cursor of the plots over time.`;
}
