// What the copies of a replicated object note of themselves, and how those notes are compared.

/** The topic of the notes. */
export const SKETCH = ':sketch';
/** The most entries that a copy notes at a time. */
const SKETCH_SIZE = 64;

/** The entries whose keys rank first in an arbitrary order that all copies share, so that all pick the same ones. */
export interface Sketch {
  readonly label: string;
  /** It holds every entry of the copy up to this rank. */
  readonly lastRank: number;
  readonly entries: readonly (readonly [key: string, numbers: readonly number[]])[];
}

/** FNV-1a, then a multiplication that spreads keys which differ only in their last letter. */
function rankOf(key: string): number {
  let hash = 0x811c9dc5;
  for (let i = 0; i < key.length; i++) hash = Math.imul(hash ^ key.charCodeAt(i), 0x01000193);
  return Math.imul(hash ^ (hash >>> 15), 0x85ebca6b) >>> 0;
}

export function sketchOf<T>(
  label: string,
  entries: readonly (readonly [string, T])[],
  numbersOf: (value: T) => number[],
): Sketch {
  const ranks = Uint32Array.from(entries, ([key]) => rankOf(key));
  const lastRank = ranks.length > SKETCH_SIZE ? ranks.toSorted()[SKETCH_SIZE - 1] : 0xffff_ffff;
  const chosen = entries.filter((_, i) => ranks[i] <= lastRank);
  return { label, lastRank, entries: chosen.map(([key, value]) => [key, numbersOf(value)]) };
}

/** For a copy that holds many keys and seldom gets new ones: finds the few that its sketch can need. */
export class Shortlist {
  readonly #keys: readonly string[];
  #ranked: readonly { key: string; index: number }[] | undefined;

  constructor(keys: readonly string[]) {
    this.#keys = keys;
  }

  /** One more than a sketch holds, which tells it that there are others. */
  entries<T>(valueOf: (key: string, index: number) => T | undefined): [string, T][] {
    this.#ranked ??= this.#keys
      .map((key, index) => ({ key, index, rank: rankOf(key) }))
      .sort((a, b) => a.rank - b.rank);
    const entries: [string, T][] = [];
    for (const { key, index } of this.#ranked) {
      const value = valueOf(key, index);
      if (value !== undefined && entries.push([key, value]) > SKETCH_SIZE) break;
    }
    return entries;
  }
}

export interface Disagreement {
  /** For each key that several copies have: the greatest distance between their values. */
  readonly distances: number[];
  /** The share of keys that some copy lacks. */
  readonly missing: number;
}

/** Compares the sketches that the copies made in one instant. */
export function disagreementOf(sketches: readonly Sketch[]): Disagreement {
  const lastRank = Math.min(...sketches.map((sketch) => sketch.lastRank));
  const byKey = new Map<string, (readonly number[])[]>();
  for (const { entries } of sketches) {
    for (const [key, numbers] of entries) {
      if (!byKey.get(key)?.push(numbers) && rankOf(key) <= lastRank) byKey.set(key, [numbers]);
    }
  }
  const all = [...byKey.values()];
  return {
    distances: all.filter(({ length }) => length > 1).map(widestGap),
    missing: all.filter(({ length }) => length < sketches.length).length / Math.max(1, all.length),
  };
}

function widestGap(values: readonly (readonly number[])[]): number {
  let widest = 0;
  for (let i = 1; i < values.length; i++) {
    for (let j = 0; j < i; j++) widest = Math.max(widest, distanceBetween(values[i], values[j]));
  }
  return widest;
}

/** The shorter list counts as padded with zeros. */
function distanceBetween(a: readonly number[], b: readonly number[]): number {
  let sum = 0;
  for (let i = 0; i < Math.max(a.length, b.length); i++) {
    const gap = (a.at(i) ?? 0) - (b.at(i) ?? 0);
    sum += gap * gap;
  }
  return Math.sqrt(sum);
}
