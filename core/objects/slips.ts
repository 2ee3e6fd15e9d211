// Mistakes that a type check would catch. Models run without one, so the kernel notes them, and they become warnings.
import type { Body } from './body.ts';
import { OutputPort } from './output.ts';

/** The topic of these notes. Their data is the warning. */
export const SLIP = ':slip';

/** One for each field that named an output, and now holds a value. */
export function overwrittenOutputs({ instance, outputs }: Body): string[] {
  const slips: string[] = [];
  for (const { name = '', options } of outputs) {
    if (options.name !== undefined) continue;
    const held: unknown = Object.getOwnPropertyDescriptor(instance, name)?.value;
    if (held === undefined || held === null || held instanceof OutputPort) continue;
    const model = instance.constructor.name;
    slips.push(`${model} assigns to its output ${name}, which no reader sees: write this.${name}.set(…)`);
  }
  return slips;
}

export const hearsEvents = ({ instance, components }: Body): boolean =>
  instance.onEvent !== undefined || components.some((component) => component.onEvent !== undefined);

export const unheardEvents = ({ instance }: Body): string =>
  `${instance.constructor.name} has no onEvent(), so the events that it is sent have no effect`;
