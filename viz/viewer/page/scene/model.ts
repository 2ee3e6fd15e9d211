import { Box3, Color, Matrix4, Quaternion, Sphere, Vector3 } from 'three';
import type { Geometry } from '../../../../world/shape/appearance.ts';
import { DRIVE_WIDTHS, type Drive } from '../../protocol.ts';
import type { Finish, Surface } from './finishes.ts';
import type { FileNode } from './gltf.ts';
import { PLANE, solidsOf } from './primitives.ts';

/** A node that an output moves. */
interface Joint {
  /** The joint that carries it, or -1 for the shape itself. */
  readonly carrier: number;
  /** Its group, within its carrier. */
  readonly group: Matrix4;
  /** Where it is in its group until it is first moved. */
  readonly rest: Matrix4;
  readonly scale: Vector3;
  /** Where its pose lies among the thing's driven numbers. */
  readonly poseAt: number;
}

export interface Piece {
  readonly finish: Finish;
  readonly ghost: Finish;
  readonly carrier: number;
  /** Where its matrix, within its carrier, and then its red, green and blue lie among the model's numbers. */
  readonly at: number;
  /** Where its colour lies among the thing's driven numbers, or -1. */
  readonly colourAt: number;
  /** The nearest named node. */
  readonly part: string | undefined;
  readonly isFloor: boolean;
}

/** A geometry as flat lists, which are quick to place. A joint comes after its carrier. */
export interface Model {
  readonly joints: Joint[];
  readonly pieces: Piece[];
  /** Kept together, since a crowd's frame is spent mostly on waiting for memory. */
  readonly numbers: number[];
  /** At rest. */
  readonly bounds: Box3;
  /** How far from its origin it can extend. A joint can take a piece anywhere. */
  readonly reach: number;
}

/** What a node hands down to its children. */
interface Heritage extends Pick<Piece, 'carrier' | 'colourAt' | 'part'> {
  readonly matrix: Matrix4;
  readonly atRest: Matrix4;
  readonly colour: Color | undefined;
  readonly opacity: number | undefined;
}

const UNPAINTED = new Color('#93a7bb');
const ORIGIN = new Vector3();
const UNTURNED = new Quaternion();
const UNKNOWN_SIZE = { x: 0.2, y: 0.2, z: 0.2 };

/** Where a drive's numbers start among a thing's, or -1. */
export function drivenAt(drives: readonly Drive[], kind: Drive['kind'], node?: string): number {
  let at = 0;
  for (const drive of drives) {
    if (drive.kind === kind && (drive.kind === 'scale' || drive.node === node)) return at;
    at += DRIVE_WIDTHS[drive.kind];
  }
  return -1;
}

export const drivenCount = (drives: readonly Drive[]): number =>
  drives.reduce((sum, { kind }) => sum + DRIVE_WIDTHS[kind], 0);

export function modelOf(root: Geometry, drives: readonly Drive[], open: (file: string) => FileNode | undefined): Model {
  const model: Omit<Model, 'reach'> = { joints: [], pieces: [], numbers: [], bounds: new Box3() };

  function enter(outer: Heritage, local: Matrix4, name: string | undefined): Heritage {
    const [poseAt, colourAt] = [drivenAt(drives, 'pose', name), drivenAt(drives, 'colour', name)];
    const inner = {
      ...outer,
      matrix: outer.matrix.clone().multiply(local),
      atRest: outer.atRest.clone().multiply(local),
      colourAt: colourAt < 0 ? outer.colourAt : colourAt,
      part: name ?? outer.part,
    };
    if (poseAt < 0) return inner;
    const scale = new Vector3();
    local.decompose(new Vector3(), new Quaternion(), scale);
    model.joints.push({ carrier: outer.carrier, group: outer.matrix, rest: local, scale, poseAt });
    return { ...inner, carrier: model.joints.length - 1, matrix: new Matrix4() };
  }

  function add(node: Heritage, surface: Surface, local: Matrix4, own = { colour: UNPAINTED, opacity: 1 }): void {
    const { carrier, colourAt, part, colour = own.colour, opacity = own.opacity } = node;
    if (opacity === 0) return;
    const isFloor = surface === PLANE;
    const at = model.numbers.length;
    model.numbers.push(...node.matrix.clone().multiply(local).elements, colour.r, colour.g, colour.b);
    const finish = surface.finish(opacity);
    model.pieces.push({ finish, ghost: surface.ghost, carrier, at, colourAt, part, isFloor });
    model.bounds.union(surface.bounds.clone().applyMatrix4(node.atRest.clone().multiply(local)));
  }

  function addFile({ name, matrix, mesh, children }: FileNode, outer: Heritage): void {
    const node = enter(outer, matrix, name);
    if (mesh) add(node, mesh.surface, new Matrix4(), mesh);
    for (const child of children) addFile(child, node);
  }

  function addGeometry(geometry: Geometry, outer: Heritage): void {
    const { position = ORIGIN, orientation = UNTURNED, scale = 1, colour, opacity = outer.opacity } = geometry;
    const turn = new Quaternion(orientation.x, orientation.y, orientation.z, orientation.w);
    const local = new Matrix4().compose(new Vector3().copy(position), turn, new Vector3().setScalar(scale));
    const paint = colour === undefined ? {} : { colour: new Color(colour), colourAt: -1 };
    const node = enter({ ...outer, ...paint, opacity }, local, geometry.name);
    if (geometry.kind === 'group') return geometry.children.forEach((child) => addGeometry(child, node));
    const file = geometry.kind === 'gltf' && open(geometry.file);
    if (file) return addFile(file, node);
    const form = geometry.kind === 'gltf' ? ({ kind: 'box', size: geometry.size ?? UNKNOWN_SIZE } as const) : geometry;
    for (const [surface, matrix] of solidsOf(form)) add(node, surface, matrix);
  }

  const none = { part: undefined, colour: undefined, opacity: undefined };
  addGeometry(root, { ...none, carrier: -1, colourAt: -1, matrix: new Matrix4(), atRest: new Matrix4() });
  const { center, radius } = model.bounds.getBoundingSphere(new Sphere());
  return { ...model, reach: model.joints.length > 0 ? Infinity : center.length() + radius };
}
