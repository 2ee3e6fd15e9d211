import type { Body } from './body.ts';
import { OutputPort } from './output.ts';

/** The topic under which the kernel notes each, as `[class, field]`. */
export const OVERWRITTEN = ':overwritten';

/** The fields that named an output and now hold a value. Without a type check, `this.position = x` is an easy slip. */
export function overwrittenOutputs({ instance, outputs }: Body): string[] {
  const fields = outputs.flatMap(({ name, options }) => (options.name === undefined && name) || []);
  return fields.filter((field) => {
    const held: unknown = Object.getOwnPropertyDescriptor(instance, field)?.value;
    return held !== undefined && held !== null && !(held instanceof OutputPort);
  });
}
