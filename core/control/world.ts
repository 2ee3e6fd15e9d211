import { InputError, unknownName } from '../errors.ts';
import { isSpawned, sortedByName, splitSignal } from '../names.ts';
import { describe, type Blueprint, type ObjectSpec, type PlacePart, type UniverseSpec } from '../objects/blueprint.ts';
import { DEFAULT_UNIVERSE } from '../objects/body.ts';
import type { ReplicaSpec } from '../objects/replica.ts';
import type { ModelClass } from '../objects/sim-object.ts';
import { depthOf, portOf } from '../objects/sources.ts';
import { inferTypes, wire } from '../objects/wiring.ts';
import { positionPortOf } from '../patterns/positions.ts';
import { replicationOf } from '../patterns/replication.ts';
import { fromPlainText } from '../plain-data.ts';
import { Ticker } from '../rate.ts';
import { keyOf, type Birth, type Subscription } from './frame.ts';
import { Mobility } from './mobility.ts';

/** The most objects in a scenario, and the most alive on one controller. */
export const MAX_OBJECTS = 1_000_000;

export type SyncMode = 'bounded' | 'lockstep' | 'free';

export interface ControllerSpec {
  readonly name: string;
  /** It takes part from this simulated time, up to but not including `leavesUs`. */
  readonly joinsUs: number;
  readonly leavesUs: number;
  readonly capabilities?: readonly string[];
  /** Whether it mirrors only what its objects read, even under the scope `everyone`. */
  readonly isLazy?: boolean;
}

export const canHost = ({ capabilities }: ControllerSpec, needs: readonly string[]): boolean =>
  needs.every((need) => capabilities?.includes(need));

export interface WorldSettings {
  readonly seed: number;
  readonly durationUs: number;
  readonly sync: SyncMode;
  readonly latencyUs: number;
  readonly peers: 'all' | 'mirrors';
  readonly controllers: readonly ControllerSpec[];
  readonly objects: readonly ObjectSpec[];
  /** By the names that scenarios and frames use. */
  readonly classes: ReadonlyMap<string, ModelClass>;
  /** With `fixed`, objects move only when their controller leaves. Default: `migrating`. */
  readonly ownership?: 'migrating' | 'fixed';
  readonly universes?: ReadonlyMap<string, UniverseSpec>;
}

/** A subscription that follows from a connection in the scenario. */
export interface DeclaredSubscription extends Subscription {
  readonly subscriber: number;
}

/** What every controller knows before time 0. It never changes, so controllers in one process share it. */
export class World {
  readonly settings: WorldSettings;
  /** In name order, which makes the order of declaration irrelevant. An object's id is its index. */
  readonly objects: readonly Blueprint[];
  readonly byName: ReadonlyMap<string, Blueprint>;
  /** Undefined if every object stays with its creator for good. */
  readonly mobility: Mobility | undefined;
  /** By controller: the date of its first step, or Infinity if it has none. */
  readonly firstStepsUs: readonly number[];
  /** By the controller that owns the object. */
  readonly subscriptions: readonly (readonly DeclaredSubscription[])[];

  constructor(settings: WorldSettings) {
    this.settings = settings;
    const described: Blueprint[] = [];
    for (const spec of settings.objects) {
      for (const blueprint of describe(spec, this.#placePart)) described.push(blueprint);
      if (described.length > MAX_OBJECTS) {
        throw new InputError(`with their parts, there are over ${MAX_OBJECTS} objects, which is the limit`, {
          path: spec.path,
        });
      }
    }
    this.objects = sortedByName(described, ({ spec }) => spec.name);
    this.objects.forEach((blueprint, id) => (blueprint.id = id));
    this.byName = new Map(this.objects.map((blueprint) => [blueprint.spec.name, blueprint]));
    wire(this.objects, this.byName);
    this.mobility = Mobility.isNeeded(settings) ? new Mobility(settings, this.objects) : undefined;
    this.firstStepsUs = this.#findFirstSteps();
    this.subscriptions = this.#findSubscriptions();
  }

  /** The time at or after which a controller runs no step. */
  endUs(controller: number): number {
    return Math.min(this.settings.durationUs, this.settings.controllers[controller].leavesUs);
  }

  /** Whether a reader goes through a mirror. In lockstep local readers do too, so that they are delayed alike. */
  needsMirror(reader: number, owner: number, isImmediate: boolean): boolean {
    return reader !== owner || (this.settings.sync === 'lockstep' && !isImmediate);
  }

  /** Whether a controller mirrors an output whether or not anything there reads it. */
  isKeptBy(controller: number, source: Blueprint, port: number): boolean {
    if (replicationOf(source, port).scope !== 'everyone' || this.settings.controllers[controller].isLazy) return false;
    const need = source.outputs[port].options.space?.needs;
    return need === undefined || canHost(this.settings.controllers[controller], [need]);
  }

  /** The object of the scenario that an object made during the run descends from. */
  ancestorOf(name: string): Blueprint | undefined {
    return isSpawned(name) ? this.byName.get(name.slice(0, name.indexOf('#'))) : undefined;
  }

  /** The blueprint of one controller's copy of a replicated object. It steps before the objects that call it. */
  describeCopy(replica: ReplicaSpec, owner: number, bornUs: number, id: number): Blueprint {
    const { Model, rate: rateHz, params, inputs, universe } = replica;
    const name = `${replica.name}@${this.settings.controllers[owner].name}`;
    const { pattern } = this.objects[0].spec;
    const spec = { Model, name, rateHz, params, inputs, owner, bornUs, pattern, path: [name], isCopy: true };
    const blueprints = describe({ ...spec, ...(universe && { universe: { name: universe, sites: [] } }) }, () => owner);
    if (blueprints.length > 1) throw new Error(`the replicated object ${replica.name} cannot have parts`);
    inferTypes(blueprints, this.byName);
    return Object.assign(blueprints[0], { id, level: -1 });
  }

  /** The blueprints of an object made during the run, and of its parts: the same wherever they are worked out. */
  describeBirth(birth: Birth): Blueprint[] {
    const { id, name, type, owner, rateHz, bornUs, inputs } = birth;
    const { classes, controllers, universes = new Map<string, never>() } = this.settings;
    const pattern = this.ancestorOf(name)?.spec.pattern;
    const Model = classes.get(type);
    if (!pattern || !Model) throw new Error(`${name}, of type ${type}, cannot be part of this world`);
    const universe = universes.get(birth.universe);
    if (!universe && birth.universe !== DEFAULT_UNIVERSE) {
      throw new Error(unknownName('universe', birth.universe, universes.keys()));
    }
    const { needs = [] } = Model;
    if (!canHost(controllers[owner], needs)) {
      throw new Error(`${type} needs ${needs.join(' and ')}, which its creator's controller lacks; make it a part`);
    }
    const params = fromPlainText(birth.params) as object;
    const spec = { name, Model, owner, universe, needs, birth, rateHz, bornUs, inputs, params, pattern, path: [name] };
    const blueprints = describe(spec, this.#placePart);
    // Each controller numbers its own objects, in a residue class of its own.
    blueprints.forEach((blueprint, i) => (blueprint.id = id + i * this.settings.controllers.length));
    const find = (wanted: string): Blueprint | undefined =>
      blueprints.find(({ spec }) => spec.name === wanted) ?? this.byName.get(wanted);
    inferTypes(blueprints, { get: find, keys: () => this.byName.keys() });
    return blueprints;
  }

  readonly #placePart: PlacePart = (needs, whole) => {
    const { controllers } = this.settings;
    return canHost(controllers[whole], needs) ? whole : controllers.findIndex((other) => canHost(other, needs));
  };

  #findFirstSteps(): number[] {
    const rates = this.settings.controllers.map((_, i) => new Set(this.mobility && [this.mobility.pulsesHz[i]]));
    for (const { spec } of this.objects) rates[spec.owner].add(spec.rateHz);
    return this.settings.controllers.map(({ joinsUs }, controller) => {
      let firstUs = Infinity;
      for (const rateHz of rates[controller]) firstUs = Math.min(firstUs, new Ticker(rateHz, joinsUs).timeUs);
      return firstUs < this.endUs(controller) ? firstUs : Infinity;
    });
  }

  #findSubscriptions(): DeclaredSubscription[][] {
    const { controllers } = this.settings;
    const byOwner = controllers.map(() => new Map<number, DeclaredSubscription>());
    const add = (subscriber: number, source: Blueprint, port: number, windowUs: number, isPinned: boolean): void => {
      const key = keyOf(source.id, port) * controllers.length + subscriber;
      const known = byOwner[source.spec.owner].get(key);
      const depth = Math.max(known?.depth ?? 0, depthOf(source, port, windowUs));
      byOwner[source.spec.owner].set(key, {
        subscriber,
        object: source.id,
        port,
        depth,
        isPinned: isPinned || known?.isPinned === true,
      });
    };
    for (const reader of this.objects) {
      for (const { source: signal, isImmediate, windowUs } of reader.inputs) {
        if (signal === undefined) continue;
        const [name, portName] = splitSignal(signal);
        const source = this.byName.get(name);
        if (!source || !this.needsMirror(reader.spec.owner, source.spec.owner, isImmediate)) continue;
        add(reader.spec.owner, source, portOf(source, portName), windowUs, positionPortOf(reader) === undefined);
      }
    }
    for (const source of this.objects) {
      for (const port of source.outputs.keys()) {
        if (replicationOf(source, port).scope !== 'everyone') continue;
        for (const other of controllers.keys()) {
          if (other !== source.spec.owner && this.isKeptBy(other, source, port)) add(other, source, port, 0, false);
        }
      }
    }
    return byOwner.map((subscriptions) => [...subscriptions.values()]);
  }
}
