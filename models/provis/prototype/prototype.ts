// A prototype is plain data that is never changed: an edit gives a new one.

import type { Pose, Vec3 } from '../../../core/index.ts';
import type { Geometry } from '../../../world/index.ts';
import { lookUp, type Named } from '../documents.ts';
import { solidsOf, type Solid } from '../geometry/solids.ts';
import type { Library, PartKind } from '../parts/kind.ts';
import type { Joint } from './joints.ts';
import type { Mark } from './marks.ts';

/** Its pose is in the world's frame. */
export interface PlacedPart extends Pose {
  readonly kind: string;
}

interface Plug {
  readonly part: string;
  /** In that part's frame. */
  readonly at: Vec3;
}

/** A chain of straight links, each of which keeps its length. */
export interface Wire {
  /** One end, each joint, then the other end. */
  readonly points: readonly Vec3[];
  readonly radius: number;
  /** The bending limit: an arc of this radius must fit in each joint, within half of either link. */
  readonly bendRadius: number;
  readonly from?: Plug;
  readonly to?: Plug;
}

export interface Limits {
  readonly massKg?: number;
  /** How far the centre of mass may lie from the main part's own y axis, in metres. */
  readonly offAxis?: number;
}

export interface Prototype {
  readonly version: 1;
  readonly limits: Limits;
  /** A copy of each library entry that is in use, so that a saved prototype needs no library. */
  readonly kinds: Library;
  readonly parts: Named<PlacedPart>;
  /** By the name of the part that each one holds. */
  readonly joints: Named<Joint>;
  readonly wires: Named<Wire>;
  /** By `markName`. */
  readonly marks: Named<Mark>;
}

export const EMPTY_PROTOTYPE: Prototype = {
  version: 1,
  limits: {},
  kinds: {},
  parts: {},
  joints: {},
  wires: {},
  marks: {},
};

export const partOf = ({ parts }: Prototype, name: string): PlacedPart => lookUp('part', parts, name);
export const kindOf = (prototype: Prototype, part: string): PartKind => prototype.kinds[partOf(prototype, part).kind];

export const jointOf = ({ joints }: Prototype, part: string): Joint | undefined =>
  Object.hasOwn(joints, part) ? joints[part] : undefined;

export const childrenOf = ({ joints }: Prototype, part: string): string[] =>
  Object.keys(joints).filter((child) => joints[child].parent === part);

/** A part and all that it carries, each after its parent. */
export const assemblyOf = (prototype: Prototype, part: string): string[] => [
  part,
  ...childrenOf(prototype, part).flatMap((child) => assemblyOf(prototype, child)),
];

export const rootsOf = (prototype: Prototype): string[] =>
  Object.keys(prototype.parts).filter((part) => !jointOf(prototype, part));

/** Those that hang from no root, since their joints form a loop. */
export function loopedParts(prototype: Prototype): string[] {
  const held = new Set(rootsOf(prototype).flatMap((root) => assemblyOf(prototype, root)));
  return Object.keys(prototype.parts).filter((part) => !held.has(part));
}

export function solidsOfPart(prototype: Prototype, part: string, pose: Pose = partOf(prototype, part)): Solid[] {
  const { geometry, collision = geometry } = kindOf(prototype, part);
  return solidsOf(collision, pose);
}

export const wireGeometry = ({ points, radius }: Wire): Geometry => ({
  kind: 'tube',
  radius,
  points,
  colour: '#e0662b',
});

/** Of a part or a wire. */
export const solidsNamed = (prototype: Prototype, name: string): Solid[] =>
  Object.hasOwn(prototype.wires, name) ? solidsOf(wireGeometry(prototype.wires[name])) : solidsOfPart(prototype, name);

export const namesOf = ({ parts, wires }: Prototype): string[] => [...Object.keys(parts), ...Object.keys(wires)];

export const isTaken = ({ parts, wires, marks }: Prototype, name: string): boolean =>
  [parts, wires, marks].some((items) => Object.hasOwn(items, name));

/** `battery`, then `battery-2`. */
export function freeName(prototype: Prototype, stem: string): string {
  let name = stem;
  for (let count = 2; isTaken(prototype, name); count++) name = `${stem}-${count}`;
  return name;
}
