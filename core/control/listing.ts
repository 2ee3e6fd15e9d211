import { sortedByName } from '../names.ts';
import type { Blueprint } from '../objects/blueprint.ts';

/** Answers one kind of question about the objects that are present, and keeps each answer for as long as it is true. */
export class Listing<Key, Item> {
  readonly #all: () => readonly Blueprint[];
  readonly #itemsOf: (blueprint: Blueprint, key: Key) => readonly Item[];
  readonly #answers = new Map<Key, { items: readonly Item[]; untilUs: number }>();

  /** `all` gives the scenario's own objects in name order. */
  constructor(all: () => readonly Blueprint[], itemsOf: (blueprint: Blueprint, key: Key) => readonly Item[]) {
    this.#all = all;
    this.#itemsOf = itemsOf;
  }

  /** In the name order of their objects. */
  get(key: Key, nowUs: number): readonly Item[] {
    const answer = this.#answers.get(key);
    if (answer && nowUs < answer.untilUs) return answer.items;
    const present: { name: string; items: readonly Item[] }[] = [];
    let untilUs = Infinity;
    let isSorted = true;
    for (const blueprint of this.#all()) {
      const items = this.#itemsOf(blueprint, key);
      if (items.length === 0) continue;
      const { name, bornUs, birth } = blueprint.spec;
      if (birth) isSorted = false;
      if (bornUs <= nowUs) present.push({ name, items });
      else untilUs = Math.min(untilUs, bornUs);
    }
    const sorted = isSorted ? present : sortedByName(present, ({ name }) => name);
    const items = Object.freeze(sorted.flatMap(({ items }) => items));
    this.#answers.set(key, { items, untilUs });
    return items;
  }

  /** An object has come or gone. */
  outdate(blueprint: Blueprint): void {
    for (const key of this.#answers.keys()) if (this.#itemsOf(blueprint, key).length > 0) this.#answers.delete(key);
  }
}
