import { isPartName } from '../names.ts';
import type { Blueprint } from '../objects/blueprint.ts';
import { DEFAULT_UNIVERSE } from '../objects/body.ts';
import type { ObjectKind } from '../objects/sim-object.ts';
import { positionPortOf, POSITIONS } from '../patterns/positions.ts';
import { Listing } from './listing.ts';
import { isMovable } from './mobility.ts';
import type { World } from './world.ts';

/** Who owns an object. The epoch counts changes of owner. */
export interface Ownership {
  readonly owner: number;
  readonly epoch: number;
}

/** The objects that one controller knows of: those of the scenario, plus the births and less the deaths it has seen. */
export class Directory {
  readonly world: World;
  readonly #bornByName = new Map<string, Blueprint>();
  readonly #bornById = new Map<number, Blueprint>();
  /** By id and by name. Objects made during the run are simply forgotten, unless news of them can come out of order. */
  readonly #gone = new Set<number | string>();
  readonly #homes: Ownership[];
  /** The owner table, by id, of the objects that have moved. */
  readonly #moved = new Map<number, Ownership>();
  readonly #all = (): Blueprint[] => this.all();
  readonly #byKind = new Listing(this.#all, ({ spec }, kind: ObjectKind) =>
    isKind(spec.Model, kind) ? [spec.name] : [],
  );
  readonly #bySpace = new Listing(this.#all, signalsIn);
  readonly #byUniverse = new Listing(this.#all, (blueprint, universe: string) => {
    const { name, universe: own } = blueprint.spec;
    return (own?.name ?? DEFAULT_UNIVERSE) === universe && !isPartName(name) ? [blueprint] : [];
  });

  constructor(world: World) {
    this.world = world;
    this.#homes = world.settings.controllers.map((_, owner) => ({ owner, epoch: 0 }));
  }

  get(name: string): Blueprint | undefined {
    return this.#unlessGone(this.world.byName.get(name)) ?? this.#bornByName.get(name);
  }

  byId(id: number): Blueprint | undefined {
    return this.#unlessGone(this.world.objects.at(id)) ?? this.#bornById.get(id);
  }

  isGone(object: number | string): boolean {
    return this.#gone.has(object);
  }

  all(): Blueprint[] {
    return [...this.world.objects.filter(({ id }) => !this.#gone.has(id)), ...this.#bornById.values()];
  }

  ownership(blueprint: Blueprint): Ownership {
    return (isMovable(blueprint) ? this.#moved.get(blueprint.id) : undefined) ?? this.#homes[blueprint.spec.owner];
  }

  /** Enters a move in the owner table, unless it holds a later one. Returns whether it did. */
  settle(id: number, ownership: Ownership): boolean {
    if (ownership.epoch <= (this.#moved.get(id)?.epoch ?? 0)) return false;
    this.#moved.set(id, ownership);
    return true;
  }

  /** Where to send an event. An object of which no news has come yet is looked for with its first ancestor. */
  route(name: string): number | undefined {
    const known = this.world.byName.get(name) ?? this.#bornByName.get(name) ?? this.world.ancestorOf(name);
    return known && this.ownership(known).owner;
  }

  find(kind: ObjectKind, nowUs: number): readonly string[] {
    return this.#byKind.get(kind, nowUs);
  }

  members(space: string, nowUs: number): readonly string[] {
    return this.#bySpace.get(space, nowUs);
  }

  inhabitants(universe: string, nowUs: number): readonly Blueprint[] {
    return this.#byUniverse.get(universe, nowUs);
  }

  add(blueprint: Blueprint): void {
    this.#bornByName.set(blueprint.spec.name, blueprint);
    this.#bornById.set(blueprint.id, blueprint);
    this.#outdate(blueprint);
  }

  /** The name is unknown if the news of its end has overtaken that of its birth. */
  remove(id: number, name: string | undefined): void {
    const blueprint = this.byId(id);
    this.#bornById.delete(id);
    if (name !== undefined) this.#bornByName.delete(name);
    if (this.world.mobility || id < this.world.objects.length) this.#gone.add(id).add(name ?? id);
    if (blueprint) this.#outdate(blueprint);
  }

  #outdate(blueprint: Blueprint): void {
    for (const listing of [this.#byKind, this.#bySpace, this.#byUniverse]) listing.outdate(blueprint);
  }

  #unlessGone(blueprint: Blueprint | undefined): Blueprint | undefined {
    return blueprint && this.#gone.has(blueprint.id) ? undefined : blueprint;
  }
}

function signalsIn(blueprint: Blueprint, space: string): string[] {
  const { spec, outputs } = blueprint;
  const members =
    space === POSITIONS.name
      ? outputs.filter((_, port) => positionPortOf(blueprint)?.port === port)
      : outputs.filter(({ options }) => options.space?.name === space);
  return members.map(({ name }) => `${spec.name}.${name}`);
}

export const isKind = (Model: ObjectKind, kind: ObjectKind): boolean =>
  Model === kind || Model.prototype instanceof kind;
