import { blaming } from '../errors.ts';
import type { Blueprint } from '../objects/blueprint.ts';
import type { ObjectRecord, Referential } from '../objects/referential.ts';
import { fromPlainText, toPlainText } from '../plain-data.ts';
import type { StoredSample } from '../signals/history.ts';
import type { Connections } from './connections.ts';
import type { Directory } from './directory.ts';
import type { Birth, Move } from './frame.ts';
import type { Mirrors } from './mirrors.ts';
import type { Observer } from './observer.ts';
import type { Outbox } from './outbox.ts';
import type { Population } from './population.ts';
import type { Post } from './post.ts';
import type { HandedSubscription, Publisher } from './publisher.ts';
import type { World } from './world.ts';

export interface HandoversContext {
  readonly world: World;
  readonly self: number;
  readonly directory: Directory;
  readonly population: Population;
  readonly connections: Connections;
  readonly mirrors: Mirrors;
  readonly publisher: Publisher;
  readonly post: Post;
  readonly outbox: Outbox;
  readonly observer: Observer;
}

/** A whole and its parts, on their way to another controller. */
interface Parcel {
  readonly epoch: number;
  /** For a controller that has not heard of it yet. */
  readonly birth?: Birth;
  readonly objects: readonly {
    readonly id: number;
    readonly record: ObjectRecord;
    /** By input: what it could read, so that it is not blind until its subscriptions are answered. */
    readonly seen: readonly (readonly StoredSample[])[];
    readonly subscriptions: readonly HandedSubscription[];
  }[];
}

/**
 * Moves objects. The old owner stops before it sends and the new one starts when it receives, so there are never two.
 * It is the new owner that tells the others, so nobody's table names a controller that the object has not reached.
 */
export class Handovers {
  readonly #context: HandoversContext;

  constructor(context: HandoversContext) {
    this.#context = context;
  }

  send(family: readonly Referential[], to: number, nowUs: number): void {
    const { world, directory, population, connections, mirrors, publisher, post, outbox, observer } = this.#context;
    const [whole] = family;
    const epoch = whole.epoch + 1;
    const text = blaming(whole.name, nowUs, () => {
      const objects = family.map((object) => ({
        id: object.blueprint.id,
        record: object.save(),
        seen: object.body.inputs.map(({ feed: { history, depth } }) => history?.latest(depth) ?? []),
        subscriptions: publisher.subscriptionsTo(object),
      }));
      return toPlainText({ epoch, birth: whole.blueprint.spec.birth, objects } satisfies Parcel);
    });
    outbox.tell(to, { kind: 'handover', text });
    for (const object of family) observer.departed?.(object, to, nowUs);
    population.release(family);
    for (const { blueprint, outputs, name } of family) {
      directory.settle(blueprint.id, { owner: to, epoch });
      mirrors.follow(blueprint, false);
      mirrors.adopt(blueprint, false);
      connections.relocated(blueprint);
      connections.settle();
      // In lockstep its readers were on a mirror all along, which must not get ahead of the others.
      if (world.settings.sync !== 'lockstep')
        outputs.forEach(({ history }, port) => mirrors.seed(blueprint, port, history.latest()));
      post.retry(name, nowUs);
    }
  }

  /** `learn` takes in the news of a birth. */
  receive(from: number, text: string, nowUs: number, learn: (birth: Birth) => void): void {
    const { world, self, directory, population, connections, mirrors, publisher, post, outbox, observer } =
      this.#context;
    const { epoch, birth, objects } = fromPlainText(text) as Parcel;
    if (birth) learn(birth);
    const blueprints = objects.flatMap(({ id }) => directory.byId(id) ?? []);
    if (blueprints.length < objects.length || directory.ownership(blueprints[0]).epoch >= epoch) return;
    for (const blueprint of blueprints) {
      mirrors.disown(blueprint);
      directory.settle(blueprint.id, { owner: self, epoch });
    }
    const records = objects.map(({ record }) => record);
    population.resume(blueprints, records, epoch).forEach((object, i) => {
      const { seen, subscriptions } = objects[i];
      connections.relocated(object.blueprint);
      mirrors.follow(object.blueprint, false);
      object.body.inputs.forEach((input, port) => connections.seed(input, seen[port]));
      const kept = subscriptions.filter(({ subscriber }) => world.needsMirror(subscriber, self, false));
      publisher.takeOver(object, kept);
      for (const other of world.settings.controllers.keys()) {
        const isSubscriber = kept.some(({ subscriber }) => subscriber === other);
        if (other !== self) outbox.tell(other, { kind: 'moved', object: object.blueprint.id, epoch, isSubscriber });
      }
      observer.arrived?.(object, from, nowUs);
      post.retry(object.name, nowUs);
    });
    connections.settle();
  }

  /** Another controller says that it owns an object now. The news may be old, or may come before that of its birth. */
  heed(owner: number, { object, epoch, isSubscriber }: Move, nowUs: number): void {
    const { directory, mirrors, post } = this.#context;
    const blueprint: Blueprint | undefined = directory.byId(object);
    if (!directory.settle(object, { owner, epoch }) || !blueprint) return;
    mirrors.follow(blueprint, isSubscriber);
    post.retry(blueprint.spec.name, nowUs);
  }
}
