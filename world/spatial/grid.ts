import type { Vec3 } from '../../core/index.ts';
import { checkQuery, Lattice } from './lattice.ts';

/** Each level's cells are this much wider than those of the one before. */
const GROWTH = 4;
/** A ball's numbers: x, y, z and its radius. */
const STRIDE = 4;

/** An item's place in a grid. Whoever indexes the item keeps it, so that a move needs no look-up. */
export class Ball<T> {
  readonly item: T;
  cell: Cell<T> | undefined;
  /** Among the balls of its cell. */
  index = 0;

  constructor(item: T) {
    this.item = item;
  }
}

interface Cell<T> {
  readonly level: Level<T>;
  readonly key: number;
  readonly balls: Ball<T>[];
  /** Those of the balls, side by side, so that a query fetches no ball from memory. */
  readonly items: T[];
  readonly numbers: number[];
}

/** The balls of one range of sizes, each in the cell of its centre. */
class Level<T> {
  readonly cells = new Map<number, Cell<T>>();
  readonly #lattice: Lattice;
  #largestRadius = 0;

  constructor(width: number) {
    this.#lattice = new Lattice(width);
  }

  /** Takes a ball into account, and gives the key of its cell. */
  admit(centre: Vec3, radius: number): number {
    this.#largestRadius = Math.max(this.#largestRadius, radius);
    return this.#lattice.admit(centre);
  }

  collect(point: Vec3, radius: number, found: T[]): void {
    const count = this.#lattice.around(point, radius + this.#largestRadius, this.cells.size);
    if (count === undefined) {
      for (const cell of this.cells.values()) collectFrom(cell, point, radius, found);
      return;
    }
    for (let i = 0; i < count; i++) {
      const cell = this.cells.get(this.#lattice.keys[i]);
      if (cell) collectFrom(cell, point, radius, found);
    }
  }
}

function collectFrom<T>({ items, numbers }: Cell<T>, point: Vec3, radius: number, found: T[]): void {
  for (let at = 0; at < numbers.length; at += STRIDE) {
    const x = numbers[at] - point.x;
    const y = numbers[at + 1] - point.y;
    const z = numbers[at + 2] - point.z;
    if (Math.sqrt(x * x + y * y + z * z) <= radius + numbers[at + 3]) found.push(items[at / STRIDE]);
  }
}

/** Balls in a hierarchy of hashed grids. A move takes constant time, and a query looks only at cells nearby. */
export class Grid<T> {
  /** From the finest. */
  readonly #levels: Level<T>[] = [];
  readonly #cell: number;

  /** `cell` is the width of the finest cells. */
  constructor(cell: number) {
    this.#cell = cell;
  }

  /** Puts a ball in, or moves it. */
  place(ball: Ball<T>, centre: Vec3, radius: number): void {
    const level = this.#levelFor(radius);
    const key = level.admit(centre, radius);
    const { numbers } = ball.cell?.level === level && ball.cell.key === key ? ball.cell : this.#enter(ball, level, key);
    const at = STRIDE * ball.index;
    numbers[at] = centre.x;
    numbers[at + 1] = centre.y;
    numbers[at + 2] = centre.z;
    numbers[at + 3] = radius;
  }

  remove(ball: Ball<T>): void {
    const { cell, index } = ball;
    if (!cell) return;
    const { balls, items, numbers, level, key } = cell;
    const last = balls.length - 1;
    balls[index] = balls[last];
    balls[index].index = index;
    items[index] = items[last];
    for (let i = 0; i < STRIDE; i++) numbers[STRIDE * index + i] = numbers[STRIDE * last + i];
    balls.pop();
    items.pop();
    for (let i = 0; i < STRIDE; i++) numbers.pop();
    if (last === 0) level.cells.delete(key);
    ball.cell = undefined;
  }

  /** The items whose balls touch this one, in no particular order. */
  touching(point: Vec3, radius: number): T[] {
    checkQuery(point, radius);
    const found: T[] = [];
    for (const level of this.#levels) if (level.cells.size > 0) level.collect(point, radius, found);
    return found;
  }

  #levelFor(radius: number): Level<T> {
    for (let depth = 0, width = this.#cell; ; depth++, width *= GROWTH) {
      if (depth === this.#levels.length) this.#levels.push(new Level(width));
      if (!(width < radius)) return this.#levels[depth];
    }
  }

  #enter(ball: Ball<T>, level: Level<T>, key: number): Cell<T> {
    this.remove(ball);
    let cell = level.cells.get(key);
    if (!cell) level.cells.set(key, (cell = { level, key, balls: [], items: [], numbers: [] }));
    ball.index = cell.balls.push(ball) - 1;
    cell.items.push(ball.item);
    return (ball.cell = cell);
  }
}
