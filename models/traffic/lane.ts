import { math, type Quaternion, type Vec3 } from '../../core/index.ts';
import { turn } from '../../world/index.ts';

/** The ways that streets run: along x, and along z. The lights let one axis go at a time. */
export const AXES = ['rows', 'columns'] as const;
export type Axis = (typeof AXES)[number];

/** A point on the ground, and a heading in radians to the left of -z. */
export interface Bearing {
  readonly x: number;
  readonly z: number;
  readonly heading: number;
}

/** The sideways acceleration, in m/s², that sets the speed of a bend. */
const CORNERING = 3.5;
const UP: Vec3 = { x: 0, y: 1, z: 0 };

/** A piece of one-way road, straight or an arc of up to half a circle. An offset is metres from its start. */
export class Lane {
  readonly id: number;
  readonly axis: Axis;
  readonly length: number;
  /** One over its radius, and positive to the left. */
  readonly curvature: number;
  /** In m/s; infinite if it is straight. */
  readonly speedLimit: number;
  /** Where its street goes on. */
  next: Lane = this;
  /** If it ends at a junction: the way into the other street. */
  turning: Lane | undefined;
  /** If it lies within a junction: which one, and the lane that leads to it. */
  junction: { readonly id: number; readonly approach: Lane } | undefined;
  readonly #middle: Bearing;
  /** The same again, since a visit to another object would be a wait for memory. */
  readonly #middleX: number;
  readonly #middleZ: number;
  readonly #forwardX: number;
  readonly #forwardZ: number;
  readonly #orientation: Quaternion;

  constructor(id: number, axis: Axis, start: Bearing, length: number, curvature = 0) {
    this.id = id;
    this.axis = axis;
    this.length = length;
    this.curvature = curvature;
    this.speedLimit = math.sqrt(CORNERING / math.abs(curvature));
    this.#middle = advanced(start, length / 2, curvature);
    ({ x: this.#middleX, z: this.#middleZ } = this.#middle);
    this.#forwardX = -math.sin(this.#middle.heading);
    this.#forwardZ = -math.cos(this.#middle.heading);
    this.#orientation = turn(UP, this.#middle.heading);
  }

  bearingAt(offset: number): Bearing {
    return advanced(this.#middle, offset - this.length / 2, this.curvature);
  }

  positionAt(offset: number): Vec3 {
    if (this.curvature !== 0) {
      const { x, z } = this.bearingAt(offset);
      return { x, y: 0, z };
    }
    const along = offset - this.length / 2;
    return { x: this.#middleX + along * this.#forwardX, y: 0, z: this.#middleZ + along * this.#forwardZ };
  }

  orientationAt(offset: number): Quaternion {
    if (this.curvature === 0) return this.#orientation;
    return turn(UP, this.#middle.heading + this.curvature * (offset - this.length / 2));
  }

  /** Undoes `positionAt`, also for a point that an estimate has put a little off the lane or past its end. */
  offsetOf(position: Vec3): number {
    const { curvature } = this;
    const x = position.x - this.#middleX;
    const z = position.z - this.#middleZ;
    const along = x * this.#forwardX + z * this.#forwardZ;
    if (curvature === 0) return this.length / 2 + along;
    const left = x * this.#forwardZ - z * this.#forwardX;
    return this.length / 2 + math.atan2(curvature * along, 1 - curvature * left) / curvature;
  }
}

function advanced({ x, z, heading }: Bearing, distance: number, curvature: number): Bearing {
  const halfTurn = (curvature * distance) / 2;
  const chord = curvature === 0 ? distance : (2 * math.sin(halfTurn)) / curvature;
  return {
    x: x - chord * math.sin(heading + halfTurn),
    z: z - chord * math.cos(heading + halfTurn),
    heading: heading + 2 * halfTurn,
  };
}
