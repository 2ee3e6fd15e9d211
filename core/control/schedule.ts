import TinyQueue from 'tinyqueue';
import type { Blueprint } from '../objects/blueprint.ts';
import type { Referential } from '../objects/referential.ts';
import { RateGroup } from './rate-group.ts';

const groupKey = (rateHz: number, level: number): string => `${rateHz} ${level}`;

export const byRateGroup = (a: Blueprint, b: Blueprint): number => a.spec.rateHz - b.spec.rateHz || a.level - b.level;

/** Which of a controller's objects step when. */
export class Schedule {
  readonly #groups = new Map<string, RateGroup>();
  readonly #queue = new TinyQueue<RateGroup>(
    [],
    (a, b) => a.ticker.timeUs - b.ticker.timeUs || a.level - b.level || a.rateHz - b.rateHz,
  );
  #pulse: RateGroup | undefined;

  /** Infinity if there is nothing to step. */
  get nextUs(): number {
    while (this.#queue.peek()?.isEmpty && this.#queue.peek() !== this.#pulse) this.#drop();
    return this.#queue.peek()?.ticker.timeUs ?? Infinity;
  }

  /** Between instants only, when every group is at its first tick from `fromUs` on. */
  add(object: Referential, fromUs: number): void {
    this.#groupAt(object.blueprint.spec.rateHz, object.blueprint.level, fromUs).add(object);
  }

  /** Makes the controller step at a rate even when it has no objects. */
  pulse(rateHz: number, fromUs: number): void {
    this.#pulse = this.#groupAt(rateHz, 0, fromUs);
  }

  remove(objects: readonly Referential[]): void {
    for (const object of objects) {
      this.#groups.get(groupKey(object.blueprint.spec.rateHz, object.blueprint.level))?.remove(object);
    }
  }

  /** Runs each group that is due at `timeUs`, lowest level first, and moves it on to its next tick. */
  runDue(timeUs: number, run: (group: RateGroup) => void): void {
    for (let group = this.#queue.peek(); group?.ticker.timeUs === timeUs; group = this.#queue.peek()) {
      run(group);
      group.ticker.advance();
      if (this.#queue.length === 1) return;
      this.#queue.pop();
      this.#queue.push(group);
    }
  }

  #groupAt(rateHz: number, level: number, fromUs: number): RateGroup {
    let group = this.#groups.get(groupKey(rateHz, level));
    if (!group) {
      group = new RateGroup(rateHz, level, fromUs);
      this.#groups.set(groupKey(rateHz, level), group);
      this.#queue.push(group);
    }
    return group;
  }

  #drop(): void {
    const group = this.#queue.pop();
    if (group) this.#groups.delete(groupKey(group.rateHz, group.level));
  }
}
