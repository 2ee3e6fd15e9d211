import { InputError, type Place } from '../errors.ts';
import { isPlainObject } from '../plain-data.ts';
import type { ModelClass } from './sim-object.ts';

/** Not by its class, since a model may bring its own copy of zod. Those of zod 3 have no `def`. */
const isSchema = (value: unknown): boolean => 'safeParse' in Object(value) && 'def' in Object(value);
const isNames = (value: unknown): boolean => Array.isArray(value) && value.every((name) => typeof name === 'string');
const isParsers = (value: unknown): boolean =>
  isPlainObject(value) && Object.values(value).every((parse) => typeof parse === 'function');

const FORMS = [
  ['params', isSchema, 'a schema, as in z.object({ speed: z.number().default(1) }), with the z of mirrorlab'],
  ['needs', isNames, "a list of capabilities, as in ['sound']"],
  ['files', isParsers, 'a function for each parameter that names a file, as in { map: (text) => JSON.parse(text) }'],
] as const;

/** Model files are compiled without a type check, so their classes may declare anything. */
export function checkStatics(name: string, Model: ModelClass, place?: Place): void {
  for (const [key, isRight, form] of FORMS) {
    if (Model[key] !== undefined && !isRight(Model[key]))
      throw new InputError(`static ${key} of ${name} must be ${form}`, place);
  }
}
