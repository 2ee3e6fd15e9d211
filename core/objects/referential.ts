import { messageOf } from '../errors.ts';
import { Hash } from '../hash.ts';
import { copyPlain, fromPlainText, toPlainText } from '../plain-data.ts';
import { RandomStream, type RandomState } from '../random.ts';
import { checkParams, type Blueprint } from './blueprint.ts';
import type { Body, Services } from './body.ts';
import { MIGRATE, REMOVE, TUNE, type Destination, type Letter, type SimEvent } from './events.ts';
import { checkLastingState } from './lasting-state.ts';
import type { Ledger } from './ledger.ts';
import { Mailbox, type MailboxRecord } from './mailbox.ts';
import type { OutputPort } from './output.ts';
import type { SimObject, Step } from './sim-object.ts';
import { hearsEvents, overwrittenOutputs, SLIP, unheardEvents } from './slips.ts';
import { Track, type TrackRecord } from './track.ts';

/** All that is known of an object between two steps, as plain data. With its blueprint, enough to carry on elsewhere. */
export interface ObjectRecord {
  readonly lastStepUs: number;
  readonly tuning: string;
  readonly state: string;
  readonly components: string[];
  readonly inputs: { readonly source: string | undefined; readonly estimatorState: string }[];
  readonly outputs: TrackRecord[];
  readonly mailbox: MailboxRecord;
  readonly random: RandomState;
  readonly hash: [low: number, high: number];
  readonly eventsSent: number;
  readonly objectsMade: number;
}

export interface Stepper {
  readonly step: (step: Step) => void;
}

/** The objects that step together. */
export interface Rota {
  /** For each: its model's instance, or its referential if there is more to its next step than the model's `step`. */
  readonly steppers: Stepper[];
  readonly ledger: Ledger;
  readonly steppedUs: number;
}

const UNTUNED = {};

/** The real object, on the controller that owns it. Elsewhere there are only mirrors of its outputs. */
export class Referential {
  #rota: Rota | undefined;
  #place = 0;
  /** Undefined once it steps with its rota, whose `steppedUs` then stands for it. */
  #lastStepUs: number | undefined = -1;
  /** While it is in no rota. */
  #hash: Hash | undefined;
  isRemoved = false;
  eventsSent = 0;
  objectsMade = 0;
  /** How many times it has migrated. */
  epoch = 0;
  /** Whether its last step was on another controller. */
  isResumed = false;
  /** For a copy of a replicated object: the objects here that call it. */
  readonly users: Set<Referential> | undefined;
  readonly blueprint: Blueprint;
  readonly body: Body;
  readonly #instance: SimObject<object>;
  readonly #seed: number;
  readonly #onHandled: (letter: Letter) => void;
  #mailbox: Mailbox | undefined;
  #tuning: object = UNTUNED;
  #random: RandomStream | undefined;
  #hasMissedEvents = false;

  constructor(blueprint: Blueprint, body: Body, seed: number, onHandled: (letter: Letter) => void) {
    this.blueprint = blueprint;
    this.users = blueprint.spec.isCopy ? new Set() : undefined;
    this.#seed = seed;
    this.#onHandled = onHandled;
    this.body = body;
    this.#instance = this.body.instance;
    if (this.outputs.length !== blueprint.outputs.length || this.body.inputs.length !== blueprint.inputs.length) {
      throw new Error('its constructor declares other ports each time; they may depend on its parameters alone');
    }
  }

  /** Gives its outputs their histories, and lets it act. */
  open(services: Services): void {
    const { blueprint } = this;
    blueprint.outputs.forEach(({ type, pattern }, port) => {
      if (type) this.outputs[port].open(new Track(type, pattern.detectsJumps), blueprint.spec.bornUs);
    });
    blueprint.inputs.forEach(({ type }, port) => (this.body.inputs[port].type = type));
    this.body.goLive(services);
  }

  get name(): string {
    return this.blueprint.spec.name;
  }

  get outputs(): readonly OutputPort[] {
    return this.body.outputs;
  }

  get random(): RandomStream {
    // The copies of a replicated object, which are named `name@controller`, all draw the same numbers.
    return (this.#random ??= new RandomStream(this.#seed, `object ${this.name.replace(/@[^@.#]*$/, '@')}`));
  }

  get mailbox(): Mailbox {
    return (this.#mailbox ??= new Mailbox());
  }

  /** Of every sample it has produced and every event it has handled. A copy. */
  get hash(): Hash {
    return this.#rota?.ledger.hashOf(this.#place) ?? new Hash(this.#hash?.low, this.#hash?.high);
  }

  get lastStepUs(): number {
    return this.#lastStepUs ?? this.#rota?.steppedUs ?? -1;
  }

  join(rota: Rota, place: number): void {
    const tracks = this.outputs.map((output, port) => this.blueprint.outputs[port].type && output.history);
    rota.ledger.add(tracks, this.hash);
    this.#rota = rota;
    this.#place = place;
    this.#stepAs(this);
  }

  /** Returns the place that it had. */
  leave(): number {
    this.#lastStepUs = this.lastStepUs;
    this.#hash = this.hash;
    this.#rota = undefined;
    return this.#place;
  }

  post(letter: Letter): void {
    this.mailbox.post(letter);
    this.#stepAs(this);
  }

  step(scheduled: Step): void {
    const { lastStepUs } = this;
    // It took no steps while it was in transit.
    const step = this.isResumed ? { ...scheduled, dt: (scheduled.timeUs - lastStepUs) / 1e6 } : scheduled;
    this.isResumed = false;
    const { components } = this.body;
    const hooks: Hooks = this.#instance;
    if (components.length === 0) this.#stepAs(this.#instance);
    if (lastStepUs < 0) {
      for (const component of components) component.start?.(step);
      refuseAsync('start', hooks.start?.(step));
    }
    if (this.#mailbox?.isEmpty === false) for (const letter of this.#mailbox.take()) this.#handle(letter, step);
    for (const component of components) component.step?.(step);
    refuseAsync('step', hooks.step(step));
    for (const component of components) component.afterStep?.(step);
    this.#lastStepUs = undefined;
  }

  finish(): void {
    if (typeof this.#instance.finish === 'function') this.#instance.finish();
    for (const component of this.body.components) component.finish?.();
    for (const slip of overwrittenOutputs(this.body)) this.body.services.note(SLIP, slip);
    if (this.#hasMissedEvents) this.body.services.note(SLIP, unheardEvents(this.body));
  }

  save(): ObjectRecord {
    checkLastingState(this.blueprint, this.body);
    return {
      lastStepUs: this.lastStepUs,
      tuning: toPlainText(this.#tuning),
      state: toPlainText((this.#instance as { state?: unknown }).state),
      components: this.body.components.map((component) => toPlainText(component.save?.())),
      inputs: this.body.inputs.map(({ feed }) => ({
        source: feed.source,
        estimatorState: toPlainText(feed.estimatorState),
      })),
      outputs: this.outputs.map((output) => output.history.save()),
      mailbox: this.mailbox.save(),
      random: this.random.save(),
      hash: [this.hash.low, this.hash.high],
      eventsSent: this.eventsSent,
      objectsMade: this.objectsMade,
    };
  }

  restore(record: ObjectRecord): void {
    ({ lastStepUs: this.#lastStepUs, eventsSent: this.eventsSent, objectsMade: this.objectsMade } = record);
    this.random.restore(record.random);
    this.mailbox.restore(record.mailbox);
    this.isResumed = this.lastStepUs >= 0;
    this.#tune(fromPlainText(record.tuning) as object);
    Object.assign(this.#instance, { state: fromPlainText(record.state) });
    record.outputs.forEach((saved, port) => this.outputs[port].history.restore(saved));
    this.#hash = new Hash(...record.hash);
    this.#rota?.ledger.reload(this.#place, this.#hash);
    this.#stepAs(this);
    record.inputs.forEach(({ source, estimatorState }, port) => {
      const input = this.body.inputs[port];
      if (source === undefined) input.disconnect();
      else this.body.services.reconnect(this.name, input, source);
      input.feed.estimatorState = fromPlainText(estimatorState);
    });
    this.body.components.forEach((component, i) => component.restore?.(fromPlainText(record.components[i])));
  }

  #stepAs(stepper: Stepper): void {
    if (this.#rota) this.#rota.steppers[this.#place] = stepper;
  }

  #handle(letter: Letter, step: Step): void {
    const { from, sentUs, type, text } = letter;
    const hash = this.hash.integer(step.timeUs).integer(sentUs).text(from).text(type).text(text);
    this.#rota?.ledger.setHash(this.#place, hash);
    this.#onHandled(letter);
    const data = fromPlainText(text);
    if (type === TUNE) this.#tuneFor(from, data as object);
    else if (type === REMOVE) this.body.services.remove();
    else if (type === MIGRATE) this.body.services.migrate(data as Destination);
    else this.#tell({ type, data, from, time: sentUs / 1e6 }, step);
  }

  #tell(event: SimEvent, step: Step): void {
    const hooks: Hooks = this.#instance;
    if (!hearsEvents(this.body)) this.#hasMissedEvents = true;
    for (const component of this.body.components) component.onEvent?.(event, step);
    refuseAsync('onEvent', hooks.onEvent?.(event, step));
  }

  #tuneFor(sender: string, change: object): void {
    try {
      this.#tune(change);
    } catch (error) {
      throw new Error(`${sender || 'the scenario'} tuned it wrongly: ${messageOf(error)}`, { cause: error });
    }
  }

  #tune(change: object): void {
    const { Model, params } = this.blueprint.spec;
    this.#tuning = { ...this.#tuning, ...change };
    this.body.params = copyPlain(checkParams(Model, { ...params, ...this.#tuning }, []));
  }
}

/** A model's methods, which may return anything since models run without a type check. */
interface Hooks {
  start?(step: Step): unknown;
  onEvent?(event: SimEvent, step: Step): unknown;
  step(step: Step): unknown;
}

function refuseAsync(hook: keyof Hooks, returned: unknown): void {
  if (!(returned instanceof Promise)) return;
  returned.catch(() => undefined);
  throw new Error(`${hook}() is async, but a step has to end before the next begins`);
}
