import type { Blueprint } from '../objects/blueprint.ts';
import type { Referential } from '../objects/referential.ts';
import { orderAsWired } from '../objects/wiring.ts';
import { TimeQueue } from '../time-queue.ts';
import type { Connections } from './connections.ts';
import type { Directory } from './directory.ts';
import type { Birth, Frame, Notice } from './frame.ts';
import type { Gate } from './gate.ts';
import type { Handovers } from './handovers.ts';
import type { Mirrors } from './mirrors.ts';
import { isMovable } from './mobility.ts';
import type { Outbox } from './outbox.ts';
import type { Population } from './population.ts';
import type { Post } from './post.ts';
import type { Publisher } from './publisher.ts';
import type { World } from './world.ts';

export interface InboxContext {
  readonly world: World;
  readonly self: number;
  readonly referentials: ReadonlyMap<string, Referential>;
  readonly directory: Directory;
  readonly mirrors: Mirrors;
  readonly connections: Connections;
  readonly publisher: Publisher;
  readonly population: Population;
  readonly post: Post;
  readonly handovers: Handovers;
  readonly gate: Gate;
  readonly outbox: Outbox;
}

/** Keeps the frames that have arrived until a step may see them, and then acts on them in order of date. */
export class Inbox {
  readonly #context: InboxContext;
  readonly #mirrors: Mirrors;
  /** How long a frame is kept from steps that come after it. */
  readonly #delayUs: number;
  readonly #frames = new TimeQueue<Frame>();
  /** Controllers that are yet to leave, the first to go last. */
  readonly #leavers: { controller: number; leavesUs: number }[];

  constructor(context: InboxContext) {
    const { world } = context;
    this.#context = context;
    this.#mirrors = context.mirrors;
    this.#delayUs = world.settings.sync === 'lockstep' ? world.settings.latencyUs : 0;
    this.#leavers = world.settings.controllers
      .map(({ leavesUs }, controller) => ({ controller, leavesUs }))
      .filter(({ leavesUs }) => leavesUs < Infinity)
      .sort((a, b) => b.leavesUs - a.leavesUs);
  }

  add(frame: Frame): void {
    if (frame.updates.length > 0 || frame.notices.length > 0) this.#frames.add(frame, frame.dateUs, frame.from);
  }

  /** Brings the controller up to date for its step at `nowUs`. */
  open(nowUs: number): void {
    const mirrors = this.#mirrors;
    const beforeUs = nowUs - this.#delayUs;
    for (let frame = this.#frames.takeBefore(beforeUs); frame; frame = this.#frames.takeBefore(beforeUs)) {
      for (const update of frame.updates) mirrors.apply(frame, update);
      for (const notice of frame.notices) this.#heed(frame, notice, nowUs);
    }
    if (this.#leavers.length > 0) this.#forgetLeavers(nowUs);
    mirrors.refresh();
  }

  #forgetLeavers(nowUs: number): void {
    const { directory } = this.#context;
    for (let leaver = this.#leavers.at(-1); leaver && leaver.leavesUs <= nowUs; leaver = this.#leavers.at(-1)) {
      this.#leavers.pop();
      for (const blueprint of directory.all()) if (this.#hasLeft(blueprint, nowUs)) this.#forget(blueprint.id, nowUs);
    }
  }

  #heed({ from, dateUs }: Frame, notice: Notice, nowUs: number): void {
    const { referentials, directory, mirrors, publisher, post, handovers, gate, outbox } = this.#context;
    switch (notice.kind) {
      case 'event':
      case 'relay':
        return post.receive(notice.letter, nowUs);
      case 'keep':
        return post.keep(notice.letter, notice.epoch, nowUs);
      case 'handover':
        return handovers.receive(from, notice.text, nowUs, (birth) => this.#learn(birth, nowUs));
      case 'moved':
        return handovers.heed(from, notice, nowUs);
      case 'subscribe': {
        const object = referentials.get(directory.byId(notice.object)?.spec.name ?? '');
        if (object) publisher.subscribe(from, object, notice, true);
        return;
      }
      case 'unsubscribe':
        return publisher.unsubscribe(from, notice.object, notice.port);
      case 'hide':
        return mirrors.hide(notice, dateUs);
      case 'focus':
        return publisher.interest.move(from, notice);
      case 'birth':
        return this.#learn(notice.birth, nowUs);
      case 'death':
        return this.#forget(notice.object, nowUs);
      case 'peer':
        gate.addPeer(from);
        return outbox.befriend(from);
    }
  }

  #learn(birth: Birth, nowUs: number): void {
    const { world, self, directory, mirrors, connections, population, post } = this.#context;
    if (directory.get(birth.name) ?? directory.isGone(birth.name)) return;
    const blueprints = world.describeBirth(birth);
    orderAsWired(blueprints, (name) => directory.get(name));
    const present = blueprints.filter(
      (blueprint) => !directory.isGone(blueprint.id) && !this.#hasLeft(blueprint, nowUs),
    );
    for (const blueprint of blueprints) {
      if (present.includes(blueprint)) directory.add(blueprint);
      else directory.remove(blueprint.id, blueprint.spec.name);
    }
    // Parts that need what this controller has, and their creator's lacks.
    const guests = present.filter(({ spec }) => spec.owner === self && birth.owner !== self);
    if (present[0] === blueprints[0]) population.admit(guests, nowUs);
    for (const blueprint of present) {
      mirrors.adopt(blueprint, false);
      connections.appeared(blueprint, nowUs);
      if (blueprint.spec.universe?.sites.includes(self)) population.copies.provideFor(blueprint, nowUs);
    }
    for (const { spec } of blueprints) post.retry(spec.name, nowUs);
  }

  #forget(id: number, nowUs: number): void {
    const { directory, connections, mirrors, population, post } = this.#context;
    const blueprint = directory.byId(id);
    directory.remove(id, blueprint?.spec.name);
    if (!blueprint) return;
    connections.vanished(blueprint);
    mirrors.disown(blueprint);
    population.removeParts(blueprint);
    post.retry(blueprint.spec.name, nowUs);
  }

  /** An object that can migrate does not go with its controller: that hands it over, or says that it has ended. */
  #hasLeft(blueprint: Blueprint, nowUs: number): boolean {
    return !isMovable(blueprint) && this.#context.world.settings.controllers[blueprint.spec.owner].leavesUs <= nowUs;
  }
}
