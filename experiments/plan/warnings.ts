import type { LinkSettings } from '../../transport/links/settings.ts';
import type { Plan } from '../../transport/plan.ts';
import type { ParsedLink, ParsedScenario } from '../scenario/schema.ts';
import { modelWarnings } from './model-warnings.ts';
import { replicationRules, type Rule } from './replication-warnings.ts';

/** Keys that are allowed but change nothing, which usually means that the user expects something else of them. */
export function warningsOf(scenario: ParsedScenario, plan: Plan): string[] {
  const idle = [
    ...patternRules(scenario, plan),
    ...replicationRules(scenario, plan),
    ...networkRules(scenario, plan),
    ...timeRules(scenario, plan),
    ...worldRules(scenario, plan),
  ]
    .filter(([, isIdle]) => isIdle)
    .map(([key, , reason]) => `${key} has no effect: ${reason}`);
  return [...idle, ...modelWarnings(plan)];
}

const hasKeys = (object: object): boolean => Object.keys(object).length > 0;

function patternRules(
  { pattern, network, links, faults, controllers }: ParsedScenario,
  { world, isPaced }: Plan,
): Rule[] {
  const { sync, latencyUs, controllers: all } = world.settings;
  const isIdeal =
    !hasKeys(network) &&
    links.length + faults.length === 0 &&
    isPaced &&
    !Object.values(controllers).some((c) => c?.cost || c?.uplink);
  const hasLatency = pattern.latency !== undefined && latencyUs > 0;
  const notDelay = "it is the sync allowance, and the network's delay is network.delay";
  return [
    ['pattern.latency', hasLatency && sync === 'free', `free sync waits for nobody; ${notDelay}`],
    [
      'pattern.latency',
      hasLatency && sync === 'bounded' && (isIdeal || all.length === 1),
      `nothing here is ever late; ${notDelay}`,
    ],
    ['pattern.peers', pattern.peers !== undefined && sync === 'free', 'free sync waits for nobody'],
  ];
}

function worldRules({ spaces, pattern }: ParsedScenario, { world }: Plan): Rule[] {
  const inUse = (): Set<unknown> =>
    new Set(world.objects.flatMap(({ outputs }) => outputs.map(({ options }) => options.space?.name)));
  const isPassive = ![...(world.settings.universes?.values() ?? [])].some(({ policy }) => policy);
  const unused = (space: string): string =>
    space === 'order'
      ? 'orders are events, which go point to point'
      : "no output of the scenario's objects is in that space";
  return [
    ['pattern.ownership', pattern.ownership !== undefined && isPassive, 'no universe is active'],
    ...Object.keys(spaces).map((space): Rule => [`spaces.${space}`, !inUse().has(space), unused(space)]),
  ];
}

function networkRules(scenario: ParsedScenario, plan: Plan): Rule[] {
  const { controllers, sync } = plan.world.settings;
  const { network, links } = scenario;
  if (controllers.length === 1) return [['network', hasKeys(network), 'there is only one controller']];

  const indicesOf = (name: string): number[] =>
    [...controllers.keys()].filter((i) => name === '*' || controllers[i].name === name);
  const rulesOf = (link: ParsedLink, at: string, from: string, to: string): Rule[] => {
    const never = (key: keyof ParsedLink, applies: (settings: LinkSettings) => unknown, reason: string): Rule => [
      `${at}.${key}`,
      Boolean(link[key]) &&
        !indicesOf(from).some((a) => indicesOf(to).some((b) => a !== b && applies(plan.link(a, b)))),
      reason,
    ];
    return [
      never('distribution', ({ jitterUs }) => jitterUs, 'there is no jitter'),
      never('burst', ({ loss }) => loss, 'there is no loss'),
      never('duplicate', () => sync === 'free', `under ${sync} sync delivery is reliable, which drops duplicates`),
      never('queue', (s) => s.bitsPerSecond ?? s.capacity, 'there is no bandwidth or Mahimahi trace to wait for'),
      never('multicast', () => controllers.length > 2, 'each sender has only one receiver'),
      never('offset', (s) => s.pings ?? s.capacity, 'there is no ping log or Mahimahi trace'),
      never(
        'retry',
        (s) => s.pings ?? s.capacity ?? s.bitsPerSecond ?? (s.loss || s.outages?.length),
        'nothing is lost',
      ),
    ];
  };
  const hasTrace = [network, ...links].some(({ trace }) => trace);
  return [
    ...rulesOf(network, 'network', '*', '*'),
    ...links.flatMap((link, i) => rulesOf(link, `links.${i}`, link.from, link.to)),
    ...Object.entries(scenario.controllers).map(([name, keys]): Rule => [
      `controllers.${name}.region`,
      keys?.region !== undefined && !hasTrace,
      'there is no table of round trips',
    ]),
  ];
}

function timeRules({ events, duration }: ParsedScenario, { world }: Plan): Rule[] {
  return [
    ...world.settings.controllers.map(({ name }, i): Rule => [
      `controllers.${name}`,
      world.firstStepsUs[i] === Infinity,
      'no object steps on it',
    ]),
    ...events.map(({ at }, i): Rule => [`events.${i}`, at >= duration, 'the run ends before it']),
  ];
}
