import type { Blueprint } from '../../core/objects/blueprint.ts';
import type { OutputOptions } from '../../core/objects/output.ts';
import { show } from '../../core/plain-data.ts';
import type { Plan } from '../../transport/plan.ts';

const OUTPUT_OPTIONS: readonly (keyof OutputOptions<unknown>)[] = [
  'name',
  'initial',
  'estimator',
  'truth',
  'derivativeBounds',
  'space',
];

const WITH_UNIT = /^-?\d*\.?\d+ ?(us|ms|s|min|h|hz|khz|mm|cm|m|km|deg|%)$/i;

/** Models run without a type check. These hold whatever the network is. */
export const modelWarnings = ({ world: { objects } }: Plan): string[] => [
  ...strayOptions(objects),
  ...unreadUnits(objects),
];

/** The first object of a class stands for all. */
function strayOptions(objects: readonly Blueprint[]): string[] {
  const firsts = new Map(objects.toReversed().map((object) => [object.spec.Model, object]));
  const reason = `an output's options are { ${OUTPUT_OPTIONS.join(', ')} }`;
  return [...firsts.values()].flatMap(({ spec, outputs }) =>
    outputs.flatMap(({ name, options }) => {
      const strays =
        typeof options === 'object'
          ? Object.keys(options).filter((key) => !OUTPUT_OPTIONS.some((known) => known === key))
          : [options];
      return strays.map((stray) => `the option ${show(stray)} of ${spec.name}.${name} has no effect: ${reason}`);
    }),
  );
}

/** Every other quantity in a scenario has its unit, so people give parameters one too. */
function unreadUnits(objects: readonly Blueprint[]): Set<string> {
  const warnings = new Set<string>();
  const remedy = 'give it static params with a schema such as seconds, or write a bare number';
  for (const { spec } of objects) {
    if (spec.Model.params) continue;
    for (const key in spec.params) {
      const value = (spec.params as Record<string, unknown>)[key];
      if (typeof value !== 'string' || !WITH_UNIT.test(value)) continue;
      warnings.add(`${spec.Model.name} gets its parameter ${key} as a text, unit and all: ${remedy}`);
    }
  }
  return warnings;
}
