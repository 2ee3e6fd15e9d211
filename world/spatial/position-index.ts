import { SimObject, z, type Input, type Pose, type Space, type Step, type Vec3 } from '../../core/index.ts';
import { Divergence } from '../replicated/divergence.ts';
import { Shortlist } from '../replicated/sketch.ts';
import { Dozing } from '../shape/dozing.ts';
import { nearestFirst } from './nearest-first.ts';
import { PointGrid } from './point-grid.ts';
import { indexParams } from './shape-index.ts';

/** For outputs that a `PositionIndex` is to find: a vec3, or a pose or struct that has a `position`. */
export const positionSpace: Space = { name: 'position' };

export interface Neighbour<T = Vec3> {
  /** That of its object. */
  readonly name: string;
  readonly position: Vec3;
  /** The whole value of its output. It is shared, so do not change it. */
  readonly value: T;
  readonly distance: number;
}

/** One output of the space. */
interface Followed<T> {
  readonly input: Input<T>;
  readonly dozing: Dozing;
}

const params = indexParams.extend({
  space: z.string().default(positionSpace.name).describe('The space whose outputs it indexes'),
});

/** A replicated object that finds plain position outputs, for crowds that have no need of shapes. */
export class PositionIndex<T extends Vec3 | Pick<Pose, 'position'> = Vec3> extends SimObject<z.output<typeof params>> {
  static override readonly params = params;
  readonly divergence = new Divergence(this, `the ${this.params.space} index`, () =>
    this.#shortlist.entries((_, member) => this.#positions[member]),
  );
  #signals: readonly string[] = [];
  #shortlist = new Shortlist([]);
  /** Whether an object has several outputs in the space. */
  #hasNamesakes = false;
  // By member, side by side, so that a query visits no object for each.
  #grid = new PointGrid(0, this.params.cell);
  #followed: Followed<T>[] = [];
  #names: string[] = [];
  #values: (T | undefined)[] = [];
  #positions: (Vec3 | undefined)[] = [];

  step({ time }: Step): void {
    const signals = this.members({ name: this.params.space });
    if (signals !== this.#signals) this.#enrol(signals);
    for (let member = 0; member < signals.length; member++) {
      const { input, dozing } = this.#followed[member];
      if (dozing.isDue(input.newestTime ?? -1, time) && this.#store(member, input.read())) dozing.stir();
    }
  }

  /**
   * Nearest first; ties go by name, then as the outputs were declared. An object that asks about its own position is
   * among them.
   */
  near(point: Vec3, radius: number): Neighbour<T>[] {
    const { found, distances } = this.#grid;
    const neighbours = new Array<Neighbour<T>>(this.#grid.within(point, radius));
    // Names cannot settle every tie then.
    if (this.#hasNamesakes) found.subarray(0, neighbours.length).sort();
    for (let i = 0; i < neighbours.length; i++) {
      const member = found[i];
      const position = this.#positions[member];
      const value = this.#values[member];
      neighbours[i] = { name: this.#names[member], position, value, distance: distances[member] } as Neighbour<T>;
    }
    return nearestFirst(neighbours);
  }

  /** Returns whether the member is in a new place. */
  #store(member: number, value: T | undefined): boolean {
    const position = value === undefined ? undefined : positionIn(value, this.#signals[member]);
    this.#values[member] = value;
    this.#positions[member] = position;
    if (position) return this.#grid.place(member, position);
    this.#grid.remove(member);
    return false;
  }

  #enrol(signals: readonly string[]): void {
    const before = new Map(
      this.#signals.map((signal, member) => [
        signal,
        { followed: this.#followed[member], value: this.#values[member] },
      ]),
    );
    this.#signals = signals;
    this.#shortlist = new Shortlist(signals);
    this.#grid = new PointGrid(signals.length, this.params.cell);
    this.#names = signals.map((signal) => signal.slice(0, signal.lastIndexOf('.')));
    this.#hasNamesakes = this.#names.some((name, member, names) => name === names[member + 1]);
    this.#followed = signals.map((signal) => before.get(signal)?.followed ?? this.#follow(signal));
    [this.#values, this.#positions] = [[], []];
    signals.forEach((signal, member) => this.#store(member, before.get(signal)?.value));
  }

  #follow(signal: string): Followed<T> {
    const input = this.input<T>();
    input.connect(signal);
    return { input, dozing: new Dozing() };
  }
}

function positionIn(value: unknown, signal: string): Vec3 {
  const position = ((value as Partial<Pose> | null)?.position ?? value) as Partial<Vec3> | null;
  if (typeof position?.z === 'number') return position as Vec3;
  throw new Error(`${signal} cannot be indexed: it is not a vec3, and has no position`);
}
