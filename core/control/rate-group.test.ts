import test from 'ava';
import fc from 'fast-check';
import { planOf, run, source } from '../../test-support/worlds.ts';
import { ModelError } from '../errors.ts';
import { defineType, real, SimObject } from '../index.ts';
import { Controller } from './controller.ts';
import { addDigests, EMPTY_DIGEST } from './fingerprint.ts';

/** Jumps at every third step, hears from itself at every fourth, and ends as told. */
class Counter extends SimObject {
  value = this.output(real);
  #steps = 0;

  onEvent() {
    this.#steps += 100;
  }

  step({ timeUs }) {
    const step = timeUs / 20_000;
    this.value[step % 3 === 0 ? 'jump' : 'set'](this.#steps++);
    if (step % 4 === 0) this.send(this.name, 'ping');
    if (step === this.params.leavesAt) this.remove();
    if (step === this.params.failsAt) throw new Error('boom');
  }

  finish() {
    this.value.set(-1);
  }
}

const counters = (all: object[]) => Object.fromEntries(all.map((params, i) => [`n${i}`, { Model: Counter, params }]));

test('whoever leaves a group and whenever, each member has the life that it would have alone', (t) => {
  const leavings = fc.array(fc.record({ leavesAt: fc.nat(14) }), { minLength: 2, maxLength: 12 });
  const property = fc.property(leavings, (all) => {
    const objects = counters(all);
    const [together] = run({ objects, seconds: 0.24 }).sites;
    const apart = Object.entries(objects).map(
      (one) => run({ objects: Object.fromEntries([one]), seconds: 0.24 }).sites[0],
    );
    t.deepEqual(together.digest, apart.map(({ digest }) => digest).reduce(addDigests, EMPTY_DIGEST));
    t.is(
      together.objectSteps,
      all.reduce((sum, { leavesAt }) => sum + Math.min(leavesAt + 1, 12), 0),
    );
  });
  fc.assert(property, { seed: 1, numRuns: 30 });
});

test('when a member fails, the steps before its own stand and the rest do not', (t) => {
  const objects = counters([{ leavesAt: 0 }, {}, { failsAt: 2 }, {}]);
  const controller = new Controller(planOf({ objects }).world, 0);
  controller.step();
  controller.step();
  t.regex(t.throws(() => controller.step(), { instanceOf: ModelError }).message, /^n2 failed/);
  const newest = [...controller.referentials.values()].map(({ outputs }) => outputs[0].history.newestUs);
  t.deepEqual(newest, [40_000, 20_000, 20_000]);
  t.is(controller.objectSteps, 4 + 3 + 1);
});

test('a model may put another function in the place of its step', (t) => {
  const states = [];
  class Machine extends SimObject {
    step({ timeUs }) {
      states.push('first');
      if (timeUs === 40_000) this.step = () => states.push('second');
    }
  }
  run({ objects: { machine: { Model: Machine } }, seconds: 0.1 });
  t.deepEqual(states, ['first', 'first', 'first', 'second', 'second']);
});

test('a type whose arithmetic fails at a jump test is the failure of the object that set it', (t) => {
  const subtract = ([a], [b]) => {
    if (a > 0.05) throw new Error('out of range');
    return [a - b];
  };
  const arithmetic = { subtract, add: ([a], [b]) => [a + b] };
  const type = defineType({
    name: 'dial',
    components: [''],
    toNumbers: (x) => [x],
    fromNumbers: ([x]) => x,
    arithmetic,
  });
  for (const later of [{}, { failsAt: 3 }]) {
    const objects = {
      ...counters([{}]),
      o: { Model: source((time) => time, type) },
      p: { Model: Counter, params: later },
    };
    const controller = new Controller(planOf({ objects, detectsJumps: true }).world, 0);
    for (let step = 0; step < 3; step++) controller.step();
    t.throws(() => controller.step(), { instanceOf: ModelError, message: /^o failed at 0.06 s: out of range/ });
    t.is(controller.objectSteps, 3 * 3 + 1);
  }
});
