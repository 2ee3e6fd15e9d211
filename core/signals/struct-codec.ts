import { show } from '../plain-data.ts';

/** How a type's values become numbers, or a text, and back. */
export interface Codec<T> {
  /** Writes the value's numbers, or returns its text. Throws if it is not of this type. */
  encode(value: T, data: Float64Array, at: number): string | undefined;
  decode(data: Float64Array, at: number, text: string | undefined): T;
}

export interface Member {
  readonly key: string;
  readonly type: Codec<unknown>;
  /** Where its numbers start within the struct's. */
  readonly start: number;
}

type Members = Record<string, unknown>;
type Refusal = (value: unknown, key: string) => never;

export function structCodec(name: string, members: readonly Member[]): Codec<Members> {
  const refuse: Refusal = (value, key) => {
    throw new Error(`${show(value)} is not a ${name}: it has no ${key}`);
  };
  // Not before its first use, so that a page that forbids compiling can load types without a complaint.
  let codec: Codec<Members> | undefined;
  const make = (): Codec<Members> => (codec = compiled(members, refuse) ?? looping(members, refuse));
  return {
    encode: (value, data, at) => (codec ?? make()).encode(value, data, at),
    decode: (data, at) => (codec ?? make()).decode(data, at, undefined),
  };
}

function looping(members: readonly Member[], refuse: Refusal): Codec<Members> {
  return {
    encode(value: Members | undefined, data, at): undefined {
      for (const { key, type, start } of members) {
        const member = value?.[key];
        type.encode(member === undefined ? refuse(value, key) : member, data, at + start);
      }
    },
    decode: (data, at) =>
      Object.fromEntries(members.map(({ key, type, start }) => [key, type.decode(data, at + start, undefined)])),
  };
}

/**
 * The same with the loops written out, or undefined where that cannot be done. A loop that all structs share has to look
 * each member up by its name, and takes several times as long.
 */
function compiled(members: readonly Member[], refuse: Refusal): Codec<Members> | undefined {
  // In a literal, this key would set the prototype.
  if (members.some(({ key }) => key === '__proto__')) return undefined;
  const each = (line: (key: string, type: string, at: string) => string): string =>
    members.map(({ key, start }, i) => line(JSON.stringify(key), `type${i}`, `at + ${start}`)).join('\n');
  const source = `
    const [${each((_, type) => `${type},`)}] = types;
    return {
      encode(value, data, at) {
        let member;
        ${each(
          (key, type, at) => `
          member = value?.[${key}];
          ${type}.encode(member === undefined ? refuse(value, ${key}) : member, data, ${at});`,
        )}
      },
      decode: (data, at) => ({ ${each((key, type, at) => `${key}: ${type}.decode(data, ${at}, undefined),`)} }),
    };`;
  try {
    // eslint-disable-next-line @typescript-eslint/no-implied-eval -- The keys, its only outside text, are quoted.
    const make = new Function('types', 'refuse', source) as (types: unknown[], refuse: Refusal) => Codec<Members>;
    return make(
      members.map(({ type }) => type),
      refuse,
    );
  } catch (error) {
    if (error instanceof EvalError) return undefined;
    throw error;
  }
}
