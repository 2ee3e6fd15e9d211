import { sort, sum } from 'd3-array';
import { compareNames } from '../../core/names.ts';
import type { RunView } from '../../experiments/run-view.ts';
import { MAX_TRACED_BEHAVIOURS, MAX_TRACED_FIRINGS } from '../../petri/behaviour/notes.ts';
import { firingsByNet, SWAPPED_IN, transitionsOf, type NetFirings } from '../nets/firings.ts';
import { timeLabels } from '../nets/time-axis.ts';
import { html, Markup, type Content } from '../page/html.ts';
import { note, type Section } from '../page/parts.ts';
import { SERIES_COLORS } from '../palette.ts';
import { countOf, formatNumber, shorten } from '../text.ts';

const MAX_NETS = 12;
const MAX_ROWS = 40;

/** For each class of net, a drawing and a timeline of its firings. */
export async function behavioursSection({ notes, result }: RunView): Promise<Section | undefined> {
  const nets = firingsByNet(notes);
  if (nets.length === 0) return undefined;
  const { canDraw, netToSvg } = await import('../nets/svg.ts');
  // A run that fails at once has covered no time.
  const endSeconds = result.simulatedSeconds || 1;
  const figures = nets.slice(0, MAX_NETS).map(async (net, i) => {
    const svg = canDraw(net.structure) ? await netToSvg(net.structure, { idPrefix: `net${i}` }) : undefined;
    return figure(net, svg, endSeconds);
  });
  const rest = nets.length > MAX_NETS && note(`The first ${MAX_NETS} of ${nets.length} nets.`);
  return { id: 'behaviours', title: 'What the nets did', body: [await Promise.all(figures), rest] };
}

function figure(net: NetFirings, svg: string | undefined, endSeconds: number): Markup {
  const objects = [...net.objects.keys()].sort(compareNames).slice(0, SERIES_COLORS.length);
  const marksOf = (row: string): number[][] => objects.map((object) => net.objects.get(object)?.get(row) ?? []);
  const countIn = (row: string): number => sum(marksOf(row), (seconds) => seconds.length);
  const all = [...(countIn(SWAPPED_IN) > 0 ? [SWAPPED_IN] : []), ...transitionsOf(net.structure)];
  const busiest = new Set(sort(all, (row) => -countIn(row)).slice(0, MAX_ROWS));
  const rows = all.filter((row) => busiest.has(row));
  const legend = objects.map(
    (name, i) => html`<span style="border-color:${SERIES_COLORS[i]}">${shorten(name, 40)}</span> `,
  );
  const line = (row: string): Markup =>
    html`<span>${row === SWAPPED_IN ? html`<i>swapped in</i>` : row}</span>${strip(marksOf(row), endSeconds)}
      <small>${formatNumber(countIn(row))}</small>`;
  return html`<figure>
    <header><h3>${net.structure.name}</h3></header>
    <div class="behaviour">
      ${svg !== undefined && html`<div class="net">${new Markup(svg)}</div>`}
      <div>
        <p class="objects">${legend}</p>
        <div class="firings" data-seconds="${endSeconds}">
          ${rows.map(line)}
          <div class="seconds">${new Markup(timeLabels([0, endSeconds]))}</div>
          <div class="x-title">Simulated time (s)</div>
        </div>
      </div>
    </div>
    <figcaption>
      ${svg === undefined ? 'The net is too large to draw. The' : 'The net with its initial tokens, and the'} times and
      number of each transition’s firings.
      ${rows.length < all.length && `The ${rows.length} busiest of ${countOf(all.length, 'transition')}.`}
      ${omissions(net, objects)}
    </figcaption>
  </figure>`;
}

/** One transition's firings, with a lane for each object. */
function strip(lanes: readonly (readonly number[])[], endSeconds: number): Markup {
  const path = (seconds: readonly number[], lane: number): Content =>
    seconds.length > 0 &&
    html`<path stroke="${SERIES_COLORS[lane]}" d="${[...new Set(seconds)].map((at) => `M${at} ${lane}v1`)}" />`;
  const [box, heightPx] = [`0 0 ${endSeconds} ${lanes.length || 1}`, Math.max(18, 5 * lanes.length)];
  return html`<svg viewBox="${box}" height="${heightPx}" preserveAspectRatio="none" aria-hidden="true">
    ${lanes.map(path)}
  </svg>`;
}

function omissions({ objects, cutSeconds, hasUnrecordedObjects }: NetFirings, shown: readonly string[]): Content {
  const cuts = [...cutSeconds].filter(([object]) => shown.includes(object));
  const ends = cuts.map(([object, seconds]) => `${shorten(object, 40)} at ${formatNumber(seconds)} s`);
  return [
    hasUnrecordedObjects &&
      `More objects run this net: each controller records the first ${MAX_TRACED_BEHAVIOURS} that fire. `,
    shown.length < objects.size && `${shown.length} of the ${objects.size} recorded objects are shown. `,
    ends.length > 0 && `The record stops after ${formatNumber(MAX_TRACED_FIRINGS)} firings: for ${ends.join(', ')}.`,
  ];
}
