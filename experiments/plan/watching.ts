import { isKind } from '../../core/control/directory.ts';
import type { World } from '../../core/control/world.ts';
import { InputError, unknownName } from '../../core/errors.ts';
import { isSpawned } from '../../core/names.ts';
import type { ObjectSpec } from '../../core/objects/blueprint.ts';
import type { Watching } from '../../core/recording/recorder.ts';
import { Probe } from '../../models/index.ts';
import type { Path } from '../scenario/document.ts';
import type { ParsedScenario } from '../scenario/schema.ts';

/** Whether a name fits a pattern in which `*` stands for any text. */
export function fits(pattern: string, name: string): boolean {
  if (!pattern.includes('*')) return pattern === name;
  const [first, ...parts] = pattern.split('*');
  const last = parts.pop() ?? '';
  let at = name.startsWith(first) ? first.length : -1;
  for (const part of parts) at = at >= 0 && name.includes(part, at) ? name.indexOf(part, at) + part.length : -1;
  return at >= 0 && name.slice(at).endsWith(last);
}

/** A quick first test, before the names of an object's ports are put together. */
const mayFitPortOf = (pattern: string, { name }: ObjectSpec): boolean =>
  pattern.startsWith(name) || pattern.includes('*');

/** Up to this many samples, an invariant gets every output without asking. They take some tens of megabytes. */
const UNASKED_SAMPLES = 1e6;

/** Probes are measured, and so is whatever `watch` or `expect` names. Outputs are also recorded for invariants. */
export function planWatching({ watch, expect }: ParsedScenario, world: World, hasInvariants: boolean): Watching {
  const keepsOutputs = hasInvariants && samplesOf(world) <= UNASKED_SAMPLES;
  const patterns = [
    ...watch.map((pattern, i) =>
      hasInvariants && namesOutput(pattern, world) ? pattern : inputPattern(pattern, world, ['watch', i]),
    ),
    ...expect.map(({ signal }, i) => inputPattern(signal, world, ['expect', i, 'signal'])),
  ];
  const isWatched: Watching['isWatched'] = ({ spec, inputs, outputs }, port) =>
    isKind(spec.Model, Probe) ||
    patterns.some((pattern) => mayFitPortOf(pattern, spec) && fits(pattern, `${spec.name}.${port}`)) ||
    (keepsOutputs && hasPort(outputs, port) && !hasPort(inputs, port));
  const sources = new Set<string>();
  for (const object of world.objects) {
    for (const { name, source } of object.inputs)
      if (source !== undefined && isWatched(object, name)) sources.add(source);
  }
  return { isWatched, sources };
}

const hasPort = (ports: readonly { name: string }[], port: string): boolean => ports.some(({ name }) => name === port);

/** If every output were set at every step. */
const samplesOf = ({ objects, settings }: World): number =>
  objects.reduce((sum, { spec, outputs }) => sum + (outputs.length * spec.rateHz * settings.durationUs) / 1e6, 0);

const namesOutput = (pattern: string, { objects }: World): boolean =>
  objects.some(({ spec, outputs }) => outputs.some(({ name }) => fits(pattern, `${spec.name}.${name}`)));

/** The pattern for the input itself, where `written` may go on to name one of its fields. */
function inputPattern(written: string, world: World, path: Path): string {
  if (written === '*' || isSpawned(written)) return written;
  for (const { spec, inputs } of world.objects) {
    if (!mayFitPortOf(written, spec)) continue;
    for (const { name, type } of inputs) {
      const input = `${spec.name}.${name}`;
      if (fits(written, input)) return written;
      const field = type?.fields
        .slice(1)
        .find((field) => written.endsWith(`.${field.name}`) && fits(written, `${input}.${field.name}`));
      if (field) return written.slice(0, -field.name.length - 1);
    }
  }
  if (namesOutput(written, world))
    throw new InputError(`${written} is an output; what is measured is an input that reads it, such as a Probe's`, {
      path,
    });
  const names = world.objects.flatMap(({ spec, inputs }) => inputs.map(({ name }) => `${spec.name}.${name}`));
  throw new InputError(unknownName('input', written, names), { path });
}
