import { blaming, ModelError } from '../errors.ts';
import { NONE } from '../lists.ts';
import type { Blueprint } from '../objects/blueprint.ts';
import type { Services } from '../objects/body.ts';
import type { Letter } from '../objects/events.ts';
import type { Clock } from '../objects/input.ts';
import { endStartUp } from '../objects/quick-ports.ts';
import type { Referential } from '../objects/referential.ts';
import type { Step } from '../objects/sim-object.ts';
import { replicationOf } from '../patterns/replication.ts';
import type { History } from '../signals/history.ts';
import { Connections } from './connections.ts';
import { Directory } from './directory.ts';
import type { Digest } from './fingerprint.ts';
import type { Frame, Outgoing } from './frame.ts';
import { Gate } from './gate.ts';
import { Handovers } from './handovers.ts';
import { Inbox } from './inbox.ts';
import { Migrations } from './migrations.ts';
import { Mirrors } from './mirrors.ts';
import type { Mobility } from './mobility.ts';
import { Nursery } from './nursery.ts';
import type { Observer } from './observer.ts';
import { Outbox } from './outbox.ts';
import { Population } from './population.ts';
import { Post } from './post.ts';
import { Publisher } from './publisher.ts';
import type { RateGroup } from './rate-group.ts';
import { Schedule } from './schedule.ts';
import { servicesOf } from './services.ts';
import type { DeclaredSubscription, World } from './world.ts';

/** By then inputs have their first values, and the run is long enough to be worth compiling again. */
const [START_US, START_STEPS] = [1_000_000, 50_000];

/**
 * Runs the objects of one site. It is a pure state machine: frames go in by `receive`, and `step` returns frames to
 * send. It never waits, and knows nothing of host time or of how frames travel.
 */
export class Controller {
  readonly index: number;
  /** The date of the step to come, or Infinity once it has finished. */
  nextUs: number;
  objectSteps = 0;
  readonly referentials = new Map<string, Referential>();
  readonly directory: Directory;
  #endUs: number;
  readonly #world: World;
  readonly #observer: Observer;
  readonly #clock: Clock = { nowUs: 0 };
  readonly #schedule = new Schedule();
  readonly #gate: Gate;
  readonly #inbox: Inbox;
  readonly #outbox: Outbox;
  readonly #post: Post;
  readonly #migrations: Migrations;
  readonly #mirrors: Mirrors;
  readonly #publisher: Publisher;
  readonly #connections: Connections;
  readonly #population: Population;
  /** Whatever is running a model's code. */
  #runner: { readonly running: Referential } | undefined;

  constructor(world: World, self: number, observer: Observer = {}, nursery = new Nursery()) {
    this.index = self;
    this.nextUs = world.firstStepsUs[self];
    this.#endUs = world.endUs(self);
    this.#world = world;
    this.#observer = observer;

    const { referentials } = this;
    const [clock, schedule] = [this.#clock, this.#schedule];
    const gate = (this.#gate = new Gate(world, self));
    const outbox = (this.#outbox = new Outbox(world, self));
    const directory = (this.directory = new Directory(world));
    const mirrors = (this.#mirrors = new Mirrors(self, directory, outbox, clock));
    const publisher = (this.#publisher = new Publisher(outbox, world.settings.sync === 'free'));
    const hooks = { services: (): Services => services, runAs: this.#runAs, current: () => this.#current };
    // One context grows as the parts are made. Spread into a copy for each, it would cost as much as a hundred steps.
    const base = { world, self, clock, referentials, observer, outbox, directory, mirrors, publisher, schedule, gate };
    const connections = (this.#connections = new Connections(base));
    const post = (this.#post = new Post(base));
    const connected = Object.assign(base, hooks, { connections, post, nursery });
    const population = (this.#population = new Population(connected));
    const peopled = Object.assign(connected, { population });
    const parts = Object.assign(peopled, { handovers: new Handovers(peopled) });
    const migrations = (this.#migrations = new Migrations(parts));
    const services = servicesOf(Object.assign(parts, { migrations }));
    this.#inbox = new Inbox(parts);

    const { joinsUs } = world.settings.controllers[self];
    const fromUs = this.nextUs < Infinity ? this.nextUs : joinsUs;
    population.admit(
      world.objects.filter(({ spec }) => spec.owner === self),
      fromUs,
    );
    if (world.mobility) this.#prepareForArrivals(world.mobility, fromUs);
    for (const blueprint of world.objects) mirrors.adopt(blueprint, true);
    for (const subscription of world.subscriptions[self]) this.#honour(subscription);
    connections.settle();
  }

  /** Whether the gate lets the next step run. */
  get isReady(): boolean {
    return this.#gate.isOpen(this.nextUs);
  }

  /** The controllers that the gate waits for. */
  get awaited(): number[] {
    return this.#gate.awaited(this.nextUs);
  }

  /** The object whose step has begun and not ended. */
  get running(): string | undefined {
    return this.#runner?.running.name;
  }

  get digest(): Digest {
    return this.#population.digest;
  }

  get peakMirrors(): number {
    return this.#mirrors.peak;
  }

  /** What this controller has of an output, for an onlooker: its mirror, or else its referential's own samples. */
  historyOf(source: Blueprint, port: number): History | undefined {
    return this.#mirrors.historyOf(source, port) ?? this.referentials.get(source.spec.name)?.outputs[port].history;
  }

  /** Brings the end forward. It must be after `nextUs`, which its peers have been promised. */
  endAt(endUs: number): void {
    this.#endUs = Math.min(this.#endUs, endUs);
  }

  /** A frame has arrived. It takes effect at the first step that is allowed to see it. */
  receive(frame: Frame): void {
    this.#gate.hear(frame);
    this.#inbox.add(frame);
  }

  /**
   * Runs every object that is due at `nextUs`. `outside` is the only way in for a person, a device or a script.
   * Throws a ModelError if a model fails, after which the controller must not be stepped again.
   */
  step(outside: readonly Letter[] = NONE): Outgoing[] {
    const nowUs = (this.#clock.nowUs = this.nextUs);
    this.#inbox.open(nowUs);
    for (const letter of outside) this.#post.admit(letter, nowUs);

    this.#schedule.runDue(nowUs, this.#runGroup);
    if (nowUs > START_US && this.objectSteps > START_STEPS) endStartUp();
    this.#observer.stepped?.(nowUs);
    this.#population.settle();
    this.#connections.settle();
    this.#mirrors.settle();

    const { nextUs } = this.#schedule;
    this.nextUs = nextUs < this.#endUs ? nextUs : Infinity;
    this.#publisher.publish(nowUs, this.nextUs);
    if (this.#world.mobility) this.#migrations.settle(nowUs, this.nextUs === Infinity);
    if (this.nextUs === Infinity) this.#population.finish(this.referentials.values());
    return this.#outbox.flush(nowUs, this.nextUs, this.#hearItself);
  }

  /** Its copies are there from the start, so that an object that arrives finds them up to date. */
  #prepareForArrivals({ pulsesHz }: Mobility, fromUs: number): void {
    const { copies } = this.#population;
    this.#schedule.pulse(pulsesHz[this.index], fromUs);
    for (const { name, policy, sites } of this.#world.settings.universes?.values() ?? []) {
      if (policy && sites.includes(this.index)) blaming(name, fromUs, () => copies.provide(policy, fromUs));
    }
    for (const blueprint of this.#world.objects) {
      if (blueprint.spec.universe?.sites.includes(this.index)) copies.provideFor(blueprint, fromUs);
    }
  }

  /** Serves a subscription that follows from the scenario. A controller that joins late is owed the present state. */
  #honour(subscription: DeclaredSubscription): void {
    const { subscriber, object: id, port, depth } = subscription;
    const blueprint = this.#world.objects[id];
    const { scope, send } = replicationOf(blueprint, port);
    const object = this.referentials.get(blueprint.spec.name);
    if (!object || scope === 'on-demand' || send === 'request') return;
    const isLate = this.#world.settings.controllers[subscriber].joinsUs > 0;
    if (isLate) object.outputs[port].history.reserve(depth);
    this.#publisher.subscribe(subscriber, object, subscription, isLate);
  }

  /** What it tells itself takes the same path as the rest, so that local and remote objects cannot be told apart. */
  readonly #hearItself = (frame: Frame): void => this.receive(frame);

  readonly #random = (): number => this.#current.random.next();
  readonly #normal = (): number => this.#current.random.normal();

  readonly #runGroup = (group: RateGroup): void => {
    const { timeUs, gapUs } = group.ticker;
    const step: Step = { time: timeUs / 1e6, timeUs, dt: gapUs / 1e6, random: this.#random, normal: this.#normal };
    this.#runner = group;
    try {
      group.step(step);
    } catch (error) {
      throw new ModelError(group.running.name, timeUs, error);
    } finally {
      this.objectSteps += group.stepped;
      this.#runner = undefined;
    }
  };

  get #current(): Referential {
    if (!this.#runner) throw new Error('a model acts only within its own step, never from a timer or a promise');
    return this.#runner.running;
  }

  readonly #runAs = (object: Referential, action: () => void): void => {
    this.#runner = { running: object };
    try {
      blaming(object.name, this.#clock.nowUs, action);
    } finally {
      this.#runner = undefined;
    }
  };
}
