import type { Observer } from '../control/observer.ts';
import type { World } from '../control/world.ts';
import { ModelError } from '../errors.ts';
import { NONE } from '../lists.ts';
import { splitSignal } from '../names.ts';
import type { Blueprint } from '../objects/blueprint.ts';
import type { Letter } from '../objects/events.ts';
import type { InputPort } from '../objects/input.ts';
import type { Referential } from '../objects/referential.ts';
import { VALUE, type History } from '../signals/history.ts';
import { Diary } from './diary.ts';
import { CHECKPOINT, nameAtEpoch, widthOf, type Recording } from './recording.ts';
import type { Table } from './table.ts';
import { Watch } from './watch.ts';
import { Wiretap } from './wiretap.ts';

/** Stands for the inputs that an object makes during the run, which only a wildcard can name. */
const MADE_INPUTS = '*';

/** Which ports are recorded. The inputs among them are measured. */
export interface Watching {
  isWatched(object: Blueprint, port: string): boolean;
  /** The outputs that the scenario connects watched inputs to. */
  readonly sources: ReadonlySet<string>;
}

/** About how many checkpoints a run keeps. A small run has one for every object step; a large one spaces them out. */
const CHECKPOINT_BUDGET = 200_000;

/** Records one controller's events, what its watched inputs read, and the true samples that any watch needs. */
export class Recorder implements Observer {
  readonly #recording: Recording;
  readonly #watching: Watching;
  /** Those of `watching.sources`. A name is far quicker to look up than a signal that has just been put together. */
  readonly #sourceObjects: ReadonlySet<string>;
  readonly #objects = new Map<string, Referential>();
  readonly #watches = new Map<InputPort, Watch>();
  readonly #taps = new Map<string, { history: History; samples: Table }>();
  /** Outputs that a watch has turned to, and that may migrate to this controller. */
  readonly #wantedElsewhere: Set<string> | undefined;
  readonly #diary: Diary;
  readonly #wiretap: Wiretap;
  readonly #checkpoints: Table;
  readonly #spacingPerObjectUs: number;
  #checkpointedUs = -1;
  #steppedUs = 0;
  #wanted: string[] = [];

  constructor({ settings, mobility }: World, self: number, watching: Watching, recording: Recording) {
    this.#recording = recording;
    this.#watching = watching;
    this.#sourceObjects = new Set([...watching.sources].map((signal) => splitSignal(signal)[0]));
    this.#wantedElsewhere = mobility && new Set();
    this.#diary = new Diary(settings.controllers[self].name, recording);
    this.#wiretap = new Wiretap((timeUs) => this.#diary.rewired(timeUs));
    this.#checkpoints = recording.table('checkpoints', settings.controllers[self].name, widthOf(CHECKPOINT));
    this.#spacingPerObjectUs = (settings.durationUs * settings.controllers.length) / CHECKPOINT_BUDGET;
  }

  entered(object: Referential): void {
    const { spec } = object.blueprint;
    // What a copy sees depends on where it is, as it does with a connection that a model makes.
    if (spec.isCopy) return this.#diary.rewired(spec.bornUs);
    if (spec.birth) this.#diary.made(spec);
    this.#follow(object);
    if (spec.universe?.policy) this.#recordBirth(spec.name);
  }

  arrived(object: Referential, from: number, timeUs: number): void {
    this.#diary.moved(object.name, object.epoch, true, from, timeUs);
    this.#follow(object);
  }

  departed(object: Referential, to: number, timeUs: number): void {
    this.#diary.moved(object.name, object.epoch + 1, false, to, timeUs);
    for (const input of object.body.inputs) this.#watches.delete(input);
    this.#letGo(object);
  }

  noted({ name }: Referential, topic: string, text: string, timeUs: number): void {
    this.#diary.noted(name, topic, text, timeUs);
  }

  wrote(file: string, content: Uint8Array, timeUs: number): void {
    this.#diary.wrote(file, content, timeUs);
  }

  sent(letter: Letter): void {
    this.#diary.event('sent', letter, letter.sentUs);
  }

  handled(letter: Letter, timeUs: number): void {
    this.#diary.event('handled', letter, timeUs);
  }

  left(object: Referential): void {
    this.#diary.removed(object.name, this.#steppedUs);
    this.#letGo(object);
  }

  stepped(timeUs: number): void {
    this.#steppedUs = timeUs;
    if (this.#taps.size > 0) this.#recordSamples(timeUs);
    if (this.#watches.size > 0) this.#recordReads(timeUs);
    const spacingUs = this.#checkpointedUs < 0 ? 0 : this.#spacingPerObjectUs * this.#objects.size;
    if (timeUs - this.#checkpointedUs >= spacingUs) this.checkpoint(timeUs);
  }

  /** Notes the running hash of each object that has stepped since the last time. */
  checkpoint(timeUs: number): void {
    for (const object of this.#objects.values()) this.#checkpoint(object);
    this.#checkpointedUs = timeUs;
  }

  /** Starts to record an output, with the past that it still has. An output of another controller is ignored. */
  tap(signal: string): void {
    const [name, portName] = splitSignal(signal);
    const object = this.#objects.get(name);
    const history = object?.outputs.find((output) => output.name === portName)?.history;
    this.#wantedElsewhere?.add(signal);
    if (!object || !history || this.#taps.has(signal)) return;
    const samples = this.#recording.table('samples', nameAtEpoch(signal, object.epoch), VALUE + history.type.width);
    for (let age = Math.min(history.count, history.depth) - 1; age >= 0; age--) addSample(samples, history, age);
    this.#recordBirth(name);
    this.#taps.set(signal, { history, samples });
  }

  /** Outputs that watched inputs have newly turned to. The recorder of each one's owner has to `tap` it. */
  takeWanted(): readonly string[] {
    const wanted = this.#wanted;
    if (wanted.length > 0) this.#wanted = [];
    return wanted.length > 0 ? wanted : NONE;
  }

  #follow(object: Referential): void {
    const { blueprint, body, name } = object;
    this.#objects.set(name, object);
    const isWatched = (port = ''): boolean => this.#watching.isWatched(blueprint, port);
    for (const input of body.inputs) if (isWatched(input.name)) this.#watch(object, input, input.name ?? '');
    for (const output of blueprint.outputs) {
      const signal = `${name}.${output.name}`;
      const isSource = this.#sourceObjects.has(name) && this.#watching.sources.has(signal);
      const isWanted = isSource || this.#wantedElsewhere?.has(signal) === true;
      if (isWanted || isWatched(output.name)) this.tap(signal);
    }
    this.#wiretap.install(body, isWatched(MADE_INPUTS) ? (input, port) => this.#watch(object, input, port) : undefined);
  }

  #letGo(object: Referential): void {
    this.#checkpoint(object);
    this.#objects.delete(object.name);
    for (const { name } of object.blueprint.outputs) this.#taps.delete(`${object.name}.${name}`);
  }

  #watch(object: Referential, input: InputPort, port: string): void {
    if (this.#watches.has(input)) return;
    this.#watches.set(input, new Watch(object, input, port, this.#recording));
    this.#recordBirth(object.name);
  }

  #recordBirth(name: string): void {
    const birth = this.#objects.get(name)?.blueprint.spec.birth;
    if (!birth || this.#recording.all('births').has(name)) return;
    this.#recording.table('births', name, 0).add([], JSON.stringify(birth));
  }

  #recordSamples(timeUs: number): void {
    for (const { history, samples } of this.#taps.values()) {
      if (history.newestUs === timeUs) addSample(samples, history, 0);
    }
  }

  #recordReads(timeUs: number): void {
    for (const watch of this.#watches.values()) {
      if (watch.object.lastStepUs === timeUs) this.#record(watch, timeUs);
      if (watch.isOver) this.#watches.delete(watch.input);
    }
  }

  #record(watch: Watch, timeUs: number): void {
    try {
      const source = watch.record(timeUs);
      if (source !== undefined && !this.#watching.sources.has(source)) this.#wanted.push(source);
    } catch (error) {
      throw new ModelError(watch.object.name, timeUs, error);
    }
  }

  #checkpoint({ lastStepUs, hash, name, isResumed }: Referential): void {
    if (lastStepUs <= this.#checkpointedUs || isResumed) return;
    const at = this.#checkpoints.extend(name);
    const { tail } = this.#checkpoints;
    tail[at + CHECKPOINT.timeUs] = lastStepUs;
    tail[at + CHECKPOINT.hash] = (hash.low ^ hash.high) >>> 0;
  }
}

function addSample(samples: Table, history: History, age: number): void {
  const slot = history.slot(age);
  samples.copy(history.data, slot, history.textAt(slot));
}
