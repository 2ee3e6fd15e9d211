import type { Birth } from '../control/frame.ts';
import { InputError, unknownName } from '../errors.ts';
import type { Replication } from '../patterns/replication.ts';
import type { Estimator } from '../signals/estimators.ts';
import type { ValueType } from '../signals/value-type.ts';
import { validateStrictly } from '../validation.ts';
import { InputPort, type PartOutput } from './input.ts';
import { OutputPort, type Output, type OutputOptions } from './output.ts';
import type { ReplicaSpec } from './replica.ts';
import type { ModelClass } from './sim-object.ts';
import { origins, sketch } from './sketch.ts';
import type { Space } from './space.ts';

/** How an object's outputs are seen by others. */
export interface ObjectPattern {
  /** Chosen for this object, so it comes before what its class and types say. */
  readonly estimator: Estimator | undefined;
  /** Chosen for the whole run, so it comes after. */
  readonly defaultEstimator: Estimator;
  readonly detectsJumps: boolean;
  /** Default: streaming. */
  readonly replication?: Replication;
  /** For the outputs that belong to a space. Default: the same as for the others. */
  inSpace?(space: Space): ObjectPattern;
}

/** A set of objects with one rule for where they run. */
export interface UniverseSpec {
  readonly name: string;
  /** Set if the universe is active, which lets its objects migrate. */
  readonly policy?: ReplicaSpec;
  /** The controllers that they may migrate to. */
  readonly sites: readonly number[];
}

/** An object, as a scenario or a creator asks for it. */
export interface ObjectSpec {
  readonly name: string;
  readonly Model: ModelClass;
  /** The index of the controller on which it starts. */
  readonly owner: number;
  /** Default: a passive one. */
  readonly universe?: UniverseSpec;
  /** Capabilities that its controller must have. */
  readonly needs?: readonly string[];
  /** Set if it, or the whole that it is part of, was made during the run. */
  readonly birth?: Birth;
  /** Whether it is one controller's copy of a replicated object, and so no part of the world's state. */
  readonly isCopy?: boolean;
  readonly rateHz: number;
  readonly params: object;
  /** The source of each input. `driver.target` is an input of the part `driver`. */
  readonly inputs: Readonly<Record<string, string>>;
  readonly pattern: ObjectPattern;
  /** Its first step is at or after this time. */
  readonly bornUs: number;
  /** Where the scenario declares it, for messages. */
  readonly path: readonly string[];
}

export interface InputBlueprint {
  readonly name: string;
  /** Undefined for an input of any type that has no source. */
  type: ValueType<unknown> | undefined;
  readonly source: string | undefined;
  readonly isImmediate: boolean;
  readonly windowUs: number;
}

interface OutputBlueprint {
  readonly name: string;
  /** Undefined until the input that it takes its type from is wired. */
  type: ValueType<unknown> | undefined;
  readonly typeFrom: InputBlueprint | undefined;
  readonly options: OutputOptions<unknown>;
  readonly pattern: ObjectPattern;
}

/** All that any controller can know of an object without running it. */
export interface Blueprint {
  readonly spec: ObjectSpec;
  /** Checked, with their defaults. */
  readonly params: object;
  readonly inputs: readonly InputBlueprint[];
  readonly outputs: readonly OutputBlueprint[];
  readonly parts: readonly string[];
  readonly replicas: readonly ReplicaSpec[];
  readonly files: readonly string[];
  /** Its address in frames. */
  id: number;
  /** Within an instant it steps after every object of a lower level. Only immediate inputs raise it. */
  level: number;
}

/** The controller for a part whose class has needs, given that of the whole. */
export type PlacePart = (needs: readonly string[], whole: number) => number;

export function checkParams(Model: ModelClass, params: object, path: readonly string[]): object {
  return Model.params ? validateStrictly(Model.params, params, [...path, 'params']) : params;
}

/** The blueprints of an object and then of its parts, learnt from an instance that is never run. */
export function describe(
  spec: ObjectSpec,
  place: PlacePart,
  nesting = 0,
  originOf = origins.get(spec.Model),
): Blueprint[] {
  const params = checkParams(spec.Model, spec.params, spec.path);
  const body = sketch(spec, params, nesting, originOf);
  const partNames = body.parts.map((part) => `${spec.name}.${part.name ?? ''}`);
  const signalOf = (source: Output<unknown> | PartOutput): string =>
    source instanceof OutputPort
      ? `${spec.name}.${source.name ?? ''}`
      : `${partNames[(source as PartOutput).part]}.${(source as PartOutput).port}`;

  const sources = new Map(Object.entries(spec.inputs));
  const inputs = body.inputs.map(({ name = '', type, options: { from }, isImmediate, windowUs }): InputBlueprint => {
    const source = sources.get(name) ?? (from && signalOf(from));
    sources.delete(name);
    return { name, type, source, isImmediate, windowUs };
  });
  const outputs = body.outputs.map(({ name = '', declaredType, options }): OutputBlueprint => {
    const pattern = (options.space && spec.pattern.inSpace?.(options.space)) ?? spec.pattern;
    const typeFrom = declaredType instanceof InputPort ? inputs[body.inputs.indexOf(declaredType)] : undefined;
    return { name, type: declaredType instanceof InputPort ? undefined : declaredType, typeFrom, options, pattern };
  });

  const parts = body.parts.flatMap(({ name = '', Model, options }, i) => {
    const wired = Object.entries(options.inputs ?? {}).map(([port, source]) => [port, signalOf(source)] as const);
    for (const [key, source] of sources) {
      if (key.startsWith(`${name}.`) && sources.delete(key)) wired.push([key.slice(name.length + 1), source]);
    }
    const part: ObjectSpec = {
      ...spec,
      name: partNames[i],
      Model,
      ...(Model.needs?.length && placed(spec, name, Model.needs, place)),
      rateHz: options.rate ?? spec.rateHz,
      params: options.params ?? {},
      inputs: Object.fromEntries(wired),
      path: [...spec.path, name],
    };
    return describe(part, place, nesting + 1, originOf);
  });

  for (const stray of sources.keys()) {
    const known = inputs.map(({ name }) => name);
    throw new InputError(unknownName('input', stray, known), { path: [...spec.path, 'inputs', stray] });
  }
  const { replicas, files } = body;
  return [{ spec, params, inputs, outputs, parts: partNames, replicas, files, id: 0, level: 0 }, ...parts];
}

/** A part with needs stays where they are met, even if the whole migrates. */
function placed(whole: ObjectSpec, part: string, needs: readonly string[], place: PlacePart): Partial<ObjectSpec> {
  const owner = place(needs, whole.owner);
  if (owner >= 0) return { owner, needs, universe: whole.universe && { name: whole.universe.name, sites: [] } };
  const reason = `${whole.name}.${part} needs ${needs.join(' and ')}; add that to the capabilities of a controller`;
  throw new InputError(reason, { path: whole.path });
}
