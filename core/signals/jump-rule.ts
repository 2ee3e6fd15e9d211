// A step is a jump if it misses its prediction by much more than the signal moves in a step, and by much more than it
// usually misses. Both tests are ratios of distances, so units and offsets play no part.
// The bundler inlines constants only up to the first import or computed value, so ROUNDING comes last.

/** A bounce misses its prediction by two steps' worth of motion, and is no jump. */
const MOTION_FACTOR = 2.5;
/** Times the usual miss. Once that is learnt, Gaussian noise gets this far less than once in a million samples. */
const NOISE_FACTOR = 10;
/** The usual miss is a mean over about this many samples. */
const MEMORY = 32;
/** The drift is the velocity averaged over about this many samples, which predicts a noisy signal better. */
const DRIFT_MEMORY = 4;
/** A jump in the second or third sample passes for noise. This many exact predictions straight after it undo that. */
const EXACT_RUN = 3;
/** After this many ordinary moves, the smallest of them is taken for the signal's resolution. */
const GRAIN_MOVES = 6;
/** A third big step that the two before it predict to within this share is the start of fast motion. */
const STEADY_SHARE = 0.35;
/** Alarms add 1 and fade by this factor a sample. Past the limit (every other sample, or five running) they are noise. */
const ALARM_FADE = 0.875;
const ALARM_LIMIT = 2.8;
// These three are as in slot.ts.
const TIME = 0;
const VALUE = 2;
const PLACE_BITS = 0x3fff_ffff;

// What is remembered of a field, in a flat array like its samples.
const MISSES = 0;
const USUAL_MISS = 1;
const USUAL_SPAN = 2;
const EXACT_RUNNING = 3;
const LAST_GAP = 4;
const LAST_SPEED = 5;
/** The greater of the last two speeds, since a bounce between two samples shows as a step of almost nothing. */
const RECENT_SPEED = 6;
const MOVES = 7;
const GRAIN = 8;
const JUMPS_RUNNING = 9;
const ALARM = 10;
/** Four vectors: the last ordinary velocity, the drift, and the velocities of the last two jumps. */
const VECTORS = 11;

/** Distances within this share of the value itself are rounding. */
const ROUNDING = 64 * Number.EPSILON;

export const memorySize = (freedom: number): number => VECTORS + 4 * freedom;

/** One field's way from the newest sample to the one being judged. */
export interface Move {
  readonly offset: Float64Array;
  freedom: number;
  isFlat: boolean;
  /** The length of the offset. */
  distance: number;
  gapUs: number;
  /** How far it ends from where the last velocity would have led, and the lesser of that and the same for the drift. */
  lineMiss: number;
  miss: number;
  /** Of the value's largest number. */
  magnitude: number;
}

/**
 * Fills in a move's distance, misses and magnitude in one loop, as every sample comes through here. For a plain vector it
 * works out the offset too, from the values at `from` and `to`; any other comes with its offset.
 */
export function measureMove(
  memory: Float64Array,
  at: number,
  move: Move,
  data: Float64Array,
  from: number,
  to: number,
): void {
  const { offset, freedom, isFlat, gapUs } = move;
  const velocity = (at & PLACE_BITS) + VECTORS;
  let squared = 0;
  let offLineSquared = 0;
  let offDriftSquared = 0;
  let magnitude = 0;
  for (let i = 0; i < freedom; i++) {
    const value = data[(to + i) | 0];
    const step = isFlat ? (offset[i] = value - data[(from + i) | 0]) : offset[i];
    const offLine = step - memory[(velocity + i) | 0] * gapUs;
    const offDrift = step - memory[(velocity + freedom + i) | 0] * gapUs;
    squared += step * step;
    offLineSquared += offLine * offLine;
    offDriftSquared += offDrift * offDrift;
    if (Math.abs(value) > magnitude) magnitude = Math.abs(value);
  }
  move.distance = Math.sqrt(squared);
  move.lineMiss = Math.sqrt(offLineSquared);
  move.miss = Math.sqrt(Math.min(offLineSquared, offDriftSquared));
  move.magnitude = magnitude;
}

export function trustStep(memory: Float64Array, at: number, move: Move): void {
  keepAsMotion(memory, at, move, 1);
  memory[at + LAST_GAP] = move.gapUs;
}

export function isJumpInField(memory: Float64Array, at: number, move: Move): boolean {
  const { gapUs, lineMiss, miss } = move;
  const rounding = ROUNDING * move.magnitude;
  at &= PLACE_BITS;
  // A curve leaves its tangent in proportion to this, so a longer wait excuses a larger miss.
  const span = (gapUs * (gapUs + memory[at + LAST_GAP])) / 2;
  memory[at + LAST_GAP] = gapUs;
  memory[at + ALARM] = memory[at + ALARM] > 0.01 ? memory[at + ALARM] * ALARM_FADE : 0;

  const grain = memory[at + MOVES] >= GRAIN_MOVES ? memory[at + GRAIN] : 0;
  const motion = Math.max(memory[at + RECENT_SPEED] * gapUs, grain);
  if (lineMiss > MOTION_FACTOR * motion && miss > rounding && miss > allowedMiss(memory, at, span)) {
    return judgeBigStep(memory, at, move, miss);
  }

  const weight = 1 / Math.min(++memory[at + MISSES], MEMORY);
  memory[at + USUAL_MISS] += (miss - memory[at + USUAL_MISS]) * weight;
  memory[at + USUAL_SPAN] += (span - memory[at + USUAL_SPAN]) * weight;
  memory[at + EXACT_RUNNING] = lineMiss > rounding ? 0 : memory[at + EXACT_RUNNING] + 1;
  if (memory[at + EXACT_RUNNING] >= EXACT_RUN && memory[at + MISSES] <= EXACT_RUN + 2) memory[at + USUAL_MISS] = 0;
  keepAsMotion(memory, at, move, 1 / DRIFT_MEMORY);
  return false;
}

export const isCalm = (memory: Float64Array, at: number): boolean =>
  memory[at + MISSES] >= MEMORY && memory[at + ALARM] === 0;

/**
 * The short way for most samples: a point in space that `isCalm`, and takes no big step from the newest slot of its ring
 * to the spare one. It learns the very bits that `isJumpInField` would. At a big step it changes nothing, and returns false.
 */
export function keepIfCalm(
  memory: Float64Array,
  at: number,
  data: Float64Array,
  newest: number,
  spare: number,
  timeUs: number,
): boolean {
  at &= PLACE_BITS;
  const from = (newest & PLACE_BITS) + VALUE;
  const to = (spare & PLACE_BITS) + VALUE;
  const gapUs = timeUs - data[from + (TIME - VALUE)];
  const x = data[to] - data[from];
  const y = data[to + 1] - data[from + 1];
  const z = data[to + 2] - data[from + 2];
  const driftX = memory[at + (VECTORS + 3)];
  const driftY = memory[at + (VECTORS + 4)];
  const driftZ = memory[at + (VECTORS + 5)];
  const lineX = x - memory[at + VECTORS] * gapUs;
  const lineY = y - memory[at + (VECTORS + 1)] * gapUs;
  const lineZ = z - memory[at + (VECTORS + 2)] * gapUs;
  const offX = x - driftX * gapUs;
  const offY = y - driftY * gapUs;
  const offZ = z - driftZ * gapUs;
  const distance = Math.sqrt(x * x + y * y + z * z);
  const lineMiss = Math.sqrt(lineX * lineX + lineY * lineY + lineZ * lineZ);
  const driftMiss = Math.sqrt(offX * offX + offY * offY + offZ * offZ);
  const isSmall = lineMiss <= MOTION_FACTOR * (memory[at + RECENT_SPEED] * gapUs);
  if (!isSmall || !(distance + lineMiss + driftMiss < Infinity)) return false;

  const span = (gapUs * (gapUs + memory[at + LAST_GAP])) / 2;
  const rounding = ROUNDING * Math.max(Math.abs(data[to]), Math.abs(data[to + 1]), Math.abs(data[to + 2]));
  const speed = distance / gapUs;
  memory[at + MISSES]++;
  memory[at + USUAL_MISS] += (Math.min(lineMiss, driftMiss) - memory[at + USUAL_MISS]) * (1 / MEMORY);
  memory[at + USUAL_SPAN] += (span - memory[at + USUAL_SPAN]) * (1 / MEMORY);
  memory[at + EXACT_RUNNING] = lineMiss > rounding ? 0 : memory[at + EXACT_RUNNING] + 1;
  memory[at + LAST_GAP] = gapUs;
  memory[at + RECENT_SPEED] = Math.max(memory[at + LAST_SPEED], speed);
  memory[at + LAST_SPEED] = speed;
  memory[at + (VECTORS + 3)] = driftX + ((memory[at + VECTORS] = x / gapUs) - driftX) * (1 / DRIFT_MEMORY);
  memory[at + (VECTORS + 4)] = driftY + ((memory[at + (VECTORS + 1)] = y / gapUs) - driftY) * (1 / DRIFT_MEMORY);
  memory[at + (VECTORS + 5)] = driftZ + ((memory[at + (VECTORS + 2)] = z / gapUs) - driftZ) * (1 / DRIFT_MEMORY);
  if (distance > rounding && (memory[at + MOVES]++ === 0 || distance < memory[at + GRAIN]))
    memory[at + GRAIN] = distance;
  return true;
}

/** How far the move ends from where a velocity would have led. */
function missOf(memory: Float64Array, velocityAt: number, { offset, freedom, gapUs }: Move): number {
  let sum = 0;
  for (let i = 0; i < freedom; i++) {
    const miss = offset[i] - memory[velocityAt + i] * gapUs;
    sum += miss * miss;
  }
  return Math.sqrt(sum);
}

function allowedMiss(memory: Float64Array, at: number, span: number): number {
  const misses = memory[at + MISSES];
  if (misses === 0) return Infinity;
  // The first few misses say little of the usual one.
  const doubt = 1 + 200 / (misses * misses * misses);
  return NOISE_FACTOR * doubt * memory[at + USUAL_MISS] * Math.max(1, span / memory[at + USUAL_SPAN]);
}

/** A big step is a jump, which teaches nothing of the motion, unless big steps have become the motion. */
function judgeBigStep(memory: Float64Array, at: number, move: Move, miss: number): boolean {
  const { offset, freedom, distance, gapUs } = move;
  const last = at + VECTORS + 2 * freedom;
  const before = last + freedom;
  const offLine = missOf(memory, last, move);
  for (let i = 0; i < freedom; i++) memory[before + i] = 2 * memory[last + i] - memory[before + i];
  const offCurve = missOf(memory, before, move);
  for (let i = 0; i < freedom; i++) {
    memory[before + i] = memory[last + i];
    memory[last + i] = offset[i] / gapUs;
  }

  const isSteady = memory[at + JUMPS_RUNNING] >= 2 && Math.min(offLine, offCurve) <= STEADY_SHARE * distance;
  if (!isSteady && memory[at + ALARM] <= ALARM_LIMIT) {
    memory[at + JUMPS_RUNNING]++;
    memory[at + ALARM]++;
    return true;
  }
  memory[at + USUAL_MISS] = Math.max(memory[at + USUAL_MISS], isSteady ? offLine : miss);
  memory[at + ALARM] = 0;
  keepAsMotion(memory, at, move, 1);
  return false;
}

function keepAsMotion(memory: Float64Array, at: number, move: Move, driftWeight: number): void {
  const { offset, freedom, distance, gapUs, magnitude } = move;
  at &= PLACE_BITS;
  for (let i = 0; i < freedom; i++) {
    const velocity = (at + VECTORS + i) | 0;
    const drift = (velocity + freedom) | 0;
    const component = offset[i] / gapUs;
    memory[velocity] = component;
    memory[drift] += (component - memory[drift]) * driftWeight;
  }
  const speed = distance / gapUs;
  memory[at + RECENT_SPEED] = Math.max(memory[at + LAST_SPEED], speed);
  memory[at + LAST_SPEED] = speed;
  memory[at + JUMPS_RUNNING] = 0;
  if (distance <= ROUNDING * magnitude) return;
  memory[at + GRAIN] = memory[at + MOVES]++ === 0 ? distance : Math.min(memory[at + GRAIN], distance);
}
