import { InputError } from '../../core/errors.ts';
import { isPlainObject } from '../../core/plain-data.ts';
import type { Path, ScenarioDocument } from './document.ts';
import { PATTERN_KEYS } from './pattern-schema.ts';
import { CONTROLLER_KEYS, LINK_KEYS, scenarioSchema } from './schema.ts';

/** What people call a link's delay. */
const DELAYS = ['latency', 'lag', 'ping', 'rtt'];

/** What people call other keys, by the section that has them. Spelling would suggest none of these, or a wrong one. */
const SYNONYMS: readonly (readonly [section: RegExp, key: string, synonyms: readonly string[]])[] = [
  [/^$/, 'controllers', ['hosts', 'sites', 'nodes']],
  [/^objects\.[^.]+$/, 'on', ['host', 'controller', 'site', 'node']],
  [/^objects\.[^.]+$/, 'type', ['class', 'model', 'kind']],
  [/^(pattern|network)$/, 'use', ['type', 'name', 'preset']],
  [/^(faults|events)\.\d+$/, 'at', ['from', 'start', 'time']],
  [/^faults\.\d+$/, 'for', ['duration', 'length']],
];

function synonymOf(path: Path): string | undefined {
  const [parent, written] = [path.slice(0, -1).join('.'), String(path.at(-1))];
  return SYNONYMS.find(([section, , synonyms]) => section.test(parent) && synonyms.includes(written))?.[1];
}

/** The full path of a key that has one place in a scenario. */
export function homeOf(key: string): string | undefined {
  if (Object.hasOwn(scenarioSchema.shape, key)) return key;
  if (key === 'use') return undefined;
  if (LINK_KEYS.includes(key)) return `network.${key}`;
  if (PATTERN_KEYS.includes(key)) return `pattern.${key}`;
  return CONTROLLER_KEYS.includes(key) ? `controllers.NAME.${key}` : undefined;
}

function adviceFor(path: Path, { objects }: ScenarioDocument['content']): string | undefined {
  const [section, key] = [path[0], String(path.at(-1))];
  if ((section === 'network' || section === 'links' || path.includes('link')) && DELAYS.includes(key)) {
    const notLatency = key === 'latency' ? '; latency is the sync allowance, and belongs under pattern' : '';
    return `a link has a delay, which is one way${notLatency}`;
  }
  if (path.length === 1 && isPlainObject(objects) && Object.hasOwn(objects, key)) return `write it as objects.${key}`;
  const home = homeOf(key);
  return home && `this key belongs elsewhere: write it as ${home}`;
}

/** Where a key is unknown only in that place, says where it belongs. */
export function withAdvice(error: unknown, { content }: ScenarioDocument): unknown {
  if (!(error instanceof InputError)) return error;
  const { reason, place } = error;
  const { path = [] } = place;
  if (path.join() === 'network' && reason.startsWith('unknown value')) {
    const written = String(content.network);
    if (/^[\d.]+ ?m?s$/.test(written)) return new InputError(`give a delay as { delay: ${written} }`, place);
    if (/[./]/.test(written)) return new InputError(`give a file as { trace: ${written} }`, place);
  }
  if (!reason.startsWith('unknown key')) return error;
  const meant = synonymOf(path);
  if (meant) return new InputError(`unknown key "${String(path.at(-1))}"; did you mean "${meant}"?`, place);
  const advice = adviceFor(path, content);
  if (path[0] !== 'objects' || path.length !== 3) return advice ? new InputError(advice, place) : error;
  // A model's parameter may have any name, that of a scenario's key too.
  const own = "a model's own keys go under params or inputs";
  if (advice) return new InputError(`${advice}; ${own}`, place);
  return reason.endsWith('?') ? error : new InputError(`${reason}; ${own}`, place);
}
