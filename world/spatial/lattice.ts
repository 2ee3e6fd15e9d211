import type { Vec3 } from '../../core/index.ts';

/** Cells are numbered modulo this on each axis, so that a key is a small integer. Far cells share a key. */
const WRAP = 1024;

const keyOf = (x: number, y: number, z: number): number =>
  ((x & (WRAP - 1)) * WRAP + (y & (WRAP - 1))) * WRAP + (z & (WRAP - 1));

/** Knows which of its cells have ever been used, which spares a flat world a search in the air. */
class Axis {
  readonly #width: number;
  #first = Infinity;
  #last = -Infinity;

  constructor(width: number) {
    this.#width = width;
  }

  admit(at: number): number {
    const cell = Math.floor(at / this.#width);
    if (cell < this.#first) this.#first = cell;
    if (cell > this.#last) this.#last = cell;
    return cell;
  }

  firstFrom(at: number): number {
    return Math.max(this.#first, Math.floor(at / this.#width));
  }

  countUpTo(at: number, first: number): number {
    return Math.max(0, Math.min(this.#last, Math.floor(at / this.#width)) - first + 1);
  }
}

/** Space cut into cubes, each known by a key that is not negative. */
export class Lattice {
  /** The answer of `around`, in an array that is used again. */
  readonly keys: number[] = [];
  readonly #x: Axis;
  readonly #y: Axis;
  readonly #z: Axis;

  constructor(width: number) {
    [this.#x, this.#y, this.#z] = [new Axis(width), new Axis(width), new Axis(width)];
  }

  /** Takes a point into account, and gives the key of its cell. */
  admit({ x, y, z }: Vec3): number {
    return keyOf(this.#x.admit(x), this.#y.admit(y), this.#z.admit(z));
  }

  /**
   * How many cells may hold an admitted point within reach. Their keys, all different, are then the first of `keys`.
   * Undefined if there are over `most`, when it is quicker to look at everything.
   */
  around(point: Vec3, reach: number, most: number): number | undefined {
    const x0 = this.#x.firstFrom(point.x - reach);
    const y0 = this.#y.firstFrom(point.y - reach);
    const z0 = this.#z.firstFrom(point.z - reach);
    const nx = this.#x.countUpTo(point.x + reach, x0);
    const ny = this.#y.countUpTo(point.y + reach, y0);
    const nz = this.#z.countUpTo(point.z + reach, z0);
    if (nx * ny * nz > most || Math.max(nx, ny, nz) > WRAP) return undefined;
    let count = 0;
    for (let x = 0; x < nx; x++) {
      for (let y = 0; y < ny; y++) {
        for (let z = 0; z < nz; z++) this.keys[count++] = keyOf(x0 + x, y0 + y, z0 + z);
      }
    }
    return count;
  }
}

export function checkQuery(point: Vec3, radius: number): void {
  if (!(radius >= 0)) throw new Error(`a radius is a number of metres, not ${radius}`);
  if (!Number.isFinite(point.x + point.y + point.z)) throw new Error('a point is three numbers, { x, y, z }');
}
