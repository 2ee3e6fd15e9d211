import { InputError, messageOf, unknownName } from '../errors.ts';
import { isSpawned, splitSignal, wholeName } from '../names.ts';
import type { ValueType } from '../signals/value-type.ts';
import type { Blueprint, InputBlueprint } from './blueprint.ts';
import { assignLevels, type Wire } from './levels.ts';
import { depthOf, matchingType, portOf } from './sources.ts';

/** The objects that can be named. */
export interface Roster {
  get(name: string): Blueprint | undefined;
  keys(): Iterable<string>;
}

function atInput<T>({ spec }: Blueprint, input: InputBlueprint, action: () => T): T {
  try {
    return action();
  } catch (error) {
    throw new InputError(messageOf(error), { path: [...spec.path, 'inputs', input.name] });
  }
}

/** A source that is made during the run is left out: it is checked when it appears. */
function wiresOf(reader: Blueprint, roster: Roster): Wire[] {
  return reader.inputs.flatMap((input) =>
    atInput(reader, input, () => {
      if (input.source === undefined) return [];
      const [name, portName] = splitSignal(input.source);
      const source = roster.get(name);
      if (source) return [{ reader, input, source, port: portOf(source, portName) }];
      if (isSpawned(name) && !input.isImmediate) return [];
      throw new Error(unknownName('object', name, roster.keys()));
    }),
  );
}

/** Fills in the types that ports take from their sources, as far as those are known. */
export function inferTypes(blueprints: readonly Blueprint[], roster: Roster): void {
  const settling = new Set<InputBlueprint>();
  const settle = (input: InputBlueprint): ValueType<unknown> | undefined => {
    if (input.type || !input.source?.includes('.') || settling.has(input)) return input.type;
    settling.add(input);
    const [name, portName] = splitSignal(input.source);
    const output = roster.get(name)?.outputs.find((candidate) => candidate.name === portName);
    return (input.type = output?.type ?? (output?.typeFrom && settle(output.typeFrom)));
  };
  for (const { inputs, outputs } of blueprints) {
    inputs.forEach(settle);
    for (const output of outputs) output.type ??= output.typeFrom?.type;
  }
}

/** Checks every declared connection, and settles types and the order of immediate inputs. */
export function wire(blueprints: readonly Blueprint[], roster: Roster): void {
  const wires = blueprints.flatMap((reader) => wiresOf(reader, roster));
  inferTypes(blueprints, roster);
  for (const blueprint of blueprints) {
    for (const { name, type, typeFrom } of blueprint.outputs) {
      if (type || !typeFrom) continue;
      const reason = `connect it to an output of a known type, since the output ${name} takes its type from it`;
      throw new InputError(reason, { path: [...blueprint.spec.path, 'inputs', typeFrom.name] });
    }
  }
  for (const { reader, input, source, port } of wires) {
    atInput(reader, input, () => {
      matchingType(source, port, input.type);
      depthOf(source, port, input.windowUs);
      if (input.isImmediate && source.spec.owner !== reader.spec.owner) {
        throw new Error(`an immediate input needs its source, ${source.spec.name}, on the same controller`);
      }
      const mayPart = (source.spec.universe?.policy ?? reader.spec.universe?.policy) !== undefined;
      if (input.isImmediate && mayPart && wholeName(source.spec.name) !== wholeName(reader.spec.name)) {
        throw new Error(`an immediate input ties it to ${source.spec.name}, so neither can be in an active universe`);
      }
    });
  }
  assignLevels(wires.filter(({ input }) => input.isImmediate));
}

/** For objects that another controller has made and wired: gives them the levels that they have there. */
export function orderAsWired(blueprints: readonly Blueprint[], find: Roster['get']): void {
  const wires = blueprints.flatMap((reader) =>
    reader.inputs.flatMap((input) => {
      if (!input.isImmediate || input.source === undefined) return [];
      const [name, portName] = splitSignal(input.source);
      const source = blueprints.find(({ spec }) => spec.name === name) ?? find(name);
      return source ? [{ reader, input, source, port: portOf(source, portName) }] : [];
    }),
  );
  assignLevels(wires);
}
