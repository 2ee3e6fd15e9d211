import { Controller } from '../core/control/controller.ts';
import { EMPTY_DIGEST } from '../core/control/fingerprint.ts';
import type { Frame, Outgoing } from '../core/control/frame.ts';
import type { Nursery } from '../core/control/nursery.ts';
import { ModelError } from '../core/errors.ts';
import type { Letter } from '../core/objects/events.ts';
import { Recorder } from '../core/recording/recorder.ts';
import { STEP, widthOf, type Recording } from '../core/recording/recording.ts';
import type { Table } from '../core/recording/table.ts';
import type { Halt, SiteSummary } from './outcome.ts';
import { Outlet, type Delivery } from './outlet.ts';
import type { Plan } from './plan.ts';

export type { Delivery };

/** When a step ran, in host time. */
export interface Timing {
  readonly startUs: number;
  readonly endUs: number;
  /** How long it had waited for the gate. */
  readonly stalledUs: number;
}

/** A controller with its outgoing links and its recorder. Every driver runs these; they differ in who keeps time. */
export class Site {
  halt: Halt | undefined;
  readonly index: number;
  /** Undefined only if a model failed while it was being made. */
  readonly controller: Controller | undefined;
  /** The date of its last step. */
  dateUs = 0;
  /** How long its steps have waited for the gate, in all. */
  stalledUs = 0;
  readonly #plan: Plan;
  readonly #recorder: Recorder;
  readonly #steps: Table;
  readonly #outlet: Outlet;
  #scripted = 0;
  #toTap: { dateUs: number; signals: readonly string[] }[] = [];
  readonly #posted: Letter[] = [];

  constructor(plan: Plan, index: number, recording: Recording, nursery?: Nursery, outlet = new Outlet(plan, index)) {
    const { world, watching } = plan;
    this.index = index;
    this.#plan = plan;
    this.#outlet = outlet;
    this.#recorder = new Recorder(world, index, watching, recording);
    this.#steps = recording.table('steps', world.settings.controllers[index].name, widthOf(STEP));
    try {
      this.controller = new Controller(world, index, this.#recorder, nursery);
    } catch (error) {
      this.#fail(error);
    }
  }

  /** The date of the step to come, or Infinity once it has finished. */
  get nextUs(): number {
    return this.controller?.nextUs ?? 0;
  }

  /** The object whose step has begun and not ended. */
  get running(): string | undefined {
    return this.controller?.running;
  }

  get isReady(): boolean {
    return this.controller?.isReady ?? false;
  }

  get awaited(): number[] {
    return this.controller?.awaited ?? [];
  }

  receive(frame: Frame): void {
    this.controller?.receive(frame);
  }

  /** An event from a person, for the step to come. */
  post(letter: Letter): void {
    this.#posted.push(letter);
  }

  /** Runs the step at `nextUs`. Returns undefined, and sets `halt`, if a model fails. */
  step(): Outgoing[] | undefined {
    const dateUs = (this.dateUs = this.nextUs);
    if (this.#toTap.length > 0) this.#tapBefore(dateUs);
    try {
      const outgoing = this.controller?.step(this.#lettersUpTo(dateUs));
      if (this.nextUs === Infinity) this.#recorder.checkpoint(dateUs);
      return outgoing;
    } catch (error) {
      this.#fail(error);
      return undefined;
    }
  }

  /** Puts the frames of the step just run on their links, and records the step. */
  dispatch(outgoing: readonly Outgoing[], { startUs, endUs, stalledUs }: Timing): Delivery[] {
    const total = this.#outlet.traffic;
    const { packets, bytes, lost } = total;
    const deliveries = this.#outlet.send(outgoing, endUs);
    const at = this.#steps.extend();
    const { tail } = this.#steps;
    tail[at + STEP.timeUs] = this.dateUs;
    tail[at + STEP.startUs] = startUs;
    tail[at + STEP.endUs] = endUs;
    tail[at + STEP.stalledUs] = stalledUs;
    tail[at + STEP.packets] = total.packets - packets;
    tail[at + STEP.bytes] = total.bytes - bytes;
    tail[at + STEP.lost] = total.lost - lost;
    this.stalledUs += stalledUs;
    return deliveries;
  }

  /**
   * Outputs that this site's watches turned to in the step just run. A driver passes them to `want` of every site, this
   * one included. They are the driver's own message: they cost no bytes and meet no link.
   */
  takeWanted(): readonly string[] {
    return this.#recorder.takeWanted();
  }

  /** Records these outputs, if they are here, from the first step after `dateUs`. */
  want(signals: readonly string[], dateUs: number): void {
    this.#toTap.push({ dateUs, signals });
  }

  summary(): SiteSummary {
    const { digest = EMPTY_DIGEST, objectSteps = 0, peakMirrors = 0 } = this.controller ?? {};
    return {
      nextUs: this.nextUs,
      halt: this.halt,
      digest,
      objectSteps,
      peakMirrors,
      traffic: { ...this.#outlet.traffic },
      deliveredBytes: [...this.#outlet.deliveredBytes],
      spaceBytes: [...this.#outlet.spaceBytes],
    };
  }

  #lettersUpTo(dateUs: number): Letter[] | undefined {
    const { script } = this.#plan;
    const from = this.#scripted;
    while (this.#scripted < script.length && script[this.#scripted].sentUs <= dateUs) this.#scripted++;
    if (this.#scripted === from && this.#posted.length === 0) return undefined;
    return [...script.slice(from, this.#scripted), ...this.#posted.splice(0)];
  }

  #tapBefore(dateUs: number): void {
    const due = this.#toTap.filter((want) => want.dateUs < dateUs);
    this.#toTap = this.#toTap.filter((want) => want.dateUs >= dateUs);
    for (const signal of due.flatMap(({ signals }) => signals)) this.#recorder.tap(signal);
  }

  #fail(error: unknown): void {
    if (!(error instanceof ModelError)) throw error;
    const trace = error.cause instanceof Error ? (error.cause.stack ?? '') : '';
    this.halt = { kind: 'model', object: error.object, message: error.message, trace };
  }
}
