import type { WorldSettings } from '../../../core/control/world.ts';
import { Ticker } from '../../../core/rate.ts';
import { STEP, widthOf, type Recording, type TableKind } from '../../../core/recording/recording.ts';
import { Table } from '../../../core/recording/table.ts';
import type { Outcome, SiteSummary } from '../../../transport/outcome.ts';
import type { Plan } from '../../../transport/plan.ts';
import { blueprintOf } from '../../measure/truth.ts';
import { Whereabouts, type Stay } from '../../measure/whereabouts.ts';

/** When and where an object steps. */
export interface Life {
  readonly stays: readonly Stay[];
  /** Whether it is in an active universe. */
  readonly isMovable: boolean;
  readonly rateHz: number;
  readonly bornUs: number;
  /** It has no step at or after this time: it was removed, its controller left, or the run is over. */
  readonly endUs: number;
}

const EMPTY = new Table(widthOf(STEP));

/** All that checkers may go by: the plan, and what was recorded. */
export class Evidence {
  readonly plan: Plan;
  readonly settings: WorldSettings;
  readonly recording: Recording;
  /** A controller's recording is whole before its `nextUs`, and that differs between them in a run cut short. */
  readonly sites: readonly SiteSummary[];
  /** By controller. */
  readonly steps: readonly Table[];
  readonly whereabouts: Whereabouts;
  /** Every controller's recording is whole before this. */
  readonly wholeUntilUs: number;
  readonly #lives = new Map<string, Life | undefined>();

  constructor(plan: Plan, { recording, sites }: Outcome) {
    this.plan = plan;
    this.settings = plan.world.settings;
    this.recording = recording;
    this.sites = sites;
    this.steps = sites.map((_, controller) => this.tableOf('steps', controller));
    this.whereabouts = new Whereabouts(plan.world, recording);
    this.wholeUntilUs = Math.min(...sites.map(({ nextUs }) => nextUs));
  }

  get isGated(): boolean {
    return this.settings.sync !== 'free';
  }

  /** The scenario's, and those made during the run. */
  get objects(): string[] {
    return [...this.plan.world.byName.keys(), ...this.whereabouts.made.keys()];
  }

  nameOf(controller: number): string {
    return this.settings.controllers[controller].name;
  }

  tableOf(kind: TableKind, controller: number): Table {
    return this.recording.all(kind).get(this.nameOf(controller)) ?? EMPTY;
  }

  /** Where an object was, or had last been, at a time. Undefined for a sender outside the world. */
  ownerOf(object: string, timeUs: number): number | undefined {
    return this.whereabouts.stayAt(object, timeUs)?.owner ?? this.plan.world.ancestorOf(object)?.spec.owner;
  }

  lifeOf(object: string): Life | undefined {
    if (!this.#lives.has(object)) this.#lives.set(object, this.#findLife(object));
    return this.#lives.get(object);
  }

  #findLife(object: string): Life | undefined {
    const { world } = this.plan;
    const start = world.byName.get(object)?.spec ?? this.whereabouts.made.get(object);
    if (!start) return undefined;
    const { owner, rateHz, bornUs } = start;
    const blueprint = world.mobility && blueprintOf(object, world, this.recording);
    const isMovable = blueprint?.spec.universe?.policy !== undefined;
    const lastUs = isMovable ? world.settings.durationUs : world.endUs(owner);
    const endUs = Math.min(lastUs, (this.whereabouts.removedUs.get(object) ?? Infinity) + 1);
    return { stays: this.whereabouts.staysOf(object), isMovable, rateHz, bornUs, endUs };
  }

  /** The date of a controller's first recorded step after `timeUs`, or Infinity. */
  stepAfterUs(controller: number, timeUs: number): number {
    const steps = this.steps[controller];
    const row = steps.rowsUpTo(STEP.timeUs, timeUs);
    return row < steps.length ? steps.get(row, STEP.timeUs) : Infinity;
  }
}

/** An object's first step at or after `timeUs`, or Infinity if its life is over by then. */
export function firstStepUs({ rateHz, bornUs, endUs }: Life, timeUs: number): number {
  const stepUs = timeUs < endUs ? new Ticker(rateHz, Math.max(timeUs, bornUs)).timeUs : Infinity;
  return stepUs < endUs ? stepUs : Infinity;
}

/** Only a driver on the real clock journals what had arrived. */
export const isOnRealClock = (recording: Recording): boolean => recording.all('seen').size > 0;
