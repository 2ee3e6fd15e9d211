// Mistakes that a type check would catch. Models run without one, so the kernel notes them, and they become warnings.
import type { Body } from './body.ts';
import { OutputPort } from './output.ts';

/** The topic of these notes. Their data is the warning. */
export const SLIP = ':slip';

/** One for each field that named an output, and now holds a value. */
export function overwrittenOutputs({ instance, outputs }: Body): string[] {
  const holdsValue = (field: string): boolean => {
    const held: unknown = Object.getOwnPropertyDescriptor(instance, field)?.value;
    return held !== undefined && held !== null && !(held instanceof OutputPort);
  };
  const { name: model } = instance.constructor;
  return outputs
    .flatMap(({ name, options }) => (options.name === undefined && name !== undefined && holdsValue(name) ? name : []))
    .map((field) => `${model} assigns to its output ${field}, which no reader sees: write this.${field}.set(…)`);
}

export const hearsEvents = ({ instance, components }: Body): boolean =>
  instance.onEvent !== undefined || components.some((component) => component.onEvent !== undefined);

export const unheardEvents = ({ instance }: Body): string =>
  `${instance.constructor.name} has no onEvent(), so the events that it is sent have no effect`;
