import type { World } from '../../core/control/world.ts';
import { MADE, MOVE, type Recording } from '../../core/recording/recording.ts';
import { Table } from '../../core/recording/table.ts';

const NO_ROWS = new Table(0);

/** A stretch of an object's life on one controller. */
export interface Stay {
  readonly owner: number;
  /** The step at which it arrived; -Infinity where it began. */
  readonly fromUs: number;
  /** Just after the step at which it left; Infinity if it never did. */
  readonly untilUs: number;
}

/** An object leaving a controller or reaching one, as that controller recorded it. */
export interface Passage {
  readonly controller: number;
  readonly timeUs: number;
  readonly epoch: number;
  readonly isArrival: boolean;
  readonly other: number;
}

/** Where each object was when, by the recording. Between two stays, it was in transit. */
export class Whereabouts {
  /** By object, in order of time. */
  readonly passages = new Map<string, Passage[]>();
  /** Objects made during the run. */
  readonly made = new Map<string, { owner: number; rateHz: number; bornUs: number }>();
  readonly removedUs = new Map<string, number>();
  readonly #world: World;
  readonly #stays = new Map<string, Stay[]>();

  constructor(world: World, recording: Recording) {
    this.#world = world;
    world.settings.controllers.forEach(({ name }, controller) => {
      const [made, moves, removed] = (['made', 'moves', 'removed'] as const).map(
        (kind) => recording.all(kind).get(name) ?? NO_ROWS,
      );
      for (const [object, row] of removed.texts()) this.removedUs.set(object, removed.get(row, 0));
      for (const [object, row] of made.texts()) {
        this.made.set(object, {
          owner: controller,
          rateHz: made.get(row, MADE.rateHz),
          bornUs: made.get(row, MADE.bornUs),
        });
      }
      for (const [object, row] of moves.texts()) {
        const [timeUs, epoch, isArrival, other] = Object.values(MOVE).map((column) => moves.get(row, column));
        const passage = { controller, timeUs, epoch, isArrival: isArrival === 1, other };
        if (!this.passages.get(object)?.push(passage)) this.passages.set(object, [passage]);
      }
    });
    for (const passages of this.passages.values()) passages.sort((a, b) => a.timeUs - b.timeUs || a.epoch - b.epoch);
  }

  /** Empty for a name that no object had. */
  staysOf(object: string): readonly Stay[] {
    const known = this.#stays.get(object);
    if (known) return known;
    const home = this.#world.byName.get(object)?.spec ?? this.made.get(object);
    const stays: Stay[] = home ? [{ owner: home.owner, fromUs: -Infinity, untilUs: Infinity }] : [];
    for (const { controller, timeUs, isArrival } of home ? (this.passages.get(object) ?? []) : []) {
      if (isArrival) stays.push({ owner: controller, fromUs: timeUs, untilUs: Infinity });
      else stays.push({ ...(stays.pop() as Stay), untilUs: timeUs + 1 });
    }
    this.#stays.set(object, stays);
    return stays;
  }

  /** The stay that had begun last by then. */
  stayAt(object: string, timeUs: number): Stay | undefined {
    return this.staysOf(object).findLast(({ fromUs }) => fromUs <= timeUs);
  }
}
