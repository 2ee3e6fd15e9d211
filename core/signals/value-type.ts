import { fromPlainText, show, toPlainText } from '../plain-data.ts';
import type { Estimator } from './estimators.ts';
import { flat, MAX_WIDTH, mix, type Geometry } from './geometry.ts';
import { structCodec, type Codec } from './struct-codec.ts';

/** A run of a value's numbers that share one unit and one arithmetic. A pose has two: position and orientation. */
export interface Field {
  /** Empty unless the type is a struct. */
  readonly name: string;
  readonly typeName: string;
  /** Where its numbers start within the value's. */
  readonly at: number;
  readonly components: readonly string[];
  readonly geometry: Geometry;
  /** A discrete field is held between samples, never estimated. */
  readonly isDiscrete: boolean;
}

/** What a port carries. Make one with `struct`, `defineType` or `plainData`. */
export interface ValueType<T> extends Codec<T> {
  readonly name: string;
  /** None for a type that travels as text. */
  readonly fields: readonly Field[];
  /** How many numbers a value has. */
  readonly width: number;
  /** Whether the whole value is a plain vector. */
  readonly isFlat: boolean;
  readonly estimator: Estimator<T> | undefined;
}

function valueType<T>(name: string, fields: readonly Field[], codec: Codec<T>): ValueType<T> {
  const width = fields.reduce((sum, field) => sum + field.components.length, 0);
  if (width > MAX_WIDTH) throw new Error(`type ${name} has ${width} numbers, and the limit is ${MAX_WIDTH}`);
  const isFlat = width > 0 && fields.every((field) => field.geometry.isFlat && !field.isDiscrete);
  return { name, fields, width, isFlat, estimator: undefined, ...codec };
}

/** A type of one field. */
export function simpleType<T>(
  name: string,
  layout: { components: readonly string[]; geometry?: Geometry; isDiscrete?: boolean },
  codec: Codec<T>,
): ValueType<T> {
  const { components, geometry = flat(components.length), isDiscrete = false } = layout;
  if (components.length === 0) throw new Error(`type ${name} needs at least one component`);
  return valueType(name, [{ name: '', typeName: name, at: 0, components, geometry, isDiscrete }], codec);
}

/** A discrete type for anything that JSON can hold. `check` throws on a value that does not belong. */
export function plainData<T>(name: string, check?: (value: T) => void): ValueType<T> {
  return valueType<T>(name, [], {
    encode(value) {
      check?.(value);
      if (value === undefined) throw new Error(`undefined is not a ${name}`);
      return toPlainText(value);
    },
    decode: (_data, _at, text = '') => fromPlainText(text) as T,
  });
}

/** A type made of named members, each with its own arithmetic: `struct('car', { position: vec3, heading: angle })`. */
export function struct<T extends object>(name: string, members: { [K in keyof T]: ValueType<T[K]> }): ValueType<T> {
  let width = 0;
  const layout = Object.entries<ValueType<unknown>>(members).map(([key, type]) => {
    if (type.width === 0) throw new Error(`${name}.${key}: a struct holds numbers only; give text a port of its own`);
    width += type.width;
    return { key, type, start: width - type.width };
  });
  if (width === 0) throw new Error(`type ${name} needs at least one member`);
  const fields = layout.flatMap(({ key, type, start }) =>
    type.fields.map((field) => ({ ...field, name: field.name ? `${key}.${field.name}` : key, at: start + field.at })),
  );
  return valueType(name, fields, structCodec(name, layout) as Codec<T>);
}

export interface TypeDefinition<T> {
  name: string;
  /** The name of each number, such as `['r', 'g', 'b']`. They share one unit. */
  components: readonly string[];
  toNumbers: (value: T) => readonly number[];
  fromNumbers: (numbers: number[]) => T;
  /** For values that wrap or are constrained. Default: that of plain vectors. */
  arithmetic?: {
    /** The shortest offset from `b` to `a`, with as many numbers as a value. Its length is the error. */
    subtract(a: number[], b: number[]): readonly number[];
    add(base: number[], offset: number[]): readonly number[];
  };
  /** Hold the value between samples. Default: false. */
  discrete?: boolean;
}

/** A type with its own numbers and, if need be, its own arithmetic. */
export function defineType<T>(definition: TypeDefinition<T>): ValueType<T> {
  const { name, components, toNumbers, fromNumbers, arithmetic, discrete } = definition;
  const width = components.length;
  const load = (data: Float64Array, at: number): number[] => Array.from(data.subarray(at, at + width));
  const store = (numbers: readonly number[], data: Float64Array, at: number): undefined => {
    if (numbers.length !== width) throw new Error(`a ${name} has ${width} numbers, not ${numbers.length}`);
    for (let i = 0; i < width; i++) {
      if (typeof numbers[i] !== 'number') throw new Error(`${components[i]} is ${show(numbers[i])}, not a number`);
      data[at + i] = numbers[i];
    }
  };
  const geometry: Geometry | undefined = arithmetic && {
    ...flat(width),
    isFlat: false,
    subtract: (a, aAt, b, bAt, offset) => store(arithmetic.subtract(load(a, aAt), load(b, bAt)), offset, 0),
    add: (base, at, offset, out, outAt) => store(arithmetic.add(load(base, at), load(offset, 0)), out, outAt),
  };
  return simpleType<T>(
    name,
    { components, geometry, isDiscrete: discrete },
    {
      encode: (value, data, at) => store(toNumbers(value), data, at),
      decode: (data, at) => fromNumbers(load(data, at)),
    },
  );
}

/** The same type, with every output of it read through `estimator`. */
export const withEstimator = <T>(type: ValueType<T>, estimator: Estimator<T>): ValueType<T> => ({ ...type, estimator });

export const isSameType = (a: ValueType<unknown>, b: ValueType<unknown>): boolean =>
  a.name === b.name && a.width === b.width;

/** Encodes a value and refuses NaN, whose bits vary between engines, and infinities, which soon give NaN. */
export function encodeFinite<T>(type: ValueType<T>, value: T, data: Float64Array, at: number): string | undefined {
  const text = type.encode(value, data, at);
  for (let i = 0; i < type.width; i++) {
    if (!Number.isFinite(data[at + i])) throw notFinite(type, i, data[at + i]);
  }
  return text;
}

function notFinite({ fields }: ValueType<unknown>, index: number, found: number): Error {
  const names = fields.flatMap(({ name, components }) => components.map((part) => [name, part].filter(Boolean)));
  return new Error(`${names[index].join('.') || 'the value'} is ${found}`);
}

/** Room for three values. It is taken while in use, since a user's type may itself call `interpolate`. */
let idleRoom: Float64Array | undefined;

/** The value `share` of the way from one value to another, in their type's own arithmetic. */
export function interpolate<T>(type: ValueType<T>, from: T, to: T, share: number): T {
  const room = idleRoom ?? new Float64Array(3 * MAX_WIDTH);
  idleRoom = undefined;
  const text = type.encode(from, room, type.width);
  type.encode(to, room, 2 * type.width);
  mixValues(type, room, type.width, 2 * type.width, share, room);
  const between = type.decode(room, 0, text);
  idleRoom = room;
  return between;
}

/** The same for two values among `data`. Discrete fields keep the first one's numbers. */
export function mixValues(
  { fields }: ValueType<unknown>,
  data: Float64Array,
  from: number,
  to: number,
  share: number,
  out: Float64Array,
): void {
  for (const { geometry, at, components, isDiscrete } of fields) {
    const end = at + components.length;
    if (isDiscrete) for (let i = at; i < end; i++) out[i] = data[from + i];
    else if (!geometry.isFlat) mix(geometry, data, from + at, to + at, share, out, at);
    else for (let i = at; i < end; i++) out[i] = data[from + i] + share * (data[to + i] - data[from + i]);
  }
}
