import { NONE } from '../lists.ts';
import { copyPlain, show } from '../plain-data.ts';
import type { ValueType } from '../signals/value-type.ts';
import type { Component } from './component.ts';
import type { Destination } from './events.ts';
import { InputPort, refuseEarlyAct, type Clock, type InputOptions } from './input.ts';
import { OutputPort, type OutputOptions } from './output.ts';
import { PartDeclaration, type PartOptions } from './part.ts';
import { inputClassFor, outputClassFor } from './quick-ports.ts';
import { ReplicaDeclaration, type ReplicaOptions, type ReplicaSpec } from './replica.ts';
import { FileDeclaration } from './run-file.ts';
import type { ModelClass, ObjectKind, SimObject } from './sim-object.ts';
import type { Census } from './universe.ts';

export interface SpawnOptions {
  /** Steps a second. Default: the creator's. */
  rate?: number;
  /** Plain data. */
  params?: object;
  /** Each input, with its source as `object.port`. */
  inputs?: Readonly<Record<string, string>>;
  /** One that the scenario declares. Default: the creator's. */
  universe?: string;
}

/** What the object whose step is running can ask of its controller. */
export interface Services {
  readonly clock: Clock;
  readonly census: Census;
  /** The name of the object whose step is running. Between steps, it throws. */
  running(): string;
  /** Draws from that object's stream. */
  random(): number;
  connect(input: InputPort, signal: string): void;
  disconnect(input: InputPort): void;
  /** As `connect`, but between steps, for an object that is being restored. */
  reconnect(object: string, input: InputPort, signal: string): void;
  find(kind: ObjectKind): readonly string[];
  send(to: string, type: string, data: unknown): void;
  spawn(Model: ModelClass, options: SpawnOptions): string;
  remove(): void;
  members(space: string): readonly string[];
  migrate(to: Destination): void;
  copyOf(replica: string): SimObject<object> | undefined;
  note(topic: string, data: unknown): void;
  measure(name: string, value: number): void;
  writeFile(name: string, content: Uint8Array): void;
}

/** What a constructor can know of its object. */
export interface Identity {
  readonly Model: ModelClass;
  readonly name: string;
  readonly universe?: { readonly name: string };
}

export const DEFAULT_UNIVERSE = 'default';

export const MAX_OUTPUTS = 1024;

/** Handed over this way so that a model's constructor has no argument to pass on, and its fields can use `params`. */
let unclaimed: Body | undefined;
/** The one whose constructor is running. */
let building: Body | undefined;

/** A model's instance, with the ports and parts that its constructor declared. Its lists take no spare room. */
export class Body {
  readonly name: string;
  readonly universe: string;
  params: object;
  /** Those that the constructor declared. One made later is not kept, so that the model can let go of it. */
  inputs: readonly InputPort[] = NONE;
  hasMadeInputs = false;
  outputs: readonly OutputPort[] = NONE;
  parts: readonly PartDeclaration[] = NONE;
  components: readonly Component[] = NONE;
  replicas: readonly ReplicaSpec[] = NONE;
  files: readonly string[] = NONE;
  readonly instance: SimObject<object>;
  #services: Services | undefined;

  static claim(): Body {
    const body = unclaimed;
    unclaimed = undefined;
    if (!body) throw new Error('simulation objects are made by a scenario, part() or spawn(), not with new');
    return body;
  }

  static underConstruction(): Body {
    if (!building) throw new Error('a component is declared as a field of its object, not made during a run');
    return building;
  }

  constructor({ Model, name, universe }: Identity, params: object) {
    this.name = name;
    this.universe = universe?.name ?? DEFAULT_UNIVERSE;
    this.params = copyPlain(params);
    // eslint-disable-next-line @typescript-eslint/no-this-alias
    unclaimed = building = this;
    try {
      this.instance = new Model();
    } finally {
      unclaimed = building = undefined;
    }
    this.#nameMembers();
  }

  get services(): Services {
    return this.#services ?? refuseEarlyAct();
  }

  goLive(services: Services): void {
    this.#services = services;
    for (const input of this.inputs) input.goLive(services);
  }

  addInput<T>(type: ValueType<T> | undefined, options: InputOptions): InputPort<T> {
    if (type !== undefined) checkType(type);
    const input = new (inputClassFor(type, options))(type, options);
    if (this.#services) {
      if (input.isImmediate) throw new Error('immediate inputs are declared as fields, not during a run');
      input.goLive(this.#services);
      this.hasMadeInputs = true;
    } else {
      this.inputs = this.inputs.concat([input]);
    }
    return input;
  }

  addOutput<T>(type: ValueType<T> | InputPort<T>, options: OutputOptions<T>): OutputPort<T> {
    if (this.#services) throw new Error('outputs are declared as fields, not during a run');
    if (this.outputs.length === MAX_OUTPUTS) throw new Error(`an object has at most ${MAX_OUTPUTS} outputs`);
    if (!(type instanceof InputPort)) checkType(type);
    const output = new (outputClassFor(type))(type, options);
    this.outputs = this.outputs.concat([output as OutputPort]);
    return output;
  }

  addPart(Model: ModelClass, options: PartOptions): PartDeclaration {
    if (this.#services) throw new Error('parts are declared as fields; during a run, use spawn()');
    const part = new PartDeclaration(this.parts.length, Model, options);
    this.parts = this.parts.concat([part]);
    return part;
  }

  addComponent(component: Component): void {
    this.components = [...this.components, component];
  }

  addReplica<T>(Model: ModelClass, options: ReplicaOptions): ReplicaDeclaration<T> {
    if (this.#services) throw new Error('replicated objects are declared as fields, not during a run');
    const replica = new ReplicaDeclaration<T>(this, Model, options);
    this.replicas = [...this.replicas, replica.spec];
    return replica;
  }

  addFile(name: string): FileDeclaration {
    if (this.#services) throw new Error('files are declared as fields, not during a run');
    this.files = [...this.files, name];
    return new FileDeclaration(this, name);
  }

  /**
   * A field names the port or part that it holds; an array `wheels` names `wheels0`, `wheels1`, …; and a component
   * `eye` names those in its own fields `eye_left`, …
   */
  #nameMembers(): void {
    labelFields(this.instance, '', this.components.length === 0 ? undefined : new Set(this.components));
    for (const members of [this.inputs, this.outputs, this.parts]) {
      for (let i = 0; i < members.length; i++) members[i].name ??= `_${i}`;
    }
  }
}

function label(member: unknown, name: string): void {
  if (member instanceof InputPort || member instanceof OutputPort || member instanceof PartDeclaration) {
    member.name ??= name;
  }
}

function labelFields(holder: object, prefix: string, unnamed: Set<unknown> | undefined): void {
  for (const field of Object.keys(holder)) {
    const member = (holder as Record<string, unknown>)[field];
    if (Array.isArray(member)) member.forEach((item, i) => label(item, `${prefix}${field}${i}`));
    else if (unnamed?.delete(member)) labelFields(member as Component, `${prefix}${field}_`, unnamed);
    else label(member, prefix + field);
  }
}

function checkType(type: unknown): void {
  if (typeof (type as Partial<ValueType<unknown>> | undefined)?.encode !== 'function') {
    throw new Error(`a port needs a value type, such as real or vec3, not ${show(type)}`);
  }
}
