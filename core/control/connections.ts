import { blaming, unknownName } from '../errors.ts';
import { splitSignal } from '../names.ts';
import type { Blueprint } from '../objects/blueprint.ts';
import type { InputPort } from '../objects/input.ts';
import type { Referential } from '../objects/referential.ts';
import { depthOf, estimatorOf, matchingType, mirrorEstimatorOf, portOf } from '../objects/sources.ts';
import { linear } from '../signals/estimators.ts';
import type { History, StoredSample } from '../signals/history.ts';
import type { Directory } from './directory.ts';
import type { Mirrors } from './mirrors.ts';
import type { World } from './world.ts';

export interface ConnectionsContext {
  readonly world: World;
  readonly self: number;
  readonly directory: Directory;
  readonly mirrors: Mirrors;
  readonly referentials: ReadonlyMap<string, Referential>;
}

/** By the name of the object that they follow or wait to hear of: inputs, each with its own object's name. */
type Followers = Map<string, Map<InputPort, string>>;

function addFollower(followers: Followers, reader: string, input: InputPort): void {
  if (input.source === undefined) return;
  const [name] = splitSignal(input.source);
  followers.set(name, (followers.get(name) ?? new Map<InputPort, string>()).set(input, reader));
}

/** Joins inputs to the history that they read: a referential's own, or a mirror's. */
export class Connections {
  readonly #context: ConnectionsContext;
  #followersIfAsked: Followers | undefined;
  /** By the name of their own object: the inputs that were connected during the run. */
  readonly #undeclared = new Map<string, Set<InputPort>>();
  #toGrow: { history: History; depth: number }[] = [];

  constructor(context: ConnectionsContext) {
    this.#context = context;
  }

  /** A connection that `isDeclared` in the scenario is known to the source's owner, and needs no subscription. */
  connect(reader: string, input: InputPort, signal: string, isDeclared = false): void {
    if (signal === input.source) return;
    const { world, directory } = this.#context;
    const [name] = splitSignal(signal);
    if (directory.route(name) === undefined) throw new Error(unknownName('object', name, world.byName.keys()));
    this.disconnect(input);
    input.feed.source = signal;
    input.feed.connections++;
    if (this.#followersIfAsked ?? !isDeclared) addFollower(this.#followers, reader, input);
    if (!isDeclared) this.#undeclared.set(reader, (this.#undeclared.get(reader) ?? new Set<InputPort>()).add(input));
    const source = input.isImmediate ? this.#context.referentials.get(name)?.blueprint : directory.get(name);
    try {
      if (source) this.#attach(reader, input, source, isDeclared);
    } catch (error) {
      this.disconnect(input);
      throw error;
    }
  }

  disconnect(input: InputPort): void {
    if (input.source === undefined) return;
    const [name] = splitSignal(input.source);
    const followers = this.#followers.get(name);
    this.#undeclared.get(followers?.get(input) ?? '')?.delete(input);
    if (followers?.delete(input) && followers.size === 0) this.#followers.delete(name);
    if (input.feed.claim) this.#context.mirrors.release(input.feed.claim);
    input.feed.claim = undefined;
    input.feed.source = undefined;
    input.attach(undefined, linear, 0);
  }

  disconnectAll({ name, body }: Referential): void {
    for (const input of [...body.inputs, ...(this.#undeclared.get(name) ?? [])]) this.disconnect(input);
    this.#undeclared.delete(name);
  }

  /** Attaches the inputs that named an object before news of it came. */
  appeared(source: Blueprint, nowUs: number): void {
    for (const [input, reader] of this.#followers.get(source.spec.name) ?? []) {
      if (!input.feed.history) blaming(reader, nowUs, () => this.#attach(reader, input, source, false));
    }
  }

  /** An object has come to this controller or left it, so its readers turn from a mirror to it, or back. */
  relocated(source: Blueprint): void {
    const { world, self, directory, mirrors } = this.#context;
    for (const [input, reader] of this.#followers.get(source.spec.name) ?? []) {
      const { claim } = input.feed;
      if (world.needsMirror(self, directory.ownership(source).owner, input.isImmediate) === (claim !== undefined))
        continue;
      const { estimator, estimatorState } = input.feed;
      if (claim) mirrors.release(claim);
      input.feed.claim = undefined;
      this.#attach(reader, input, source, false);
      if (input.feed.estimator === estimator) input.feed.estimatorState = estimatorState;
    }
  }

  /** Gives the mirror behind an input what that input could read on the controller before. */
  seed(input: InputPort, samples: readonly StoredSample[]): void {
    const { claim } = input.feed;
    if (claim) this.#context.mirrors.seed(claim.source, claim.port, samples);
  }

  vanished({ spec }: Blueprint): void {
    for (const input of this.#followers.get(spec.name)?.keys() ?? []) this.disconnect(input);
  }

  /** Lengthens histories for their new readers. It waits for the end of the instant, when no sample is half made. */
  settle(): void {
    if (this.#toGrow.length === 0) return;
    for (const { history, depth } of this.#toGrow) history.reserve(depth);
    this.#toGrow = [];
  }

  /** Made when first asked for. A world whose connections never change is quicker without, both to start and to run. */
  get #followers(): Followers {
    if (this.#followersIfAsked) return this.#followersIfAsked;
    const followers: Followers = new Map();
    for (const { name, body } of this.#context.referentials.values()) {
      for (const input of body.inputs) addFollower(followers, name, input);
    }
    return (this.#followersIfAsked = followers);
  }

  #attach(reader: string, input: InputPort, source: Blueprint, isDeclared: boolean): void {
    const { world, self, directory, mirrors, referentials } = this.#context;
    const port = portOf(source, splitSignal(input.source ?? '')[1]);
    const type = matchingType(source, port, input.type);
    const depth = depthOf(source, port, input.windowUs);
    let history: History | undefined;
    const isMirror = world.needsMirror(self, directory.ownership(source).owner, input.isImmediate);
    if (isMirror) {
      const claim = { source, port, reader: referentials.get(reader) };
      history = mirrors.acquire(claim, type, depth, isDeclared);
      input.feed.claim = claim;
    } else {
      history = referentials.get(source.spec.name)?.outputs[port].history;
    }
    if (history && depth > history.depth) this.#toGrow.push({ history, depth });
    input.type = type;
    input.attach(history, (isMirror ? mirrorEstimatorOf : estimatorOf)(source, port), depth);
  }
}
