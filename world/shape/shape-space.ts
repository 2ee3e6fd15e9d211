// The outputs through which a shape is replicated.

import { integer, plainData, quaternion, real, struct, vec3, type Space, type ValueType } from '../../core/index.ts';
import { NONE } from '../../core/lists.ts';
import { toPlainText } from '../../core/plain-data.ts';
import type { Appearance } from './appearance.ts';
import type { Placement } from './placement.ts';

/** Actively replicated: every site has every shape, unless the scenario says otherwise under `spaces.shape`. */
export const shapeSpace: Space = { name: 'shape', pattern: { scope: 'everyone' } };

/** All of a shape that seldom changes. */
export interface ShapeDescription {
  readonly appearance: Appearance;
  /** The nodes whose poses are outputs. */
  readonly moving: readonly string[];
  /** The nodes whose colours are outputs. */
  readonly coloured: readonly string[];
  readonly parent?: string;
  /** Those that carry its parent, nearest first, as far as it has heard. A loop shows here. */
  readonly ancestors?: readonly string[];
  /** Counts its changes of parent. */
  readonly attachment: number;
}

/** A placement within a parent. It may arrive before or after the description, so it says which parent it is for. */
export interface Mount extends Placement {
  attachment: number;
}

const described = plainData<ShapeDescription>('shape');
const bareByLooks = new WeakMap<Appearance, ShapeDescription>();
const bareTexts = new WeakMap<ShapeDescription, string | undefined>();

export const shapeDescription: ValueType<ShapeDescription> = {
  ...described,
  encode: (value, data, at) => bareTexts.get(value) ?? described.encode(value, data, at),
};

/** That of a shape with no parent, and no nodes to move or colour. A crowd that shares its looks shares this and its text. */
export function bareDescription(appearance: Appearance): ShapeDescription {
  let description = bareByLooks.get(appearance);
  if (description) return description;
  description = { appearance, moving: NONE, coloured: NONE, parent: undefined, attachment: 0 };
  bareByLooks.set(appearance, description);
  bareTexts.set(description, toPlainText(description));
  return description;
}

export const mount: ValueType<Mount> = struct<Mount>('mount', {
  position: vec3,
  orientation: quaternion,
  scale: real,
  attachment: integer,
});

export const SHAPE_PORTS = {
  description: 'shape',
  /** In the world, even under a parent: universes and the scope `nearby` go by it. */
  placement: 'shape_placement',
  mount: 'shape_mount',
  nodePose: (index: number): string => `shape_pose${index}`,
  nodeColour: (index: number): string => `shape_colour${index}`,
} as const;

/** The objects that have a shape, from the members of the shape space. */
export function shapeOwners(members: readonly string[]): string[] {
  const suffix = `.${SHAPE_PORTS.description}`;
  return members.filter((signal) => signal.endsWith(suffix)).map((signal) => signal.slice(0, -suffix.length));
}
