import type { z } from 'zod';
import { messageOf, restated } from '../errors.ts';
import { show } from '../plain-data.ts';
import type { ValueType } from '../signals/value-type.ts';
import { Body, type SpawnOptions } from './body.ts';
import { checkStatics } from './class-statics.ts';
import { checkDestination, checkEventType, MIGRATE, REMOVE, TUNE, type Destination, type SimEvent } from './events.ts';
import type { Input, InputOptions, InputPort } from './input.ts';
import type { Output, OutputOptions } from './output.ts';
import type { Part, PartOptions } from './part.ts';
import type { Replica, ReplicaOptions } from './replica.ts';
import type { RunFile } from './run-file.ts';
import type { Space } from './space.ts';

export interface Step {
  /** Simulated seconds. */
  readonly time: number;
  /** The same in whole microseconds, for exact arithmetic. */
  readonly timeUs: number;
  /** Seconds since this object's step before. */
  readonly dt: number;
  /** Uniform in [0, 1), from this object's own seeded stream. */
  readonly random: () => number;
  /** Normal with mean 0 and standard deviation 1, from the same stream. */
  readonly normal: () => number;
}

/** Turns a file's text into the value of a parameter, or throws an InputError. `open` reads a file near that one. */
export type FileParser = (text: string, open: (file: string) => Uint8Array) => unknown;

export interface ModelClass {
  new (): SimObject<object>;
  readonly params?: z.ZodType<object>;
  readonly files?: Readonly<Record<string, FileParser>>;
  readonly migrates?: boolean;
  readonly needs?: readonly string[];
}

/** Shared, since every port keeps its options. */
const NO_OPTIONS = Object.freeze({});

/** A class, abstract or not, to look objects up by. */
export type ObjectKind = abstract new () => SimObject<object>;

/**
 * A simulation object: ports, parameters and a `step` that runs at its own rate. It never knows on which controller
 * it or any other object runs. Its constructor only declares; it may be called more than once.
 */
// eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- subclasses name their parameters with it
export abstract class SimObject<Params extends object = Record<string, unknown>> {
  /** Checks the parameters and gives their defaults. Without it, they are passed on as written. */
  static readonly params?: z.ZodType<object>;
  /** The parameters that a scenario gives as paths. Models do no I/O, so each is read and parsed before the run. */
  static readonly files?: Readonly<Record<string, FileParser>>;
  /** A promise that all the object remembers between steps is in its `state` field, as plain data. */
  static readonly migrates?: boolean;
  /** Capabilities that its controller must have. As a part, it runs on one that has them, wherever the whole is. */
  static readonly needs?: readonly string[];

  readonly #body = Body.claim();

  get name(): string {
    return this.#body.name;
  }

  /** The name of the universe that it lives in: `default` unless the scenario or its creator chose one. */
  get universe(): string {
    return this.#body.universe;
  }

  /** Its control parameters. `tune` changes them during a run. */
  get params(): Params {
    return this.#body.params as Params;
  }

  /** Runs once, at the instant of the first step and just before it. */
  start?(step: Step): void;

  /** Runs for each event that has arrived, just before `step`. */
  onEvent?(event: SimEvent, step: Step): void;

  abstract step(step: Step): void;

  /** Runs once, after its last step. It may still `note`, `measure` and write files. */
  finish?(): void;

  /** Declares an input. With no type, it takes that of its source. */
  protected input<T = unknown>(type?: ValueType<T>, options?: InputOptions): Input<T> {
    return this.#body.addInput(type, options ?? NO_OPTIONS);
  }

  /** Declares an output, of a given type or of whatever type an input has. */
  protected output<T>(type: ValueType<T> | Input<T>, options?: OutputOptions<T>): Output<T> {
    return this.#body.addOutput(type as ValueType<T> | InputPort<T>, options ?? NO_OPTIONS);
  }

  /** Declares a part, such as the 5 Hz driver of a 50 Hz car. */
  protected part(Model: ModelClass, options: PartOptions = {}): Part {
    return this.#body.addPart(checked('part', Model), options);
  }

  /** Declares a replicated object, such as a spatial index. It has inputs and steps, but cannot act on the world. */
  protected replica<T extends SimObject<object>>(
    Model: ModelClass & (new () => T),
    options: ReplicaOptions = {},
  ): Replica<T> {
    return this.#body.addReplica(checked('replica', Model), options);
  }

  /** Declares a file to leave in the run's folder. */
  protected file(name: string): RunFile {
    return this.#body.addFile(name);
  }

  /** The outputs in a space that this controller knows of, as `object.port`: the same array until they change. */
  protected members(space: Space): readonly string[] {
    return this.#body.services.members(space.name);
  }

  /** The names of the objects of a class, or of its subclasses, that this controller knows of, in name order. */
  protected find(kind: ObjectKind): readonly string[] {
    if (typeof kind !== 'function') throw new Error(`find() takes a class, not ${show(kind)}`);
    return this.#body.services.find(kind);
  }

  /** Sends an event, with plain data as its message, to one object or several. */
  protected send(to: string | readonly string[], type: string, data?: unknown): void {
    checkEventType(type);
    if (typeof to === 'function') throw new Error('send() takes names, not a class: find() gives those of its objects');
    for (const name of typeof to === 'string' ? [to] : to) this.#body.services.send(name, type, data);
  }

  /** Changes some control parameters of an object. The change travels as an event. */
  protected tune(object: string, params: object): void {
    this.#body.services.send(object, TUNE, params);
  }

  /** Makes an object, which first steps after this instant, and returns its name: `creator#1`, `creator#2`, … */
  protected spawn(Model: ModelClass, options: SpawnOptions = {}): string {
    try {
      return this.#body.services.spawn(checked('spawn', Model), options);
    } catch (error) {
      // A trace from deep in the kernel is cut off before it reaches the model's line.
      throw restated(messageOf(error), error);
    }
  }

  /** Removes this object after this step, or asks another to go. The request travels as an event. */
  protected remove(object?: string): void {
    if (object === undefined) this.#body.services.remove();
    else this.#body.services.send(object, REMOVE, undefined);
  }

  /** Asks an object of an active universe, by default this one, to move. The request travels as an event. */
  protected migrate(to: Destination, object: string = this.name): void {
    this.#body.services.send(object, MIGRATE, checkDestination(to));
  }

  /** Records plain data under a topic, for reports and invariants. It changes nothing in the world. */
  protected note(topic: string, data?: unknown): void {
    this.#body.services.note(topic, data);
  }

  /** Records one value of a figure of your own, such as a response time. Results summarise it under `measures`. */
  protected measure(name: string, value: number): void {
    if (!Number.isFinite(value)) throw new Error(`the measure "${name}" takes finite numbers, not ${value}`);
    this.#body.services.measure(name, value);
  }
}

export function isModelClass(value: unknown): value is ModelClass {
  return typeof value === 'function' && value.prototype instanceof SimObject;
}

/** A class that no model file exports is first seen here. */
function checked(method: string, Model: unknown): ModelClass {
  if (!isModelClass(Model)) {
    const given = typeof Model === 'function' && Model.name ? Model.name : show(Model);
    throw new Error(`${method}() takes a class that extends SimObject, not ${given}`);
  }
  checkStatics(Model.name, Model);
  return Model;
}
