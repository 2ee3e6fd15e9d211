import { sort, sum } from 'd3-array';
import type { RunView } from '../../experiments/run-view.ts';
import { html, type Content } from '../page/html.ts';
import type { ShowPlot } from '../page/page.ts';
import { table, tiles, type Section } from '../page/parts.ts';
import type { RunPlots } from '../plots/run-plots.ts';
import { countOf, formatBytes, formatNumber, shorten } from '../text.ts';

/** Traffic and stalls: in all, over time and for each controller. */
export function costSection(run: RunView, { controllers }: RunPlots, show: ShowPlot): Section {
  const all = Object.keys(run.result.controllers).length;
  const shown = controllers?.plot.legend.length ?? 0;
  const plot =
    controllers &&
    show(controllers.plot, [
      shown < all && `The ${shown} of ${all} controllers that stalled longest, or else sent most. `,
      `Means over ${formatNumber(controllers.binSeconds * 1000)} ms of host time, the machines’ wall clock. `,
      'It runs ahead of simulated time while a controller is stalled, waiting for its peers.',
      run.result.network.lost > 0 && ' Losses and retries count at the step that first sent the packet.',
    ]);
  return {
    id: 'cost',
    title: 'What it cost',
    body: [totals(run), plot, controllerTable(run, shown < all), spaceTable(run)],
  };
}

function totals({ result: { network, controllers, simulatedSeconds } }: RunView): Content {
  const amount = (bytes: number, suffix = ''): { value: string; unit: string } => {
    const [value, unit] = formatBytes(bytes).split(' ');
    return { value, unit: unit + suffix };
  };
  const measures = Object.values(controllers);
  return tiles([
    {
      label: 'Traffic',
      ...(simulatedSeconds > 0 ? amount(network.bytes / simulatedSeconds, '/s') : { value: formatNumber(null) }),
      meaning: 'Over all links, for each simulated second.',
    },
    { label: 'Sent', ...amount(network.bytes), meaning: `In ${countOf(network.packets, 'packet')}, retries included.` },
    {
      label: 'Lost',
      value: formatNumber((100 * network.lost) / (network.packets || 1)),
      unit: '%',
      meaning: `${countOf(network.lost, 'packet')} lost, and ${formatNumber(network.retransmitted)} sent again.`,
    },
    {
      label: 'Stalls',
      value: formatNumber(sum(measures, (each) => each.stalls)),
      meaning: 'Steps that waited for a peer.',
    },
    {
      label: 'Stalled',
      value: formatNumber(sum(measures, (each) => each.stalledMs)),
      unit: 'ms',
      meaning: 'Those waits, added up over all controllers.',
    },
  ]);
}

function controllerTable({ result, controllers }: RunView, isWorstFirst: boolean): Content {
  const objects = new Map(controllers.map(({ name, objects }) => [name, objects]));
  const listed = (names: readonly string[] = []): string =>
    names.length > 8 ? countOf(names.length, 'object') : shorten(names.join(', '), 160);
  const rows = Object.entries(result.controllers).map(([name, measures]) => ({ name, ...measures }));
  return table(isWorstFirst ? sort(rows, ({ stalledMs }) => -stalledMs) : rows, [
    { heading: 'Controller', isText: true, cell: ({ name }) => name },
    { heading: 'Objects', isText: true, cell: ({ name }) => listed(objects.get(name)) },
    { heading: 'Mirrors', cell: ({ mirrors }) => formatNumber(mirrors) },
    { heading: 'Stalls', cell: ({ stalls }) => formatNumber(stalls) },
    { heading: 'Stalled', unit: 'ms', cell: ({ stalledMs }) => formatNumber(stalledMs) },
    { heading: 'Sent', cell: ({ sent }) => formatBytes(sent.bytes) },
    { heading: 'Received', cell: ({ bytesDown }) => formatBytes(bytesDown) },
    { heading: 'Packets sent', cell: ({ sent }) => formatNumber(sent.packets) },
    { heading: 'Lost', cell: ({ sent }) => formatNumber(sent.lost) },
    { heading: 'Retries', cell: ({ sent }) => formatNumber(sent.retransmitted) },
  ]);
}

function spaceTable({ result: { spaces, network, simulatedSeconds } }: RunView): Content {
  const named = Object.entries(spaces).map(([name, { bytes }]): [Content, number] => [name, bytes]);
  if (named.length === 0) return undefined;
  const rest: [Content, number] = [
    html`<i>other outputs, dates, headers and retries</i>`,
    network.bytes - sum(named, ([, bytes]) => bytes),
  ];
  return table(
    [...sort(named, ([, bytes]) => -bytes), rest],
    [
      { heading: 'Space', isText: true, cell: ([name]) => name },
      { heading: 'Sent', cell: ([, bytes]) => formatBytes(bytes) },
      {
        heading: 'A second',
        cell: ([, bytes]) => (simulatedSeconds > 0 ? formatBytes(bytes / simulatedSeconds) : formatNumber(null)),
      },
      { heading: 'Share', unit: '%', cell: ([, bytes]) => formatNumber((100 * bytes) / network.bytes) },
    ],
  );
}
