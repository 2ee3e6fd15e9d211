// Generated signals, and the way that the adaptive estimator is measured on them. For its tests and its benchmark.

import { math } from '../core/math.ts';
import { RandomField, RandomStream } from '../core/random.ts';
import { adaptive } from '../core/signals/adaptive.ts';
import { hold, linear, quadratic, type Estimator } from '../core/signals/estimators.ts';
import { distance } from '../core/signals/geometry.ts';
import { History, type StoredSample } from '../core/signals/history.ts';
import { JumpDetector } from '../core/signals/jump-detector.ts';
import { Reader } from '../core/signals/reader.ts';
import { angle, pose, quaternion, real, vec3, type Quaternion } from '../core/signals/types.ts';
import { interpolate, type ValueType } from '../core/signals/value-type.ts';

export interface Signal<T = unknown> {
  readonly type: ValueType<T>;
  readonly seconds: number;
  at(time: number): T;
}

export interface Conditions {
  readonly sourceHz?: number;
  readonly readerHz?: number;
  readonly delayMs?: number;
  /** Each sample is delayed by up to this much more. */
  readonly jitterMs?: number;
  /** The share of samples that never arrive. */
  readonly loss?: number;
  /** Nothing arrives for this long, every 3.7 s. */
  readonly stallMs?: number;
  readonly detectsJumps?: boolean;
}

const LEARNING_US = 1e6;
const STALL_PERIOD_US = 3.7e6;
/** Errors within this share of the signal's largest value are rounding. */
const ROUNDING = 1e-12;

/** An estimator's RMSE after the first second, over the least of hold's, linear's and quadratic's. */
export function errorRatio(signal: Signal, conditions: Conditions = {}, judged: Estimator = adaptive): number {
  const { type, seconds } = signal;
  const { readerHz = 50 } = conditions;
  const mirror = new History(type);
  mirror.reserve(adaptive.samples);
  const readers = [judged, hold, linear, quadratic].map((estimator: Estimator) => {
    const reader = new Reader();
    reader.attach(mirror, estimator, estimator.samples);
    return reader;
  });
  const arrivals = arrivalsOf(signal, conditions);
  const truth = new Float64Array(type.width);
  const losses = readers.map(() => 0);
  let rounding = 0;
  for (let step = 0, next = 0; step < seconds * readerHz; step++) {
    const nowUs = Math.round((step * 1e6) / readerHz);
    while (next < arrivals.length && arrivals[next].atUs < nowUs) mirror.accept(arrivals[next++].sample);
    type.encode(signal.at(nowUs / 1e6), truth, 0);
    for (const number of truth) rounding += square(ROUNDING * number);
    readers.forEach((reader, i) => {
      const numbers = reader.estimate(nowUs, nowUs)?.numbers;
      if (!numbers || nowUs < LEARNING_US) return;
      for (const { geometry, at } of type.fields) losses[i] += square(distance(geometry, numbers, at, truth, at));
    });
  }
  const [own, ...classic] = losses.map((loss) => Math.max(loss, rounding, Number.MIN_VALUE));
  return Math.sqrt(own / Math.min(...classic));
}

function arrivalsOf(signal: Signal, conditions: Conditions): { atUs: number; sample: StoredSample }[] {
  const { sourceHz = 50, delayMs = 90, jitterMs = 0, loss = 0, stallMs = 0, detectsJumps = true } = conditions;
  const source = new History(signal.type);
  const detector = new JumpDetector(signal.type);
  const weather = new RandomStream(1, 'weather');
  const arrivals = [];
  for (let step = 0, segment = 1; step < signal.seconds * sourceHz; step++) {
    const timeUs = Math.round((step * 1e6) / sourceHz);
    source.draft(signal.at(timeUs / 1e6));
    if (detectsJumps && step > 0 && detector.isJump(source.data, source.slot(-1), source.slot(0), timeUs)) segment++;
    source.commit(timeUs, segment);
    const untilClearUs = STALL_PERIOD_US - (timeUs % STALL_PERIOD_US);
    const stallUs = untilClearUs < 1000 * stallMs ? untilClearUs : 0;
    const atUs = timeUs + stallUs + 1000 * (delayMs + jitterMs * weather.next());
    if (weather.next() >= loss) arrivals.push({ atUs, sample: source.sample(0) });
  }
  return arrivals.sort((a, b) => a.atUs - b.atUs);
}

interface Rows {
  readonly timesUs: Float64Array;
  readonly positions: Float64Array;
  readonly orientations?: Float64Array;
}

/** A recording's position and orientation: linear between rows, and held across a gap of over half a second. */
export function recordedSignals({ timesUs, positions, orientations }: Rows): Record<string, Signal> {
  const play = <T>(type: ValueType<T>, column: Float64Array): Signal<T> => {
    const valueOf = (row: number): T => type.decode(column, row * type.width, undefined);
    let row = 0;
    const at = (time: number): T => {
      const timeUs = Math.round(time * 1e6);
      if (timesUs[row] > timeUs) row = 0;
      while (timesUs[row + 1] <= timeUs) row++;
      const spanUs = timesUs[row + 1] - timesUs[row];
      return spanUs <= 5e5
        ? interpolate(type, valueOf(row), valueOf(row + 1), (timeUs - timesUs[row]) / spanUs)
        : valueOf(row);
    };
    return { type, at, seconds: timesUs[timesUs.length - 1] / 1e6 };
  };
  return { position: play(vec3, positions), ...(orientations && { orientation: play(quaternion, orientations) }) };
}

export type Curve = (time: number) => number;

const SECONDS = 20;
export const square = (value: number): number => value * value;
export const phase = (time: number, period: number): number => (time / period) % 1;
export const sine = (time: number, period: number): number => math.sin((2 * Math.PI * time) / period);
const triangle = (time: number, period: number): number => Math.abs(2 * phase(time, period) - 1);
export const smoothStep = (share: number): number =>
  share <= 0 ? 0 : share >= 1 ? 1 : share * share * (3 - 2 * share);
const sway = (time: number): number => sine(time, 3.1) + 0.4 * sine(time, 1.27) + 0.1 * sine(time, 0.53);

const field = new RandomField(1, 'zoo');
/** A number in [-1, 1), the same for a whole slice of time. Each `draw` is another such series. */
export const noise = (time: number, slice = 0.001, draw = 0): number =>
  2 * field.at(Math.floor(time / slice + 1e-6), draw) - 1;

/** Roughly normal. */
export const gaussian = (time: number): number => noise(time, 0.001, 2) + noise(time, 0.001, 3) + noise(time, 0.001, 4);

/** Straight lines between a curve's values at a slower rate. */
function resampled(curve: Curve, gap: number): Curve {
  return (time) => {
    const start = Math.floor(time / gap) * gap;
    return curve(start) + ((curve(start + gap) - curve(start)) * (time - start)) / gap;
  };
}

export function integral(slope: Curve): Curve {
  const gap = 0.001;
  const sums = [0];
  return (time) => {
    const place = Math.round(time / gap);
    while (sums.length <= place) sums.push(sums[sums.length - 1] + gap * slope(sums.length * gap));
    return sums[place];
  };
}

function turn(yaw: number, pitch: number): Quaternion {
  const [sy, cy, sp, cp] = [math.sin(yaw / 2), math.cos(yaw / 2), math.sin(pitch / 2), math.cos(pitch / 2)];
  return { x: -sy * sp, y: cy * sp, z: sy * cp, w: cy * cp };
}

const signalOf = <T>(type: ValueType<T>, at: (time: number) => T): Signal => ({ type, at, seconds: SECONDS });
const reals = (curves: Record<string, Curve>): Record<string, Signal> =>
  Object.fromEntries(Object.entries(curves).map(([name, curve]) => [name, signalOf(real, curve)]));
const family = (
  name: string,
  periods: number[],
  curve: (time: number, period: number) => number,
): Record<string, Curve> =>
  Object.fromEntries(periods.map((period) => [`${name}, ${period} s`, (time: number) => curve(time, period)]));

/** The source runs at 50 Hz and its newest sample is 100 ms old, unless the name says otherwise. */
export const CONDITIONS = {
  '100 ms': {},
  'no detection': { detectsJumps: false },
  '20 ms': { delayMs: 10 },
  '500 ms': { delayMs: 490 },
  'jitter, loss': { jitterMs: 80, loss: 0.1 },
  stalls: { stallMs: 700 },
  '7 Hz reader': { readerHz: 7.3 },
  '10 Hz source': { sourceHz: 10 },
  '200 Hz source': { sourceHz: 200 },
} satisfies Record<string, Conditions>;

/** The signals on which the estimator's constants were chosen. */
export const TUNING_SIGNALS: Record<string, Signal> = {
  ...reals({
    constant: () => 3.7,
    ramp: (t) => 0.3 * t - 2,
    parabola: (t) => 5 + 20 * t - 4.9 * t * t,
    cubic: (t) => t * t * t,
    'ramp from 0.5 s': (t) => Math.max(0, t - 0.5),
    'square root': (t) => Math.sqrt(t),
    decay: (t) => math.exp(-3 * t),
    ...family('sine', [0.07, 0.1, 0.3, 2, 30], sine),
    ...family('square', [0.2, 0.5, 2, 7], (t, period) => (phase(t + 0.001, period) < 0.5 ? 1 : -1)),
    ...family('sawtooth', [0.3, 0.5, 1, 2, 7], (t, period) => phase(t + 0.001, period)),
    ...family('triangle', [0.33, 1, 2, 7.1], triangle),
    ...family('bounce', [0.61, 2], (t, period) => phase(t, period) * (1 - phase(t, period))),
    ...family('random steps', [0.1, 0.73], (t, period) => noise(t, period)),
    ...family('random turns', [0.1, 0.73], (t, period) => resampled(noise, period)(t)),
    chirp: (t) => math.sin(t * t),
    'white noise': (t) => noise(t),
    'random walk': integral(noise),
    'random acceleration': integral(integral(noise)),
    'noisy ramp': (t) => t + 0.01 * noise(t),
    'noisy sway': (t) => sway(t) + 0.01 * noise(t),
    'sway with spikes': (t) => sway(t) + (noise(t, 0.02) > 0.98 ? 3 : 0),
    'quantised sine': (t) => Math.round(20 * sine(t, 4)),
    'quantised slow ramp': (t) => Math.floor(3.3 * t),
    'sway held at 10 Hz': (t) => sway(Math.floor(10 * t + 1e-6) / 10),
    'sway resampled from 8 Hz': resampled(sway, 0.125),
    'sway with teleports': (t) => sway(t) + 50 * noise(t, 3.3),
    'ramp with a teleport': (t) => t + (t > 6 ? 1000 : 0),
    'stop and go': integral((t) => (phase(t, 2.3) < 0.5 ? 0 : 1)),
    'smooth stop and go': (t) => Math.floor(t / 2) + smoothStep(3 * phase(t, 2)),
    'rest, then sine': (t) => (t < 12 ? 0 : sine(t - 12, 2)),
    'noisy rest, then a run': (t) => 1e-4 * gaussian(t) + Math.max(0, t - 14.31),
    heartbeat: (t) => math.exp(-square(25 * (phase(t, 0.83) - 0.5))),
    'lone pulse': (t) => math.exp(-square(4 * (t - 6.31))),
    'lone push': (t) => square(Math.max(0, t - 3.019)),
    'lone ring': (t) => (t < 4.01 ? 0 : math.exp(4.01 - t) * sine(t - 4.01, 0.6)),
    'sine, then noise': (t) => (t < 10 ? sine(t, 2) : 0.3 * noise(t)),
    'noise, then sine': (t) => (t < 10 ? 0.01 * noise(t) : sine(t, 2)),
    'sine, then faint noise': (t) => sine(t, 3) + (t < 10 ? 0 : 0.002 * noise(t)),
    'sway far away': (t) => 1e9 + sway(t),
    'tiny sway': (t) => 1e-100 * sway(t),
  }),
  'spinning angle': signalOf(angle, (t) => 9 * t + sway(t)),
  'steady spin': signalOf(quaternion, (t) => turn(4 * t, 0.5)),
  tumble: signalOf(quaternion, (t) => turn(3 * t, sway(t))),
  helix: signalOf(vec3, (t) => ({ x: sine(t, 2), y: sine(t + 0.5, 2), z: t })),
};

const wander = integral((t) => noise(t, 0.9, 1));

/** Signals that played no part in choosing the constants. Keep it so: their figures are the ones to believe. */
export const HELD_OUT_SIGNALS: Record<string, Signal> = {
  ...reals({
    'steep ramp, far away': (t) => 4e6 - 731 * t,
    'shallow parabola': (t) => 1e-6 * square(t - 7),
    logarithm: (t) => math.log(t + 0.05),
    beats: (t) => sine(t, 0.9) + sine(t, 0.97),
    'falling chirp': (t) => math.sin(60 * math.log(1 + t)),
    vibrato: (t) => math.sin(5 * t + 2 * sine(t, 1.7)),
    'sine cubed': (t) => sine(t, 2.6) * square(sine(t, 2.6)),
    trapezoid: (t) => Math.max(0.2, Math.min(0.7, triangle(t, 2.9))),
    'narrow pulses': (t) => (phase(t, 1.37) < 0.07 ? 1 : 0),
    'curved sawtooth': (t) => square(phase(t, 1.9)),
    'dying bounce': (t) => math.exp(-t / 5) * Math.abs(sine(t, 1.7)),
    'struck bell': (t) => math.exp(-6 * phase(t, 3.1)) * sine(3.1 * phase(t, 3.1), 0.45),
    footfalls: (t) => square(square(Math.max(0, sine(t, 1.07)))),
    'stairs on a slope': (t) => 0.3 * t + Math.floor(t / 1.11),
    waypoints: (t) => noise(t, 1.3) + (noise(t + 1.3, 1.3) - noise(t, 1.3)) * smoothStep(phase(t, 1.3)),
    'noise at three scales': (t) => noise(t) / 9 + noise(t, 0.11, 1) / 3 + noise(t, 0.7, 2),
    'noise in bursts': (t) => sway(t) + (phase(t, 4.3) > 0.8 ? 0.05 * gaussian(t) : 0),
    'noisy square': (t) => Math.sign(sine(t, 2.3)) + 0.02 * gaussian(t),
    'tremor, then a wander': (t) => 0.001 * gaussian(t) + wander(Math.max(t, 8.7)),
    'quantised wander': (t) => Math.round(300 * wander(t)),
    'wander held at 30 Hz': (t) => wander(Math.floor(30 * t) / 30),
    'ramp, sine, rest': (t) => (t < 6 ? t : 6 + sine(Math.min(t, 13.3) - 6, 1.6)),
    'huge wander': (t) => 1e120 * wander(t),
  }),
  'heading about π': signalOf(angle, (t) => Math.PI + wander(t) / 3 + 0.002 * gaussian(t)),
  'thrown ball': signalOf(vec3, (t) => ({
    x: 3 * t,
    y: triangle(t, 5.3),
    z: 4 * phase(t, 1.13) * (1 - phase(t, 1.13)),
  })),
  'walking head': signalOf(pose, (t) => ({
    position: { x: wander(t), y: 1.7 + 0.03 * sine(t, 0.55), z: t + 0.001 * gaussian(t) },
    orientation: turn(2 * wander(t + 5), 0.1 * sway(t)),
  })),
};
