import { isDeepStrictEqual } from 'node:util';
import test from 'ava';
import fc from 'fast-check';
import { jumpsIn, series } from '../../test-support/jumps.ts';
import { loneOutput } from '../../test-support/lone-output.ts';
import { angle, integer, pose, quaternion, real, struct, vec3 } from '../index.ts';
import { RandomStream } from '../random.ts';

const seeded = { seed: 1, numRuns: 300 };
const sine =
  (period: number, amplitude = 1, phase = 0) =>
  (i: number) =>
    amplitude * Math.sin(phase + (2 * Math.PI * i) / period);
const phases = fc.double({ min: 0, max: 2 * Math.PI, noNaN: true });
const scales = fc.integer({ min: -12, max: 12 }).map((power) => 10 ** power);
const turn = (radians: number, sign = 1) => ({
  ...{ x: 0, y: 0.6 * sign * Math.sin(radians / 2) },
  ...{ z: 0.8 * sign * Math.sin(radians / 2), w: sign * Math.cos(radians / 2) },
});

test('it catches every edge of a square wave and a sawtooth, at any scale and offset', (t) => {
  const edges = (every: number) => series(Math.floor(299 / every), (k) => (k + 1) * every);
  fc.assert(
    fc.property(fc.integer({ min: 3, max: 100 }), scales, fc.integer({ min: -1e6, max: 1e6 }), (n, scale, offset) => {
      const square = series(300, (i) => scale * (offset + (Math.floor(i / n) % 2)));
      t.deepEqual(jumpsIn(square), edges(n));
      if (n > 3) t.deepEqual(jumpsIn(series(300, (i) => scale * (offset + (i % n) / n))), edges(n));
    }),
    seeded,
  );
});

test('an edge too early to be seen does not hide later ones', (t) => {
  for (const first of [1, 2]) {
    const square = series(30, (i) => Math.floor((i + 5 - first) / 5) % 2);
    t.deepEqual(
      jumpsIn(square),
      series(5, (k) => first + 5 * (k + 1)),
    );
  }
});

test('it catches two jumps close together, at rest, in motion and in noise', (t) => {
  const random = new RandomStream(1, 'pairs');
  for (const base of [() => 0, sine(100, 80), (i: number) => sine(100, 80)(i) + random.normal()]) {
    for (const gap of [1, 2, 3, 5]) {
      for (const second of [100, -100, 40]) {
        const values = series(200, (i) => base(i) + (i >= 100 ? 100 : 0) + (i >= 100 + gap ? second : 0));
        t.deepEqual(jumpsIn(values), [100, 100 + gap]);
      }
    }
  }
});

test('it is causal: later samples change no earlier verdict', (t) => {
  const signals = fc.array(fc.constantFrom(0, 0, 0, 0, 1, 50), { minLength: 30, maxLength: 60 });
  fc.assert(
    fc.property(signals, fc.nat(30), (values, cut) => {
      const early = jumpsIn(values).filter((place) => place < cut);
      t.deepEqual(jumpsIn(values.slice(0, cut)), early);
    }),
    seeded,
  );
});

test('it is quiet on a sine of any phase, amplitude, offset and rate', (t) => {
  const periods = fc.double({ min: 4, max: 5000, noNaN: true });
  fc.assert(
    fc.property(periods, scales, phases, fc.integer({ min: -1000, max: 1000 }), (period, scale, phase, offset) => {
      t.deepEqual(jumpsIn(series(300, (i) => scale * offset + sine(period, scale, phase)(i))), []);
    }),
    seeded,
  );
  const evenAboutItsPeak = series(100, (i) => Math.cos((i - 0.5) / 10));
  t.deepEqual(jumpsIn(evenAboutItsPeak), []);
});

test('it is quiet on uneven sample times', (t) => {
  const random = new RandomStream(1, 'times');
  let timeUs = 0;
  const timesUs = series(5000, () => (timeUs += 1000 + Math.floor(60_000 * random.next())));
  const values = timesUs.map(sine(2e6));
  t.is(jumpsIn(values, real, (i) => timesUs[i]).length, 0);
});

test('it is quiet on bounces, and on motion that stops and starts again', (t) => {
  fc.assert(
    fc.property(fc.integer({ min: 20, max: 300 }), phases, (period, phase) => {
      t.deepEqual(jumpsIn(series(400, (i) => Math.abs(sine(period, 1, phase)(i)))), []);
      let x = 0;
      t.deepEqual(jumpsIn(series(1000, (i) => (x += 1 - (Math.floor(i / period) % 2)))), []);
    }),
    { ...seeded, numRuns: 50 },
  );
});

test('motion that starts from rest counts as two jumps, and no more', (t) => {
  for (const power of [1, 2, 3]) t.deepEqual(jumpsIn(series(100, (i) => Math.max(0, i - 49) ** power)), [50, 51]);
});

test('an angle passing ±π and a quaternion changing sign are no jumps, but a real turn is', (t) => {
  const heading = (i: number) => 0.1 * i + (i >= 150 ? 2 : 0);
  t.deepEqual(jumpsIn(series(200, heading), angle), [150]);
  const flipping = series(200, (i) => turn(heading(i), i % 7 < 3 ? -1 : 1));
  t.deepEqual(jumpsIn(flipping, quaternion), [150]);
  const still = series(200, (i) => turn(1, i % 7 < 3 ? -1 : 1));
  t.deepEqual(jumpsIn(still, quaternion), []);
});

test('each field is judged in its own unit, and discrete ones not at all', (t) => {
  const poses = series(100, (i) => ({ position: { x: 1000 * i, y: 0, z: 0 }, orientation: turn(i < 60 ? 0 : 0.01) }));
  t.deepEqual(jumpsIn(poses, pose), [60]);
  const cars = series(100, (i) => ({ gear: i >> 4, at: { x: i, y: i < 70 ? 0 : 9, z: 0 } }));
  t.deepEqual(jumpsIn(cars, struct('car', { gear: integer, at: vec3 })), [70]);
});

// The figures that these log are those of docs/models.md.

test('false alarms on generated noise', (t) => {
  const random = new RandomStream(1, 'false alarms');
  const noise = () => random.normal();
  const cases: [string, (phase: number) => (i: number) => number, number, number][] = [
    ['white noise', () => noise, 2000, 2],
    ['noise on a sine', (phase) => (i) => sine(100, 80, phase)(i) + noise(), 400, 1],
    ['a sine in 1,000 levels', (phase) => (i) => Math.round(sine(100, 500, phase)(i)), 400, 5],
    ['noise of 1 level', (phase) => () => Math.round(phase + noise()), 400, 300],
    ['noise of 0.3 level', (phase) => () => Math.round(phase + 0.3 * noise()), 400, 4000],
  ];
  for (const [name, make, signals, most] of cases) {
    const alarms = series(signals, () => jumpsIn(series(500, make(7 * random.next())))).flat();
    const late = alarms.filter((place) => place >= 25).length;
    t.log(`${name}: ${alarms.length} in ${500 * signals} samples, ${late} of them after the first 25 of a signal`);
    t.true(alarms.length <= most, name);
    if (!name.includes('0.3')) t.is(late, 0, name);
  }
});

test('jumps caught on generated signals', (t) => {
  const random = new RandomStream(1, 'misses');
  const cases: [string, (i: number) => number, number[]][] = [
    ['noise at rest, in σ', () => random.normal(), [10, 15, 20, 30]],
    ['noise on a sine of 5 σ a step, in σ', (i) => sine(100, 80)(i) + random.normal(), [10, 15, 20, 30]],
    ['a clean sine, in its largest step', sine(100, 16), [1, 2, 3]],
  ];
  for (const [name, base, sizes] of cases) {
    const caught = sizes.map((size) => {
      const trials = series(200, (trial) => {
        const at = 100 + (trial >> 1);
        return jumpsIn(series(at + 1, (i) => base(i) + (i < at ? 0 : trial % 2 ? size : -size))).includes(at);
      });
      return trials.filter(Boolean).length / 2;
    });
    t.log(`${name}: ${sizes.map((size, i) => `${size}: ${caught[i]}%`).join(', ')}`);
    t.is(caught.at(-1), 100, name);
  }
});

test('the short way for a calm point learns the bits of the long way', (t) => {
  const met = new Set();
  const size = fc.constantFrom(0, 0, 1e-17, 1e-3, 1, 1e160);
  const geared = struct('geared', { at: vec3, gear: integer });
  const property = fc.property(fc.nat(), size, size, size, (seed, speed, noise, leap) => {
    const random = new RandomStream(seed, 'point');
    const [quick, general] = [loneOutput(vec3, true), loneOutput(geared, true)];
    const learnt = ({ output: { history } }) => [history.segmentAt(0), history.detector.save()];
    const at = { x: 0, y: 0, z: 0 };
    for (let i = 0, timeUs = 0; i < 150; i++) {
      const gapUs = seed % 2 ? 20_000 : 1 + Math.floor(40_000 * random.next());
      const shift = random.next() < 0.02 ? leap : 0;
      Object.keys(at).forEach(
        (axis, n) => (at[axis] += speed * (2 + n) * gapUs * 1e-6 + noise * random.normal() + shift),
      );
      const verb = random.next() < 0.01 ? 'jump' : 'set';
      const [wasCalm, segment] = [quick.output.history.detector.calmAt !== undefined, learnt(quick)[0]];
      quick.output[verb](at);
      general.output[verb]({ at, gear: 1 });
      timeUs += gapUs;
      for (const { seal } of [quick, general]) seal(timeUs);
      if (!isDeepStrictEqual(learnt(quick), learnt(general))) return false;
      if (wasCalm) met.add(`${verb} ${learnt(quick)[0] - segment}`);
    }
    return true;
  });
  fc.assert(property, seeded);
  t.deepEqual([...met].sort(), ['jump 1', 'set 0', 'set 1']);
});
