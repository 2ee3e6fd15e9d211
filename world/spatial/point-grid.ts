import type { Vec3 } from '../../core/index.ts';
import { checkQuery, Lattice } from './lattice.ts';

/** In place of a point's key, or of a point's number. */
const NONE = -1;

/**
 * So many numbered points in a hashed grid. It is a few flat arrays, which stay in the processor's cache where an
 * object for each cell would not.
 */
export class PointGrid {
  /** The answer of `within`, in arrays that are used again: the numbers of the points, and by number their distances. */
  readonly found: Int32Array;
  readonly distances: Float64Array;
  readonly #lattice: Lattice;
  // By point.
  readonly #coordinates: Float64Array;
  readonly #keys: Int32Array;
  readonly #nextInBucket: Int32Array;
  /** By bucket. */
  readonly #firsts: Int32Array;
  #isChained = false;

  /** `cell` is the width of its cells. */
  constructor(points: number, cell: number) {
    this.found = new Int32Array(points);
    this.distances = new Float64Array(points);
    this.#lattice = new Lattice(cell);
    this.#coordinates = new Float64Array(3 * points);
    this.#keys = new Int32Array(points).fill(NONE);
    this.#nextInBucket = new Int32Array(points);
    this.#firsts = new Int32Array(2 << (32 - Math.clz32(points)));
  }

  /** Puts a point in, or moves it. Returns false if it was there already. */
  place(point: number, position: Vec3): boolean {
    const { x, y, z } = position;
    const coordinates = this.#coordinates;
    const at = 3 * point;
    const isThere = coordinates[at] === x && coordinates[at + 1] === y && coordinates[at + 2] === z;
    if (isThere && this.#keys[point] !== NONE) return false;
    coordinates[at] = x;
    coordinates[at + 1] = y;
    coordinates[at + 2] = z;
    this.#setKey(point, this.#lattice.admit(position));
    return true;
  }

  remove(point: number): void {
    this.#setKey(point, NONE);
  }

  /** How many points are within a radius. They are then the first of `found`, in no particular order. */
  within(centre: Vec3, radius: number): number {
    checkQuery(centre, radius);
    const keys = this.#keys;
    const cells = this.#lattice.around(centre, radius, keys.length);
    let count = 0;
    if (cells === undefined) {
      for (let point = 0; point < keys.length; point++) {
        if (keys[point] !== NONE) count = this.#consider(point, centre, radius, count);
      }
      return count;
    }
    if (!this.#isChained) this.#chain();
    for (let cell = 0; cell < cells; cell++) {
      const key = this.#lattice.keys[cell];
      for (let point = this.#firsts[this.#bucketOf(key)]; point !== NONE; point = this.#nextInBucket[point]) {
        if (keys[point] === key) count = this.#consider(point, centre, radius, count);
      }
    }
    return count;
  }

  /** Returns how many have been found with it. */
  #consider(point: number, centre: Vec3, radius: number, count: number): number {
    const x = this.#coordinates[3 * point] - centre.x;
    const y = this.#coordinates[3 * point + 1] - centre.y;
    const z = this.#coordinates[3 * point + 2] - centre.z;
    const distance = Math.sqrt(x * x + y * y + z * z);
    if (!(distance <= radius)) return count;
    this.found[count] = point;
    this.distances[point] = distance;
    return count + 1;
  }

  #setKey(point: number, key: number): void {
    if (this.#keys[point] !== key) this.#isChained = false;
    this.#keys[point] = key;
  }

  /** All at once, at the first query since a point changed its cell. That costs far less than it did to read them. */
  #chain(): void {
    this.#firsts.fill(NONE);
    for (let point = 0; point < this.#keys.length; point++) {
      if (this.#keys[point] === NONE) continue;
      const bucket = this.#bucketOf(this.#keys[point]);
      this.#nextInBucket[point] = this.#firsts[bucket];
      this.#firsts[bucket] = point;
    }
    this.#isChained = true;
  }

  /** Fibonacci hashing: the top bits of the key's product with 2³² over the golden ratio. */
  #bucketOf(key: number): number {
    return Math.imul(key, 0x9e3779b1) >>> (Math.clz32(this.#firsts.length) + 1);
  }
}
