import test from 'ava';
import fc from 'fast-check';
import { loneOutput } from '../../test-support/lone-output.ts';
import { Hash, stirSample } from '../hash.ts';
import { angle, defineType, hold, integer, linear, pose, real, string, struct, vec3 } from '../index.ts';
import { History } from '../signals/history.ts';
import { Reader } from '../signals/reader.ts';
import { OutputPort } from './output.ts';
import { endStartUp, inputClassFor, outputClassFor } from './quick-ports.ts';

const number = fc.oneof(fc.double({ min: -1e9, max: 1e9, noNaN: true }), fc.constantFrom(0, -0));
const point = fc.record({ x: number, y: number, z: number });
const rotation = fc.record({ x: number, y: number, z: number, w: fc.constant(1) });
const mixed = struct('mixed', { at: vec3, gear: integer, heading: angle });
const namesake = defineType({ name: 'real', components: [''], toNumbers: (x) => [-x], fromNumbers: ([x]) => -x });

const KINDS = {
  real: [real, real, number],
  vec3: [vec3, vec3, point],
  angle: [angle, angle, number],
  integer: [integer, integer, fc.nat()],
  pose: [pose, pose, fc.record({ position: point, orientation: rotation })],
  'struct with a discrete member': [mixed, mixed, fc.record({ at: point, gear: fc.nat(), heading: number })],
  'type that is only named real': [real, namesake, number],
};

/** What befalls a history from one instant to the next. */
const instants = (value) =>
  fc.array(
    fc.record({
      gapUs: fc.integer({ min: 1, max: 50 }),
      value,
      event: fc.constantFrom('set', 'set', 'set', 'set', 'jump', 'rest', 'clear', 'grow'),
      aheadUs: fc.integer({ min: -60, max: 60 }),
    }),
    { minLength: 12, maxLength: 30 },
  );

for (const [name, [declared, type, value]] of Object.entries(KINDS)) {
  test(`the short way of reading gives the bits of the long way: ${name}`, (t) => {
    const estimators = fc.constantFrom(hold, linear);
    const property = fc.property(instants(value), estimators, fc.boolean(), (course, estimator, immediate) => {
      const [history, reader] = [new History(type), new Reader()];
      const options = { immediate, history: 1 };
      const input = new (inputClassFor(declared, options))(type, options);
      const clock = (input.clock = { nowUs: 0 });
      for (const each of [input, reader]) each.attach(history, estimator, estimator.samples);
      let segment = 1;
      for (const { gapUs, value, event, aheadUs } of course) {
        const nowUs = (clock.nowUs += gapUs);
        if (event === 'clear') history.clear();
        if (event === 'grow') history.reserve(history.depth + 1);
        if (event === 'set' || event === 'jump') {
          history.draft(value);
          history.commit(nowUs, event === 'jump' ? ++segment : segment);
        }
        const beforeUs = nowUs + Number(immediate);
        t.deepEqual(input.read(), reader.valueAt(nowUs, beforeUs));
        t.deepEqual(input.read((nowUs + aheadUs) / 1e6), reader.valueAt(nowUs + aheadUs, beforeUs));
        const newest = reader.estimate(nowUs, beforeUs);
        t.is(input.newestTime, newest && newest.newestUs / 1e6);
      }
    });
    fc.assert(property, { seed: 1, numRuns: 40 });
    endStartUp();
    fc.assert(property, { seed: 2, numRuns: 20 });
  });
}

for (const [name, [, type, value]] of Object.entries(KINDS)) {
  test(`the short way of writing gives the samples and hash of the long way: ${name}`, (t) => {
    const property = fc.property(instants(value), (course) => {
      const [quick, general] = [outputClassFor(type), OutputPort].map((Port) => {
        const { output, seal, hash } = loneOutput(type, true, Port);
        let nowUs = 0;
        for (const { gapUs, value, event } of course) {
          if (event === 'grow') output.history.reserve(output.history.depth + 1);
          if (event === 'jump') output.jump(value);
          if (event !== 'rest') output.set(value);
          seal((nowUs += gapUs));
        }
        return [output.history.save(), hash()];
      });
      t.deepEqual(quick, general);
    });
    fc.assert(property, { seed: 1, numRuns: 40 });
  });
}

test('a declared jump survives a value that is refused after it', (t) => {
  for (const Port of [outputClassFor(real), OutputPort]) {
    const { output, seal } = loneOutput(real, false, Port);
    output.set(0);
    seal(1);
    output.jump(5);
    t.throws(() => output.set(NaN), { message: /is NaN/ });
    output.set(6);
    seal(2);
    const [before, after] = output.history.latest();
    t.is(after.segment, before.segment + 1);
  }
});

test('a struct that is refused half way leaves no draft behind, and the output is named', (t) => {
  for (const Port of [outputClassFor(mixed), OutputPort]) {
    const { output, seal } = loneOutput(mixed, false, Port);
    const sound = { at: { x: 1, y: 2, z: 3 }, gear: 1, heading: 0 };
    output.set(sound);
    const set = () => output.set({ ...sound, at: { x: 9, y: 9, z: 9 }, gear: 1.5 });
    t.throws(set, { message: 'cannot set an output: 1.5 is not a whole number' });
    seal(1);
    t.is(output.history.count, 0);
  }
});

test('a value that is set before its history grows is not lost, and nor are later ones', (t) => {
  for (const [type, values] of [
    [real, [1, 2, 3]],
    [string, ['a', 'b', 'c']],
  ]) {
    const { output, seal } = loneOutput(type, false, outputClassFor(type));
    values.forEach((value, timeUs) => {
      output.set(value);
      if (timeUs === 1) output.history.reserve(20);
      seal(timeUs);
    });
    t.deepEqual(
      [2, 1, 0].map((age) => output.history.valueAt(output.history.slot(age))),
      values,
    );
  }
});

test('a sample of any width hashes as its numbers do', (t) => {
  const numbers = Float64Array.of(7, 0.1, -0, 1e300, -5, 3);
  for (let width = 0; width < numbers.length; width++) {
    const expected = new Hash(1, 2).words(3, 4);
    for (const number of numbers.subarray(1, 1 + width)) expected.number(number);
    const lanes = Int32Array.of(0, 0, 1, 2);
    stirSample(lanes, 2, 3, 4, new Int32Array(numbers.buffer), 2, 2 + 2 * width);
    t.deepEqual([...lanes], [0, 0, expected.low, expected.high]);
  }
});
