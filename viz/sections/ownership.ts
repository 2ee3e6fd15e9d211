import { mean, pairs, sum } from 'd3-array';
import type { OwnerHistory } from '../../experiments/result.ts';
import type { RunView } from '../../experiments/run-view.ts';
import type { ShowPlot } from '../page/page.ts';
import { table, type Section } from '../page/parts.ts';
import type { RunPlots } from '../plots/run-plots.ts';
import { formatNumber, shorten } from '../text.ts';

/** Where the objects that migrated were, and how long they spent in between. */
export function ownershipSection(
  { owners, result }: RunView,
  { ownership }: RunPlots,
  show: ShowPlot,
): Section | undefined {
  if (!ownership) return undefined;
  const shares = ({ stays }: OwnerHistory): string => {
    const names = [...new Set(stays.map(({ controller }) => controller))];
    const secondsOn = (name: string): number =>
      sum(stays, (stay) =>
        stay.controller === name ? Math.min(stay.untilSeconds, result.simulatedSeconds) - stay.fromSeconds : 0,
      );
    return shorten(names.map((name) => `${name} ${formatNumber(secondsOn(name))} s`).join(', '), 160);
  };
  const transitMs = ({ stays }: OwnerHistory): number | null =>
    mean(pairs(stays), ([before, after]) => 1e3 * (after.fromSeconds - before.untilSeconds)) ?? null;
  const { length } = ownership.panels;
  return {
    id: 'ownership',
    title: 'Who owned what',
    body: [
      show(ownership, [
        length < owners.length && `The ${length} of ${owners.length} objects that moved most. `,
        'In a gap the object is in transit: it takes no steps, and its mirrors are extrapolated.',
      ]),
      table(owners, [
        { heading: 'Object', isText: true, cell: ({ object }) => object },
        { heading: 'Owners', isText: true, cell: shares },
        { heading: 'Moves', cell: ({ stays }) => formatNumber(stays.length - 1) },
        { heading: 'Mean transit', unit: 'ms', cell: (history) => formatNumber(transitMs(history)) },
      ]),
    ],
  };
}
