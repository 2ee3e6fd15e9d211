import { blaming } from '../errors.ts';
import { isPartName } from '../names.ts';
import type { Blueprint } from '../objects/blueprint.ts';
import type { Services, SpawnOptions } from '../objects/body.ts';
import type { Letter } from '../objects/events.ts';
import type { Clock } from '../objects/input.ts';
import { Referential, type ObjectRecord } from '../objects/referential.ts';
import type { ReplicaSpec } from '../objects/replica.ts';
import type { ModelClass } from '../objects/sim-object.ts';
import { wire } from '../objects/wiring.ts';
import { toPlainText } from '../plain-data.ts';
import type { Connections } from './connections.ts';
import { Copies } from './copies.ts';
import { addDigests, digestOf, EMPTY_DIGEST, subtractDigests, type Digest } from './fingerprint.ts';
import type { Birth } from './frame.ts';
import { isMovable } from './mobility.ts';
import type { Nursery } from './nursery.ts';
import type { Observer } from './observer.ts';
import type { Outbox } from './outbox.ts';
import type { Publisher } from './publisher.ts';
import { byRateGroup, type Schedule } from './schedule.ts';
import { MAX_OBJECTS, type World } from './world.ts';

export interface PopulationContext {
  readonly world: World;
  readonly self: number;
  readonly clock: Clock;
  readonly referentials: Map<string, Referential>;
  readonly schedule: Schedule;
  readonly connections: Connections;
  readonly publisher: Publisher;
  readonly outbox: Outbox;
  readonly observer: Observer;
  readonly nursery: Nursery;
  services(): Services;
  /** Runs a model's code outside its step. */
  runAs(object: Referential, action: () => void): void;
}

/** A controller's referentials coming and going. Both take effect at the end of an instant, so order within it is moot. */
export class Population {
  readonly copies = new Copies((spec, fromUs) => this.#makeCopy(spec, fromUs));
  /** Those of active universes. */
  readonly movable = new Set<Referential>();
  /** The wholes among those that were made here, off the sites of their universe. */
  readonly strays = new Set<Referential>();
  readonly #context: PopulationContext;
  #nextId: number;
  readonly #arriving = new Map<string, Blueprint>();
  #leaving: Referential[] = [];
  /** An object in transit counts here, and is taken off again where it arrives, so that the sum always holds it once. */
  #departed = EMPTY_DIGEST;

  constructor(context: PopulationContext) {
    const { world, self } = context;
    this.#context = context;
    this.#nextId = world.objects.length + self;
  }

  get digest(): Digest {
    let sum = this.#departed;
    for (const object of this.#context.referentials.values()) {
      if (!object.blueprint.spec.isCopy) sum = addDigests(sum, digestOf(object));
    }
    return sum;
  }

  /** Makes referentials that step from `fromUs` on, and connects their inputs. */
  admit(blueprints: readonly Blueprint[], fromUs: number): Referential[] {
    const { connections, observer } = this.#context;
    // Objects lie in memory much as they are made. In the order in which they step, the processor can fetch them ahead
    // of time, and a large world runs twice as fast.
    return this.#house(blueprints.toSorted(byRateGroup), fromUs, (object) => {
      const { inputs, spec } = object.blueprint;
      const isDeclared = !spec.birth && !spec.isCopy;
      inputs.forEach(({ source }, port) => {
        if (source !== undefined) connections.connect(object.name, object.body.inputs[port], source, isDeclared);
      });
      observer.entered?.(object);
    });
  }

  /** Carries on with objects that another controller has run until now. */
  resume(blueprints: readonly Blueprint[], records: readonly ObjectRecord[], epoch: number): Referential[] {
    return this.#house(blueprints, this.#context.clock.nowUs, (object, i) => {
      object.epoch = epoch;
      object.restore(records[i]);
      this.#departed = subtractDigests(this.#departed, digestOf(object));
    });
  }

  /** Lets go of objects, which have been removed or carry on elsewhere. */
  release(objects: readonly Referential[]): void {
    const { referentials, schedule, connections, publisher } = this.#context;
    schedule.remove(objects);
    for (const object of objects) {
      referentials.delete(object.name);
      this.movable.delete(object);
      this.strays.delete(object);
      this.copies.count(object, false);
      connections.disconnectAll(object);
      publisher.withdraw(object);
      this.#departed = addDigests(this.#departed, digestOf(object));
    }
  }

  spawn(creator: Referential, Model: ModelClass, { rate, params = {}, inputs = {}, universe }: SpawnOptions): string {
    const { world, self, referentials, clock } = this.#context;
    if (referentials.size + this.#arriving.size >= MAX_OBJECTS) {
      throw new Error(`a controller holds at most ${MAX_OBJECTS} objects`);
    }
    const birth: Birth = {
      id: this.#nextId,
      name: `${creator.name}#${creator.objectsMade + 1}`,
      type: typeNameOf(Model, world),
      owner: self,
      universe: universe ?? creator.body.universe,
      rateHz: rate ?? creator.blueprint.spec.rateHz,
      bornUs: clock.nowUs + 1,
      params: toPlainText(params),
      inputs: { ...inputs },
    };
    const blueprints = world.describeBirth(birth);
    const get = (name: string): Blueprint | undefined =>
      blueprints.find(({ spec }) => spec.name === name) ?? this.#blueprintOf(name);
    wire(blueprints, { get, keys: () => world.byName.keys() });
    creator.objectsMade++;
    this.#nextId += blueprints.length * world.settings.controllers.length;
    for (const blueprint of blueprints) this.#arriving.set(blueprint.spec.name, blueprint);
    this.#context.outbox.announce({ kind: 'birth', birth });
    return birth.name;
  }

  remove(object: Referential): void {
    if (object.isRemoved) return;
    object.isRemoved = true;
    this.#leaving.push(object);
    this.removeParts(object.blueprint);
  }

  /** Those that are here, of a whole that is gone. */
  removeParts({ parts }: Blueprint): void {
    for (const name of parts) {
      const part = this.#context.referentials.get(name);
      if (part) this.remove(part);
    }
  }

  settle(): void {
    if (this.#arriving.size === 0 && this.#leaving.length === 0) return;
    const { self, clock, outbox, observer } = this.#context;
    const born = [...this.#arriving.values()].filter(({ spec }) => spec.owner === self);
    this.#arriving.clear();
    for (const object of this.admit(born, clock.nowUs + 1)) {
      const isWhole = this.movable.has(object) && !isPartName(object.name);
      if (isWhole && !object.blueprint.spec.universe?.sites.includes(self)) this.strays.add(object);
    }
    const leaving = this.#leaving;
    this.#leaving = [];
    this.finish(leaving);
    this.release(leaving);
    for (const object of leaving) {
      outbox.announce({ kind: 'death', object: object.blueprint.id });
      observer.left?.(object);
    }
  }

  finish(objects: Iterable<Referential>): void {
    for (const object of objects) this.#context.runAs(object, () => object.finish());
  }

  readonly #onHandled = (letter: Letter): void => this.#context.observer.handled?.(letter, this.#context.clock.nowUs);

  /** `prepare` runs for each once all are there, since they may read each other. */
  #house(
    blueprints: readonly Blueprint[],
    fromUs: number,
    prepare: (object: Referential, i: number) => void,
  ): Referential[] {
    const { world, clock, referentials, schedule, nursery } = this.#context;
    const services = this.#context.services();
    const make = (blueprint: Blueprint): Referential =>
      new Referential(blueprint, nursery.take(blueprint), world.settings.seed, this.#onHandled);
    const objects = blueprints.map((blueprint) => blaming(blueprint.spec.name, clock.nowUs, () => make(blueprint)));
    // Apart from the making, so that what a step does not use lies elsewhere in memory.
    for (const object of objects) blaming(object.name, clock.nowUs, () => object.open(services));
    for (const object of objects) referentials.set(object.name, object);
    objects.forEach((object, i) => {
      this.copies.provideFor(object.blueprint, fromUs);
      this.copies.count(object, true);
      if (isMovable(object.blueprint)) this.movable.add(object);
      blaming(object.name, clock.nowUs, () => prepare(object, i));
      schedule.add(object, fromUs);
    });
    return objects;
  }

  #makeCopy(replica: ReplicaSpec, fromUs: number): Referential {
    const { world, self } = this.#context;
    const blueprint = world.describeCopy(replica, self, fromUs, this.#nextId);
    this.#nextId += world.settings.controllers.length;
    return this.admit([blueprint], fromUs)[0];
  }

  #blueprintOf(name: string): Blueprint | undefined {
    const { world, referentials } = this.#context;
    return world.byName.get(name) ?? referentials.get(name)?.blueprint ?? this.#arriving.get(name);
  }
}

function typeNameOf(Model: ModelClass, world: World): string {
  for (const [name, known] of world.settings.classes) if (known === Model) return name;
  throw new Error(`export ${Model.name} from a model file, so that other controllers can know what was made`);
}
