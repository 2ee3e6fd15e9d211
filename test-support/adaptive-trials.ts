// Any number of generated signals, each under conditions of its own. For the adaptive estimator's tests and benchmark.

import { math } from '../core/math.ts';
import { RandomStream } from '../core/random.ts';
import { real } from '../core/signals/types.ts';
import {
  gaussian,
  integral,
  noise,
  phase,
  sine,
  smoothStep,
  square,
  type Conditions,
  type Curve,
  type Signal,
} from './adaptive-zoo.ts';

/** The estimator's constants were chosen on seeds below this. Look at the others only in sum, never one by one. */
export const FIRST_HELD_OUT_SEED = 100_000;

/** A seeded number between two bounds, as likely in any octave as in any other. */
type Between = (least: number, most: number) => number;

/** Kinds of signal, each with its sizes and times left to chance. */
const KINDS: Record<string, (between: Between) => Curve> = {
  sines(between) {
    const [slow, fast, share] = [between(1, 10), between(0.25, 2), between(0.01, 1)];
    return (t) => sine(t, slow) + share * sine(t, fast);
  },
  square: periodic((share) => (share < 0.5 ? 1 : -1)),
  sawtooth: periodic((share) => share),
  triangle: periodic((share) => Math.abs(2 * share - 1)),
  bounce: periodic((share) => share * (1 - share)),
  'rectified sine': periodic((share) => sine(share, 2)),
  'clipped sine': periodic((share) => Math.max(-0.6, Math.min(0.6, sine(share, 1)))),
  'stop and go': (between) => integral(periodic((share) => (share < 0.4 ? 0 : 1))(between)),
  'random steps': (between) => steps(between, 0.05, 3),
  'random turns': (between) => integral(steps(between, 0.05, 3)),
  'random thrusts': (between) => integral(integral(steps(between, 0.02, 3))),
  'random walk': (between) => integral(steps(between, 0.001, 0.02)),
  'eased moves'(between) {
    const [place, period, haste] = [steps(between, 1, 1), between(0.7, 4), between(1, 6)];
    return (t) =>
      place(t / period) + (place(t / period + 1) - place(t / period)) * smoothStep(haste * phase(t, period));
  },
  'lone start': lone((since) => since),
  'lone stop': (between) => {
    const [stop, move] = [between(2, 10), KINDS.sines(between)];
    return (t) => move(Math.min(t, stop));
  },
  'lone push': lone(square),
  'lone pulse': lone((since) => math.exp(-square(6 * since - 4)) - math.exp(-16)),
  'lone approach': lone((since) => 1 - math.exp(-2 * since)),
  'lone ring': lone((since) => math.exp(-since) * sine(since, 0.8)),
  teleports(between) {
    const [move, place, size] = [KINDS.sines(between), steps(between, 1.5, 6), between(0.3, 100)];
    return (t) => move(t) + size * place(t);
  },
  quantised(between) {
    const [move, levels] = [KINDS.sines(between), between(3, 300)];
    return (t) => Math.round(levels * move(t)) / levels;
  },
  settling(between) {
    const [start, power] = [between(0.01, 1), between(0.3, 3)];
    return (t) => math.exp((0.5 - power) * math.log(t + start));
  },
  'noise sets in'(between) {
    const [start, move, size] = [between(0.5, 10), KINDS.sines(between), between(0.01, 3)];
    return (t) => move(t) + (t < start ? 0 : size * noise(t));
  },
  'change of kind'(between) {
    const [change, before, after] = [between(3, 9), KINDS.sines(between), KINDS['random turns'](between)];
    return (t) => before(Math.min(t, change)) + after(Math.max(t, change));
  },
};

function periodic(shape: (share: number) => number): (between: Between) => Curve {
  return (between) => {
    const [period, start] = [between(0.4, 6), between(1, 10)];
    return (t) => shape(phase(t + start, period));
  };
}

/** A rest, and then one event. */
function lone(shape: (since: number) => number): (between: Between) => Curve {
  return (between) => {
    const [start, pace] = [between(2, 8), between(0.4, 2.5)];
    return (t) => shape(pace * Math.max(0, t - start));
  };
}

function steps(between: Between, shortest: number, longest: number): Curve {
  const [slice, draw] = [between(shortest, longest), Math.floor(between(10, 1e6))];
  return (t) => noise(t, slice, draw);
}

export interface Trial {
  readonly kind: string;
  readonly signal: Signal;
  readonly conditions: Conditions;
}

/** The kinds in turn, a third of them with noise, each on a source, a network and a reader of its own. */
export function randomTrial(seed: number): Trial {
  const random = new RandomStream(seed, 'trial');
  const between: Between = (least, most) => least * math.exp(random.next() * math.log(most / least));
  const oneOf = <T>(...choices: T[]): T => choices[Math.floor(random.next() * choices.length)];
  const [kind, curveOf] = Object.entries(KINDS)[seed % Object.keys(KINDS).length];
  const curve = curveOf(between);
  const hiss = oneOf(0, 0, between(1e-5, 0.03));
  const conditions = {
    sourceHz: oneOf(10, 20, 30, 50, 50, 60, 100, 200),
    readerHz: oneOf(10, 30, 50, 60, 90),
    detectsJumps: oneOf(true, true, true, false),
    ...oneOf({}, {}, { jitterMs: 20, loss: 0.02 }, { delayMs: 60, jitterMs: 80, loss: 0.1 }),
  };
  const at: Curve = (t) => curve(t) + hiss * gaussian(t);
  return { kind: hiss ? `${kind}, with noise` : kind, signal: { type: real, at, seconds: 12 }, conditions };
}
