import { math } from '../../core/index.ts';
import { AXES, Lane, type Axis, type Bearing } from './lane.ts';

export interface Layout {
  /** How many streets run along x, and along z. Both are even. */
  readonly rows: number;
  readonly columns: number;
  /** Metres from one street to the next. */
  readonly block: number;
}

/** Metres from the centre of a junction to its edge, which is also the radius of its turns. */
export const JUNCTION = 8;
/** Metres from a stop line to the edge of its junction. */
export const STOP_LINE = 3;

/**
 * A grid of one-way streets of one lane. Neighbours run opposite ways and are joined in pairs by a half circle at each
 * end. So every junction has two ways in and two out, no vehicle ever leaves, and no street gets more than its share.
 */
export class Roads {
  /** By id. */
  readonly lanes: Lane[] = [];
  /** Those between junctions, in the order in which they are driven. */
  readonly stretches: Lane[] = [];
  /** Metres of street, with each junction crossed straight both ways. */
  readonly length: number;
  /** Metres of those where the centre of a vehicle may start: outside junctions, and short of stop lines. */
  readonly room: number;
  /** The same by stretch. */
  readonly #rooms: readonly number[];
  readonly #layout: Layout;
  /** By junction: the lane that goes straight across it. */
  readonly #crossings: Record<Axis, Lane[]> = { rows: [], columns: [] };

  constructor(layout: Layout) {
    this.#layout = layout;
    for (const axis of AXES) {
      for (let street = 0; street < layout[axis]; street += 2) this.#layCircuit(axis, street);
    }
    this.length = this.lanes.reduce((sum, { length }) => sum + length, 0);
    const { rows, columns } = this.#crossings;
    rows.forEach((row, junction) => {
      this.#layTurn(row, columns[junction]);
      this.#layTurn(columns[junction], row);
    });
    this.#rooms = this.stretches.map(roomOn);
    this.room = this.#rooms.reduce((sum, room) => sum + room, 0);
  }

  /** The place that lies `share` of the way through its room. */
  placeAt(share: number): { lane: Lane; offset: number } {
    let offset = share * this.room;
    const rooms = this.#rooms;
    for (let stretch = 0; stretch < rooms.length; stretch++) {
      if (offset < rooms[stretch]) return { lane: this.stretches[stretch], offset };
      offset -= rooms[stretch];
    }
    return { lane: this.stretches[0], offset: 0 };
  }

  /** Out along one street and back along the next. */
  #layCircuit(axis: Axis, street: number): void {
    const { rows, columns, block } = this.#layout;
    const isRow = axis === 'rows';
    const crossed = isRow ? columns : rows;
    const along = crossed === 0 ? 0 : (-(crossed - 1) * block) / 2 - JUNCTION;
    const across = (street - (this.#layout[axis] - 1) / 2) * block;
    let bearing: Bearing = isRow
      ? { x: along, z: across, heading: -math.PI / 2 }
      : { x: across, z: along, heading: math.PI };

    const circuit: Lane[] = [];
    const junctions = new Map<Lane, number>();
    const lay = (length: number, curvature = 0): Lane => {
      const lane = this.#add(axis, bearing, length, curvature);
      bearing = lane.bearingAt(length);
      circuit.push(lane);
      return lane;
    };
    for (const own of [street, street + 1]) {
      for (let passed = 0; passed < crossed; passed++) {
        const other = own === street ? passed : crossed - 1 - passed;
        if (passed > 0) lay(block - 2 * JUNCTION);
        junctions.set(lay(2 * JUNCTION), isRow ? own * columns + other : other * columns + own);
      }
      lay((math.PI * block) / 2, (isRow ? -2 : 2) / block);
    }
    circuit.forEach((lane, i) => {
      const next = (lane.next = circuit[(i + 1) % circuit.length]);
      const id = junctions.get(next);
      if (id === undefined) return void this.stretches.push(next);
      next.junction = { id, approach: lane };
      this.#crossings[axis][id] = next;
    });
  }

  /** A quarter circle, from the start of one way across a junction to the end of the other. */
  #layTurn(from: Lane, to: Lane): void {
    const start = from.bearingAt(0);
    const side = math.sign(math.sin(to.bearingAt(0).heading - start.heading));
    const lane = this.#add(from.axis, start, (math.PI * JUNCTION) / 2, side / JUNCTION);
    lane.next = to.next;
    lane.junction = from.junction;
    if (from.junction) from.junction.approach.turning = lane;
  }

  #add(axis: Axis, start: Bearing, length: number, curvature: number): Lane {
    const lane = new Lane(this.lanes.length, axis, start, length, curvature);
    this.lanes.push(lane);
    return lane;
  }
}

const roomOn = ({ length, turning }: Lane): number => (turning ? length - 2 * STOP_LINE : length);
