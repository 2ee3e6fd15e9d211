import { blaming } from '../errors.ts';
import type { Blueprint } from '../objects/blueprint.ts';
import type { Referential } from '../objects/referential.ts';
import type { ReplicaSpec } from '../objects/replica.ts';
import { toPlainText } from '../plain-data.ts';

const isAlike = (a: object, b: object): boolean => a === b || toPlainText(a) === toPlainText(b);

const isSameReplica = (a: ReplicaSpec, b: ReplicaSpec): boolean =>
  a.Model === b.Model && a.rate === b.rate && isAlike(a.params, b.params) && isAlike(a.inputs, b.inputs);

/** A controller's copies of replicated objects. One is made when an object that declares it is here or may come. */
export class Copies {
  readonly #byName = new Map<string, { spec: ReplicaSpec; copy: Referential }>();
  readonly #make: (spec: ReplicaSpec, fromUs: number) => Referential;

  constructor(make: (spec: ReplicaSpec, fromUs: number) => Referential) {
    this.#make = make;
  }

  get(name: string): Referential | undefined {
    return this.#byName.get(name)?.copy;
  }

  /** Makes what an object needs, to step from `fromUs` on. */
  provideFor({ spec, replicas }: Blueprint, fromUs: number): void {
    for (const replica of replicas) blaming(spec.name, fromUs, () => this.provide(replica, fromUs));
  }

  provide(spec: ReplicaSpec, fromUs: number): void {
    const known = this.#byName.get(spec.name)?.spec;
    if (known && !isSameReplica(known, spec)) {
      throw new Error(`the replicated object ${spec.name} is declared in two ways; give each its own { name }`);
    }
    if (!known) this.#byName.set(spec.name, { spec, copy: this.#make(spec, fromUs) });
  }

  /** Notes that an object has come to use its copies, or has gone. */
  count(user: Referential, isHere: boolean): void {
    for (const { name } of user.blueprint.replicas) {
      if (isHere) this.get(name)?.users?.add(user);
      else this.get(name)?.users?.delete(user);
    }
  }
}
