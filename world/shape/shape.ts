import { messageOf } from '../../core/errors.ts';
import { Component, pose, string } from '../../core/index.ts';
import type { Host, Input, Output, Pose, Quaternion, SimObject, Vec3 } from '../../core/index.ts';
import { checked } from '../checked.ts';
import { appearanceSchema, colourSchema } from './appearance-schema.ts';
import type { Appearance, Geometry } from './appearance.ts';
import { into, isSamePlacement, isSamePose, outOf, placement, WORLD, type Placement } from './placement.ts';
import { RestingOutput } from './resting-output.ts';
import { sharedAppearance } from './shared-appearance.ts';
import { bareDescription, mount, SHAPE_PORTS, shapeDescription, shapeSpace } from './shape-space.ts';
import type { Mount, ShapeDescription } from './shape-space.ts';

export interface ShapeOptions extends Appearance, Partial<Placement> {
  /** The object whose shape carries this one. `position`, `orientation` and `scale` are then relative to it. */
  readonly parent?: string;
  /** The nodes that `moveNode` may move, of a group or of a glTF file. */
  readonly moving?: readonly string[];
  /** The nodes that `colourNode` may colour. */
  readonly coloured?: readonly string[];
  /** Asked after each step for where the shape now is, as in `() => this.position.last`. */
  readonly follows?: () => Vec3 | Partial<Placement> | undefined;
}

interface State {
  description: ShapeDescription;
  local: Placement;
  world: Placement | undefined;
  /** Whether `local` is still in the world's coordinates, because the new parent has not been heard of yet. */
  isAdopting: boolean;
  nodes: (Pose | null)[];
}

/** An object's shape: `shape = new Shape(this, { geometry })`. An object has one, and others know it by the object's name. */
export class Shape extends Component {
  readonly #state: State;
  readonly #follows: ShapeOptions['follows'];
  readonly #description: Output<ShapeDescription>;
  readonly #placement: RestingOutput<Placement>;
  readonly #mount: RestingOutput<Mount>;
  readonly #nodePoses: RestingOutput<Pose>[];
  readonly #nodeColours: Output<string>[];
  readonly #parent: Input<Placement>;
  readonly #parentDescription: Input<ShapeDescription>;
  #parentDescribedAt: number | undefined;
  readonly #movedNodes = new Set<number>();
  #hasMoved = true;
  #hasJumped = false;
  #hasNewParent = false;

  constructor(object: SimObject<object> | Host, options: ShapeOptions) {
    super(object);
    const { position, orientation, scale, parent, moving = [], coloured = [], follows, ...looks } = options;
    const appearance = sharedAppearance(looks);
    const isBare = parent === undefined && moving.length === 0 && coloured.length === 0;
    const description = isBare ? bareDescription(appearance) : { appearance, moving, coloured, parent, attachment: 0 };
    const local = placed(WORLD, { position, orientation, scale });
    const { host } = this;
    const named = (name: string): { name: string; space: typeof shapeSpace } => ({ name, space: shapeSpace });
    this.#state = { description, local, world: undefined, isAdopting: false, nodes: moving.map(() => null) };
    this.#follows = follows;
    this.#description = host.output(shapeDescription, { ...named(SHAPE_PORTS.description), initial: description });
    this.#placement = new RestingOutput(host.output(placement, named(SHAPE_PORTS.placement)));
    this.#mount = new RestingOutput(host.output(mount, named(SHAPE_PORTS.mount)));
    this.#nodePoses = moving.map((_, i) => new RestingOutput(host.output(pose, named(SHAPE_PORTS.nodePose(i)))));
    this.#nodeColours = coloured.map((_, i) => host.output(string, named(SHAPE_PORTS.nodeColour(i))));
    this.#parent = host.input(placement, { name: 'shape_parent' });
    this.#parentDescription = host.input(shapeDescription, { name: 'shape_parent_description' });
  }

  get appearance(): Appearance {
    return this.#state.description.appearance;
  }

  get parent(): string | undefined {
    return this.#state.description.parent;
  }

  /** Within its parent, or in the world if it has none. */
  get local(): Readonly<Placement> {
    return this.#state.local;
  }

  /** In the world. Until a parent is first heard of, that parent counts as being at the origin. */
  get world(): Readonly<Placement> {
    const { local, world, isAdopting } = this.#state;
    if (this.parent === undefined || isAdopting) return local;
    const parent = this.#parent.read();
    return parent ? outOf(parent, local) : (world ?? local);
  }

  /** Of the nodes that have been moved. */
  get poses(): Readonly<Record<string, Pose>> {
    const { description, nodes } = this.#state;
    return Object.fromEntries(nodes.flatMap((node, i) => (node ? [[description.moving[i], node]] : [])));
  }

  /** Takes a position, or any of `position`, `orientation` and `scale`, relative to its parent. */
  moveTo(to: Vec3 | Partial<Placement>): void {
    const local = placed(this.#state.local, asPlacement(to));
    if (isSamePlacement(local, this.#state.local) && !this.#state.isAdopting) return;
    this.#state.local = local;
    this.#state.isAdopting = false;
    this.#hasMoved = true;
  }

  /** As `moveTo`, and no site shows it on its way there. */
  jumpTo(to: Vec3 | Partial<Placement>): void {
    this.moveTo(to);
    this.#hasJumped = true;
  }

  /** Changes its parent, or with none sets it free. It stays where it is in the world. */
  attachTo(parent: string | undefined): void {
    if (parent === this.parent) return;
    this.#state.local = this.world;
    this.#state.isAdopting = parent !== undefined;
    this.#hasMoved = this.#hasNewParent = true;
    this.#describe({ parent, ancestors: undefined, attachment: this.#state.description.attachment + 1 });
    this.#followParent();
    this.#ride();
  }

  /** Gives it another geometry. */
  deform(geometry: Geometry): void {
    this.restyle({ geometry });
  }

  /** Changes any of its geometry, levels, views, view and whether it is hidden. */
  restyle(change: Partial<Appearance>): void {
    const appearance = checked(appearanceSchema, { ...this.appearance, ...change }, 'its shape');
    if (JSON.stringify(appearance) !== JSON.stringify(this.appearance)) this.#describe({ appearance });
  }

  /** Replaces the position and orientation of a node within its group. Default: its origin, unturned. */
  moveNode(node: string, to: Partial<Pose>): void {
    const index = indexOf(node, this.#state.description, 'moving');
    const before = this.#state.nodes[index];
    const { position, orientation } = placed({ ...WORLD, ...before }, to);
    if (before && isSamePose(before, { position, orientation })) return;
    this.#state.nodes[index] = { position, orientation };
    this.#movedNodes.add(index);
  }

  colourNode(node: string, colour: string): void {
    const output = this.#nodeColours[indexOf(node, this.#state.description, 'coloured')];
    if (output.last !== colour) output.set(checked(colourSchema, colour, `the colour of ${node}`));
  }

  override start(): void {
    this.#followParent();
  }

  override afterStep(): void {
    const followed = this.#follows?.();
    if (followed) this.moveTo(followed);
    if (this.parent !== undefined && this.#parent.source === undefined) this.attachTo(undefined);
    if (this.parent !== undefined) this.#traceAncestors();
    const state = this.#state;
    const world = this.parent === undefined ? state.local : this.#ride();
    const isNew = world !== state.world && world && !(state.world && isSamePlacement(world, state.world));
    this.#placement.update(isNew ? world : undefined, this.#hasJumped);
    state.world = world ?? state.world;
    // One that has been set free sends a last mount, which a reader may get before the description.
    const isMounted = this.parent === undefined ? this.#hasNewParent : !state.isAdopting;
    const { attachment } = state.description;
    const mounted = isMounted && this.#hasMoved ? { ...state.local, attachment } : undefined;
    this.#mount.update(mounted, this.#hasJumped || this.#hasNewParent);
    if (isMounted) this.#hasNewParent = false;
    this.#hasMoved = this.#hasJumped = false;
    for (let i = 0; i < this.#nodePoses.length; i++) {
      this.#nodePoses[i].update(this.#movedNodes.delete(i) ? (state.nodes[i] ?? undefined) : undefined);
    }
  }

  override save(): unknown {
    return [this.#state, this.#hasMoved, this.#hasNewParent, this.#outputs.map(({ stillSteps }) => stillSteps)];
  }

  override restore(saved: unknown): void {
    const [state, hasMoved, hasNewParent, stillSteps] = saved as [State, boolean, boolean, number[]];
    Object.assign(this.#state, { world: undefined }, state);
    this.#hasMoved = hasMoved;
    this.#hasNewParent = hasNewParent;
    this.#outputs.forEach((output, i) => (output.stillSteps = stillSteps[i]));
  }

  get #outputs(): { stillSteps: number }[] {
    return [this.#placement, this.#mount, ...this.#nodePoses];
  }

  /** Where its parent puts it in the world. */
  #ride(): Placement | undefined {
    const state = this.#state;
    const parent = this.#parent.read();
    if (!parent) return state.isAdopting ? state.local : undefined;
    if (!state.isAdopting) return outOf(parent, state.local);
    const world = state.local;
    this.moveTo(into(parent, world));
    return world;
  }

  #followParent(): void {
    const { parent } = this;
    this.#parentDescribedAt = undefined;
    for (const input of [this.#parent, this.#parentDescription]) input.disconnect();
    if (parent === undefined) return;
    if (typeof parent !== 'string') throw new Error('a parent is the name of an object, or undefined for none');
    if (parent === this.host.name) throw new Error('a shape cannot be its own parent');
    try {
      this.#parent.connect(`${parent}.${SHAPE_PORTS.placement}`);
      this.#parentDescription.connect(`${parent}.${SHAPE_PORTS.description}`);
    } catch (error) {
      throw new Error(`a parent is an object that has a shape: ${messageOf(error)}`, { cause: error });
    }
  }

  /**
   * Old news can put a shape among its own ancestors once, when it swaps places with its parent. To be there twice, it
   * must have gone round a loop.
   */
  #traceAncestors(): void {
    const { newestTime } = this.#parentDescription;
    if (newestTime === this.#parentDescribedAt) return;
    this.#parentDescribedAt = newestTime;
    const heard = this.#parentDescription.samplesAfter(-Infinity).at(-1)?.value;
    const ancestors = heard?.parent === undefined ? undefined : [heard.parent, ...(heard.ancestors ?? [])];
    const { name } = this.host;
    if (ancestors && ancestors.indexOf(name) !== ancestors.lastIndexOf(name)) {
      const loop = [name, this.parent, ...ancestors.slice(0, ancestors.indexOf(name) + 1)];
      throw new Error(`parents form a loop: ${loop.join(' is on ')}`);
    }
    if (ancestors?.join() !== this.#state.description.ancestors?.join()) this.#describe({ ancestors });
  }

  #describe(change: Partial<ShapeDescription>): void {
    this.#state.description = { ...this.#state.description, ...change };
    this.#description.set(this.#state.description);
  }
}

function asPlacement(to: Vec3 | Partial<Placement> | undefined): Partial<Placement> {
  if (to instanceof Object && ('x' in to || Array.isArray(to))) return { position: to as Vec3 };
  if (to instanceof Object && ('position' in to || 'orientation' in to || 'scale' in to)) return to;
  throw new Error('a shape moves to { x, y, z }, or to any of { position, orientation, scale }');
}

/** Copies what it takes, since a model may go on to change it. */
function placed(base: Placement, { position, orientation, scale = base.scale }: Partial<Placement>): Placement {
  if (position && !Number.isFinite(position.x + position.y + position.z)) {
    throw new Error('a position is three numbers, { x, y, z }');
  }
  if (!(scale > 0)) throw new Error(`the scale of a shape is above zero, not ${scale}`);
  return {
    position: position ? { x: position.x, y: position.y, z: position.z } : base.position,
    orientation: orientation ? normalised(orientation) : base.orientation,
    scale,
  };
}

function normalised({ x, y, z, w }: Quaternion): Quaternion {
  const norm = Math.sqrt(x * x + y * y + z * z + w * w);
  if (!(norm > 0)) throw new Error('an orientation is a quaternion { x, y, z, w } of some length');
  return { x: x / norm, y: y / norm, z: z / norm, w: w / norm };
}

function indexOf(node: string, description: ShapeDescription, list: 'moving' | 'coloured'): number {
  const index = description[list].indexOf(node);
  if (index < 0) throw new Error(`the node "${node}" is not in its shape's list of ${list} nodes`);
  return index;
}
