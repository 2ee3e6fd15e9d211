import test from 'ava';
import fc from 'fast-check';
import { readMotion } from '../../experiments/readers/motion.ts';
import { series } from '../../test-support/jumps.ts';
import { recordingPath, testWithRecordings } from '../../test-support/requirements.ts';
import { MS, ROUGH, source, view } from '../../test-support/worlds.ts';
import { angle, integer, linear, real, struct, vec3 } from '../index.ts';
import { fromPlainText, toPlainText } from '../plain-data.ts';
import {
  CONDITIONS,
  errorRatio,
  HELD_OUT_SIGNALS,
  recordedSignals,
  TUNING_SIGNALS,
} from '../../test-support/adaptive-zoo.ts';
import { randomTrial } from '../../test-support/adaptive-trials.ts';
import { adaptive } from './adaptive.ts';
import { History } from './history.ts';
import { Reader } from './reader.ts';

const GAP_US = 20 * MS;
const BOUND = 1.1;

/** An adaptive reader, with a way to give it samples and to read ahead of the newest. */
function follower(type = real) {
  const history = new History(type);
  history.reserve(adaptive.samples);
  const reader = new Reader();
  reader.attach(history, adaptive, adaptive.samples);
  let newestUs = 0;
  return {
    reader,
    add(value, { gapUs = GAP_US, segment = 1 } = {}) {
      history.draft(value);
      history.commit((newestUs += gapUs), segment);
    },
    ahead: (horizonUs = 100 * MS) => reader.valueAt(newestUs + horizonUs, Infinity),
  };
}

function forecastsOf(values, type = real) {
  const { add, ahead } = follower(type);
  return values.map((value) => (add(value), ahead()));
}

const sway = (place: number) => Math.sin(place / 9) + 0.3 * Math.sin(place / 4) + 0.01 * Math.sin(place * place);
const above = (bound: number, signals, conditions) =>
  Object.keys(signals).filter((name) => !(errorRatio(signals[name], conditions) <= bound));

// Its misses: with no detection, the first step out of a rest could as well be a jump, and it waits for a second.
const misses = { '100 ms': [], 'no detection': ['noisy rest, then a run', 'lone push'], 'jitter, loss': [] };

for (const [name, expected] of Object.entries(misses)) {
  test(`it is not far behind the best classic estimator: ${name}`, (t) => {
    t.deepEqual(above(BOUND, TUNING_SIGNALS, CONDITIONS[name]), expected);
  });
}

test('nor at other rates and horizons, where a change leaves its scores out of date', (t) => {
  for (const [name, conditions] of [
    ['noisy rest, then a run', '200 Hz source'],
    ['sine, then noise', '200 Hz source'],
    ['ramp from 0.5 s', '10 Hz source'],
    ['bounce, 2 s', '10 Hz source'],
    ['stop and go', '10 Hz source'],
    ['square root', '500 ms'],
  ] as const) {
    t.true(errorRatio(TUNING_SIGNALS[name], CONDITIONS[conditions]) <= BOUND, `${name}: ${conditions}`);
  }
});

test('a lone pulse about as short as the horizon is not overshot, and a lone push is still followed', (t) => {
  for (const seed of [232, 616, 712, 1864, 15, 39]) {
    const { kind, signal } = randomTrial(seed);
    t.regex(kind, /^lone pu/);
    t.true(errorRatio(signal) <= BOUND, `${kind}, seed ${seed}`);
  }
});

// Generated signals, by seed, on which each of these is easily got wrong.
const MENDED = {
  'a pulse whose bend keeps changing is not taken for a push': [10216, 10840, 11104, 13408],
  'a line out of a noisy rest is not given up at its first scores': [10813, 13357],
  'noise that is marked as jumps is not followed': [11662, 12814, 14422],
  'one early corner does not hand the lead to hold': [10252, 10371, 12201],
  'it stays near a classic that leads, when it has saved nothing to stray with': [10284, 10332, 12490, 12492],
  'a lead from the first second does not outlast it': [12669, 13773],
  'two classics that take turns in the lead are not chased': [14284],
};

for (const [name, seeds] of Object.entries(MENDED)) {
  test(name, (t) => {
    t.deepEqual(
      seeds.filter((seed) => !(errorRatio(randomTrial(seed).signal) <= BOUND)),
      [],
    );
  });
}

test('a bounce that happens to look like a parabola is not followed', (t) => {
  const arc = (place: number) => Math.abs(place - 30.5) * (1 - Math.abs(place - 30.5) / 60);
  const forecasts = forecastsOf(series(40, arc));
  // The line is never more than 5 off the newest sample. The parabola through the bounce is 20 off.
  t.true(forecasts.every((value, place) => Math.abs(value - arc(place)) < 6));
});

test('nor on signals that it was not tuned on', (t) => {
  t.deepEqual(above(BOUND, HELD_OUT_SIGNALS, {}), []);
});

test('it is far ahead on smooth and on noisy motion, in every geometry', (t) => {
  for (const name of ['sine, 2 s', 'chirp', 'noisy ramp', 'spinning angle', 'tumble', 'helix']) {
    t.true(errorRatio(TUNING_SIGNALS[name]) < 0.4, name);
  }
});

testWithRecordings('it beats the classic estimators on a hand-held camera, and keeps up on a ball', (t) => {
  const ratioOf = (file: string) =>
    errorRatio(recordedSignals(readMotion(recordingPath(`motion/${file}`)).track).position);
  t.true(Math.sqrt(ratioOf('tum_fr1_xyz_groundtruth.txt') * ratioOf('tum_fr1_xyz_rgbdslam.txt')) <= 0.75);
  t.true(ratioOf('rocketleague_ball.csv') <= BOUND);
});

test('it is exact on a parabola, at uneven times and any horizon, whatever came before', (t) => {
  const gaps = fc.array(fc.integer({ min: 5 * MS, max: 60 * MS }), { minLength: 8, maxLength: 40 });
  const factor = fc.integer({ min: -9, max: 9 });
  const horizon = fc.integer({ min: 1, max: 500 * MS });
  const property = fc.property(gaps, factor, factor, horizon, fc.nat(60), (gapsUs, slope, bend, horizonUs, before) => {
    const { add, ahead } = follower();
    for (const value of series(before, sway)) add(value);
    const truth = (us: number) => slope * (us / 1e6) + bend * (us / 1e6) ** 2;
    let timeUs = 0;
    for (const gapUs of gapsUs) add(truth((timeUs += gapUs)), { gapUs, segment: 2 });
    t.true(Math.abs(ahead(horizonUs) - truth(timeUs + horizonUs)) < 1e-9);
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});

test('an estimate after a jump does not depend on where the signal was', (t) => {
  const { add, ahead } = follower();
  for (const value of series(200, sway)) {
    add(value);
    ahead();
  }
  add(1000, { segment: 2 });
  t.is(ahead(), 1000);
  add(1000, { segment: 2 });
  t.is(ahead(), 1000);
});

test('a teleport that nobody marked is not extrapolated, and does not spoil what was learnt', (t) => {
  const truth = (place: number) => Math.sin(place / 9) + (place >= 200 ? 1000 : 0);
  const misses = forecastsOf(series(300, truth)).map((value, place) => Math.abs(value - truth(place + 5)));
  t.true(Math.max(...misses.slice(200)) < 1);
  t.true(Math.max(...misses.slice(250)) < 0.003);
});

test('units make no difference', (t) => {
  const plain = forecastsOf(series(150, sway));
  for (const scale of [2 ** -300, 2 ** 300]) {
    const scaled = forecastsOf(series(150, (place) => scale * sway(place)));
    t.deepEqual(
      scaled.map((value) => value / scale),
      plain,
    );
  }
});

test('each field of a struct is estimated as it would be alone, and a discrete one is held', (t) => {
  const car = struct('car', { gear: integer, position: vec3, heading: angle });
  const positions = series(120, (place) => ({ x: sway(place), y: place, z: sway(2 * place) }));
  const headings = series(120, (place) => 3 + sway(place));
  const cars = forecastsOf(
    series(120, (gear) => ({ gear, position: positions[gear], heading: headings[gear] })),
    car,
  );
  t.deepEqual(
    cars.map(({ gear }) => gear),
    series(120, (gear) => gear),
  );
  t.deepEqual(
    cars.map(({ position }) => position),
    forecastsOf(positions, vec3),
  );
  t.deepEqual(
    cars.map(({ heading }) => heading),
    forecastsOf(headings, angle),
  );
});

test('reading again in a step, or saving and restoring its state, changes nothing', (t) => {
  const { reader, add, ahead } = follower();
  const forecasts = series(150, sway).map((value) => {
    add(value);
    ahead();
    ahead(300 * MS);
    reader.estimatorState = fromPlainText(toPlainText(reader.estimatorState));
    return ahead();
  });
  t.deepEqual(forecasts, forecastsOf(series(150, sway)));
});

test('its state shrinks again once a horizon is no longer asked for', (t) => {
  const { reader, add, ahead } = follower();
  const sizes = series(800, (place) => {
    add(sway(place));
    ahead(place < 200 ? (1 + (place % 50)) * GAP_US : 100 * MS);
    return toPlainText(reader.estimatorState).length;
  });
  t.true(Math.max(...sizes) < 150_000);
  t.true(sizes[799] < 10_000);
});

test('its estimates and its state stay finite on any finite samples', (t) => {
  const number = fc.double({ noNaN: true, noDefaultInfinity: true });
  const spanUs = fc.oneof(fc.constant(GAP_US), fc.integer({ min: 1, max: 1e9 }));
  const spell = fc.record({ size: number, length: fc.integer({ min: 1, max: 30 }), gapUs: spanUs, horizonUs: spanUs });
  const property = fc.property(fc.array(spell, { minLength: 1 }), (spells) => {
    const { reader, add, ahead } = follower();
    const forecasts = spells.flatMap(({ size, length, gapUs, horizonUs }) =>
      series(length, (place) => (add((size / 2) * sway(place + 1), { gapUs }), ahead(horizonUs))),
    );
    t.true(forecasts.every(Number.isFinite));
    t.notThrows(() => toPlainText(reader.estimatorState));
  });
  fc.assert(property, { seed: 1, numRuns: 150 });
});

test('it beats the line on a mirror over a rough network', (t) => {
  const truth = (time: number) => Math.sin(3 * time);
  const lossOf = (estimator) =>
    view(source(truth), 'b', { estimator, seconds: 5, sync: 'free', network: ROUGH })
      .filter(({ timeUs }) => timeUs >= 1e6)
      .reduce((sum, { timeUs, value }) => sum + (value - truth(timeUs / 1e6)) ** 2, 0);
  t.true(lossOf(adaptive) < lossOf(linear) / 10);
});
