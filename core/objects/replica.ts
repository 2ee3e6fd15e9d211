import type { Body } from './body.ts';
import type { ModelClass, SimObject } from './sim-object.ts';

export interface ReplicaOptions {
  /** Objects that give the same name share a copy. Default: the name of the class. */
  name?: string;
  /** Steps a second. Default: 50. */
  rate?: number;
  /** Plain data. */
  params?: object;
  /** Each input, with its source as `object.port`. */
  inputs?: Readonly<Record<string, string>>;
}

/** A replicated object: each controller that needs it has a copy, which its objects call directly. */
export interface Replica<T> {
  /** This controller's copy, which has already stepped in this instant if it was due. Ask it; do not change it. */
  readonly local: T;
}

export interface ReplicaSpec extends Required<ReplicaOptions> {
  readonly Model: ModelClass;
  /** Set if it is the policy of that universe. */
  readonly universe?: string;
}

const EMPTY = Object.freeze({});

export class ReplicaDeclaration<T> implements Replica<T> {
  readonly spec: ReplicaSpec;
  readonly #body: Body;
  #copy: SimObject<object> | undefined;

  constructor(
    body: Body,
    Model: ModelClass,
    { name = Model.name, rate = 50, params = EMPTY, inputs = EMPTY }: ReplicaOptions,
  ) {
    this.#body = body;
    this.spec = { Model, name, rate, params, inputs };
  }

  get local(): T {
    return (this.#copy ??= this.#body.services.copyOf(this.spec.name)) as T;
  }
}
