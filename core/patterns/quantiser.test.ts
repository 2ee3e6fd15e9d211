import test from 'ava';
import fc from 'fast-check';
import { pair, wave } from '../../test-support/command-line.ts';
import { measured, near } from '../../test-support/scenarios.ts';
import { source } from '../../test-support/worlds.ts';
import { frameBytes } from '../control/codec.ts';
import { decodeFrame, encodeFrame } from '../../test-support/frames.ts';
import { angle, integer, quaternion, struct, vec3 } from '../index.ts';
import { distance } from '../signals/geometry.ts';
import { Quantiser } from './quantiser.ts';

const type = struct('car', { position: vec3, orientation: quaternion, steering: angle, gear: integer });
const number = (size) => fc.double({ min: -size, max: size, noNaN: true });
const cars = fc.record({
  position: fc.record({ x: number(1e6), y: number(1), z: number(1e3) }),
  orientation: fc
    .record({ x: number(1), y: number(1), z: number(1), w: number(1) })
    .filter((q) => Math.hypot(...Object.values(q)) > 0.1),
  steering: number(4),
  gear: fc.integer(),
});

function sampleOf(value) {
  const data = new Float64Array(type.width);
  type.encode(value, data, 0);
  return { timeUs: 0, segment: 1, numbers: [...data], text: undefined };
}

test('each field comes back within its grid, through the real encoding', (t) => {
  const property = fc.property(cars, fc.integer({ min: 4, max: 16 }), number(50), (car, bits, speed) => {
    const quantiser = new Quantiser(type, { position: 0.001, orientation: bits }, [false]);
    const sample = { ...sampleOf(car), derivatives: [speed] };
    const frame = {
      from: 0,
      dateUs: 0,
      nextUs: 1,
      notices: [],
      updates: [{ object: 0, port: 0, epoch: 0, sample: quantiser.pack(sample) }],
    };
    t.deepEqual(decodeFrame(encodeFrame(frame)), frame);
    t.is(encodeFrame(frame).length, frameBytes(frame));
    const back = quantiser.unpack(frame.updates[0].sample);
    const limits = [0.000_87, 5.7 / 2 ** bits, 3.15 / 2 ** bits, 0];
    type.fields.forEach(({ geometry, at }, i) =>
      t.true(
        distance(geometry, Float64Array.from(back.numbers), at, Float64Array.from(sample.numbers), at) <= limits[i],
        `field ${i}`,
      ),
    );
    near(t, back.derivatives[0], speed, 0.000_51);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test('a value that the grid cannot count goes whole', (t) => {
  const sample = sampleOf({
    position: { x: 1e300, y: 0, z: 0 },
    orientation: { x: 0, y: 0, z: 0, w: 1 },
    steering: 0,
    gear: 0,
  });
  t.is(new Quantiser(type, { position: 0.001, orientation: 10 }, []).pack(sample), sample);
});

test('it changes both values and bytes', async (t) => {
  const models = { Point: source(() => ({ x: 1.23456, y: -0.01, z: 300 }), vec3) };
  const run = (quantize) => measured(pair({ type: 'Point' }, { pattern: { sync: 'free', quantize } }), models);
  const [whole, rounded] = [await run(false), await run({ position: '1mm', orientation: '10 bits' })];
  near(t, rounded.series.estimated[0].at(-1), 1.235);
  // 1,235, -10 and 300,000 steps take two, one and three bytes, in place of eight each.
  t.is(whole.result.network.bytes - rounded.result.network.bytes, 500 * 18);
});

test("an uplink is shared by all of a controller's links", async (t) => {
  const run = async (viewers) => {
    const scenario = wave('Sine', {
      network: {},
      pattern: { sync: 'free' },
      controllers: { a: { uplink: '50kbit/s' } },
    });
    scenario.objects['other{i}'] = { type: 'Probe', count: viewers - 1, on: 'c{i}', inputs: { value: 'source.value' } };
    return (await measured(scenario)).result;
  };
  const [two, four] = [await run(2), await run(4)];
  t.is(two.signals['view.value'].maxAgeMs, 20);
  t.is(two.controllers.a.bytesUp, two.controllers.b.bytesDown + two.controllers.c0.bytesDown);
  // The line carries 6,250 bytes a second, and a quarter of a second of them may wait.
  near(t, four.controllers.a.bytesUp, 62_500 * 1.025, 200);
  near(
    t,
    four.network.lost / four.network.packets,
    1 - four.controllers.a.bytesUp / (2 * two.controllers.a.bytesUp),
    0.01,
  );
  t.true(four.signals['view.value'].maxAgeMs > 250);
});
