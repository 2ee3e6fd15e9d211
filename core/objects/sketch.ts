// An instance that is made only to be looked at, and the faults of a class that show in it.
import { InputError, messageOf, restated } from '../errors.ts';
import { checkRate } from '../rate.ts';
import { encodeFinite } from '../signals/value-type.ts';
import type { ObjectSpec } from './blueprint.ts';
import { Body } from './body.ts';
import { InputPort } from './input.ts';
import { SimObject, type ModelClass } from './sim-object.ts';

/** The file and line, in the user's own code, that a stack trace leads to. */
export type OriginOf = (trace: string) => { file: string; line: number } | undefined;

/** Filled by whatever compiles a class, so that a fault in its constructor can be placed. */
export const origins = new WeakMap<ModelClass, OriginOf>();

const MAX_NESTING = 16;
const HOOKS = ['start', 'onEvent', 'step'];

export function sketch(spec: ObjectSpec, params: object, nesting: number, originOf?: OriginOf): Body {
  const { name, rateHz, path } = spec;
  try {
    if (nesting > MAX_NESTING) throw new Error(`parts are nested more than ${MAX_NESTING} deep`);
    checkRate(rateHz);
    const body = new Body(spec, params);
    for (const members of [body.inputs, body.outputs, body.parts]) checkNames(members);
    checkFields(body);
    if (spec.universe?.policy && !spec.Model.migrates) throw new Error(immovable(spec.Model, spec.universe.name));
    if (body.files.length > 0 && (spec.birth ?? spec.isCopy))
      throw new Error('only an object of the scenario can leave a file');
    if (typeof body.instance.step !== 'function') throw new Error('its class has no step() method');
    for (const { declaredType: type, options } of body.outputs) {
      if (options.initial === undefined || type instanceof InputPort) continue;
      encodeFinite(type, options.initial, new Float64Array(type.width), 0);
    }
    return body;
  } catch (error) {
    const reason = `cannot make ${name}: ${causeOf(error)}`;
    // It has no place in the scenario, and whoever reports a failed step adds the line.
    if (spec.birth ?? spec.isCopy) throw restated(reason, error);
    const origin = originOf?.((error as Partial<Error> | undefined)?.stack ?? '');
    const place = origin ? ` (${origin.file}:${origin.line})` : '';
    throw new InputError(reason + place, { path });
  }
}

function checkNames(members: readonly { name: string | undefined }[]): void {
  if (members.length === 0) return;
  const taken = new Set<string>();
  for (const { name = '' } of members) {
    if (!/^[^.#]+$/.test(name)) throw new Error(`"${name}" cannot name a port or part: leave out "." and "#"`);
    if (taken.has(name)) throw new Error(`two of its ports or parts are named "${name}"`);
    taken.add(name);
  }
}

const isMember = (name: string): boolean => Object.hasOwn(SimObject.prototype, name);

function immovable({ migrates }: ModelClass, universe: string): string {
  const remedy =
    migrates === false
      ? 'and objects of this class stay on their site; put it in a passive universe'
      : 'so its class must keep what it remembers in a field "state", as plain data, and declare "static migrates = true"';
  return `the universe ${universe} is active, ${remedy}`;
}

/** Everyday words, which a model that does not use them as methods may have as fields. */
const SPARE_NAMES = ['universe', 'replica', 'file', 'members', 'migrate', 'note', 'measure'];

function checkFields({ instance, components }: Body): void {
  for (const [field, value] of Object.entries(instance)) {
    if (typeof value === 'function' || (SPARE_NAMES.includes(field) && components.length === 0)) continue;
    if (isMember(field) || (HOOKS.includes(field) && value !== undefined)) throw new Error(hiding(field));
  }
}

/** A constructor that calls a method which one of its fields has hidden fails before the fields can be checked. */
function causeOf(error: unknown): string {
  const called = /^this\.(\w+) is not a function$/.exec(messageOf(error))?.[1];
  return called && isMember(called) ? hiding(called) : messageOf(error);
}

function hiding(field: string): string {
  const advice =
    field === 'params' ? 'make it static if it is a schema' : `a port can keep the name with { name: '${field}' }`;
  return `its field "${field}" hides the "${field}" of SimObject; rename the field (${advice})`;
}
