import { cross, group } from 'd3-array';
import { InputError, unknownName } from '../../core/errors.ts';
import { presets } from '../../transport/links/presets.ts';
import type { LinkSettings } from '../../transport/links/settings.ts';
import type { Path } from '../scenario/document.ts';
import type { ParsedLink, ParsedScenario } from '../scenario/schema.ts';
import type { ControllerPlan, Controllers } from './controllers.ts';
import type { InputFiles } from './input-files.ts';

const ANY = '*';

/** What `network`, or one entry of `links`, does to the settings that a link has so far. */
type Layer = (inherited: LinkSettings, from: ControllerPlan, to: ControllerPlan) => LinkSettings;

/** The settings of each link, faults apart. */
export function planNetwork(
  scenario: ParsedScenario,
  controllers: Controllers,
  files: InputFiles,
): (from: number, to: number) => LinkSettings {
  const base = layerOf(scenario.network, ['network'], files);
  const overrides = scenario.links.map((link, i) => {
    const [from, to] = (['from', 'to'] as const).map((end) =>
      link[end] === ANY ? undefined : controllers.indexOf(link[end], ['links', i, end]),
    );
    if (from !== undefined && from === to)
      throw new InputError('a link joins two different controllers', { path: ['links', i] });
    return { from, to, rank: i, layer: layerOf(link, ['links', i], files) };
  });
  // A generated scenario may have an entry for every pair, so none is found by a search.
  const byEnds = group(
    overrides,
    ({ from }) => from,
    ({ to }) => to,
  );
  const settingsOf = (from: number, to: number): LinkSettings => {
    const [sender, receiver] = [controllers.all[from], controllers.all[to]];
    return cross([from, undefined], [to, undefined], (a, b) => byEnds.get(a)?.get(b) ?? [])
      .flat()
      .sort((a, b) => a.rank - b.rank)
      .reduce((settings, { layer }) => layer(settings, sender, receiver), base({}, sender, receiver));
  };
  // A region that a table lacks is told now, and not when its first frame leaves.
  if ([scenario.network, ...scenario.links].some(({ trace }) => trace)) {
    for (const from of controllers.all.keys())
      for (const to of controllers.all.keys()) if (from !== to) settingsOf(from, to);
  }
  return settingsOf;
}

function layerOf(link: ParsedLink, path: Path, files: InputFiles): Layer {
  const tracePath = [...path, 'trace'];
  const traces = (link.trace ?? []).map((file) => files.network(file, tracePath));
  const pings = traces.find((trace) => trace.kind === 'ping')?.pings;
  const capacity = traces.find((trace) => trace.kind === 'mahimahi')?.capacity;
  const roundTripsUs = traces.find((trace) => trace.kind === 'matrix')?.roundTripsUs;
  if (traces.length > Number(Boolean(pings ?? roundTripsUs)) + Number(Boolean(capacity))) {
    throw new InputError('a link takes at most one file for delay and one for capacity', { path: tracePath });
  }
  if (capacity && link.bandwidth !== undefined) {
    throw new InputError('a Mahimahi trace gives the capacity; leave out one of the two', {
      path: [...path, 'bandwidth'],
    });
  }
  const written = definedOnly({
    delayUs: link.delay,
    jitterUs: link.jitter,
    distribution: link.distribution,
    loss: link.loss,
    burstUs: link.burst,
    duplicate: link.duplicate,
    bitsPerSecond: link.bandwidth,
    queueBytes: link.queue,
    retryUs: link.retry,
    multicast: link.multicast,
    offsetUs: link.offset,
    pings,
    capacity,
  });
  // A measurement and a figure for the same thing replace each other; only those written side by side add up.
  const replaced: LinkSettings = {
    ...(pings && { delayUs: undefined, jitterUs: undefined, loss: undefined, burstUs: undefined }),
    ...((link.delay !== undefined || roundTripsUs) && { pings: undefined }),
    ...(capacity && { bitsPerSecond: undefined }),
    ...(link.bandwidth !== undefined && { capacity: undefined }),
  };
  return (inherited, from, to) => {
    const settings = { ...(link.use ? presets[link.use] : { ...inherited, ...replaced }), ...written };
    if (roundTripsUs) settings.delayUs = (link.delay ?? 0) + Math.round(roundTripUs(roundTripsUs, from, to) / 2);
    return settings;
  };
}

function roundTripUs(
  table: ReadonlyMap<string, ReadonlyMap<string, number>>,
  from: ControllerPlan,
  to: ControllerPlan,
): number {
  const found = table.get(from.region)?.get(to.region) ?? table.get(to.region)?.get(from.region);
  if (found !== undefined) return found;
  const stranger = [from, to].find(({ region }) => !table.has(region));
  const path = ['controllers', (stranger ?? from).name, 'region'];
  if (!stranger) throw new InputError(`the table has no round trip from ${from.region} to ${to.region}`, { path });
  throw new InputError(unknownName('region', stranger.region, table.keys()), { path });
}

const definedOnly = (settings: LinkSettings): LinkSettings =>
  Object.fromEntries(Object.entries(settings).filter(([, value]) => value !== undefined));
