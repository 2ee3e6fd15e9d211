import test from 'ava';
import { pair, scratch, wave } from '../../test-support/command-line.ts';
import { simulate } from '../../transport/in-process/simulation.ts';
import { prepare } from '../experiment.ts';
import { judgeScenario } from './api.ts';
import { judgeRepeats } from './repeats.ts';

/** A source whose value, from 0.1 s on, is the expression. */
function source(t, expression, rest = {}) {
  const model = `import { SimObject, real } from 'mirrorlab';
    import { hrtime } from 'node:process';
    import timers, { setTimeout as after, clearTimeout as cancel } from 'node:timers';
    import { scheduler, setInterval as ticks, setTimeout as sleep } from 'timers/promises';
    import { promisify } from 'node:util';
    const required = require('node:timers'), wait = promisify(setTimeout), soon = setImmediate;
    const drawnAtLoading = Math.random();
    let runs = 0, isFirst = true;
    export class Source extends SimObject {
      static steps = 0;
      value = this.output(real);
      later = 0;
      async count(times) { for await (const _ of times) this.later++; }
      start() { runs++; }
      step({ time, random }) { this.value.set(time < 0.1 ? 0 : Number((${expression}))); }
    }`;
  const scenario = pair({ type: 'Source' }, { duration: '300ms', models: ['source.ts'], ...rest });
  return [scenario, { folder: scratch(t, { 'source.ts': model }) }];
}

for (const [expression, time, cause] of [
  ['Math.random()', 0.1, /uses Math\.random\(\)/],
  ['Date.now() - Date.now()', 0.1, /uses Date\.now\(\)/],
  ['new Date().getFullYear()', 0.1, /new Date\(\)/],
  ['Math.round(performance.now())', 0.1, /performance\.now\(\)/],
  ['process.hrtime()[0]', 0.1, /process\.hrtime\(\)/],
  ['setTimeout(() => this.later++, 60_000), this.later', 0.12, /a timer/],
  ['hrtime.bigint() % 7n', 0.1, /process\.hrtime\(\)/],
  ['after(() => this.later++, 60_000), this.later', 0.12, /a timer/],
  ['timers.setInterval(() => this.later++, 60_000), this.later', 0.12, /a timer/],
  ['required.setTimeout(() => this.later++, 60_000), this.later', 0.12, /a timer/],
  ['soon(() => this.later++), this.later', 0.12, /a timer/],
  ['sleep(60_000, 1).then((one) => (this.later += one)), this.later', 0.14, /a timer/],
  ['wait(60_000).then(() => this.later++), this.later', 0.14, /a timer/],
  ['this.count(ticks(60_000)), this.later', 0.14, /a timer/],
  ['scheduler.wait(60_000).then(() => sleep(60_000)).then(() => this.later++), this.later', 0.16, /a timer/],
  ['Promise.resolve().then(() => this.later++), this.later', 0.12, /a promise/],
  ['Source.steps++', 0.1, /state that one run leaves/],
  ['runs > 1', 0.1, /state that one run leaves/],
  ['[isFirst, isFirst = false][0]', 0.1, /state that one run leaves/],
  ['drawnAtLoading', 0.1, /as it loads/],
]) {
  test.serial(`${expression} is caught, with the object and the step`, async (t) => {
    const { violations } = await judgeScenario(...source(t, expression));
    t.like(violations[0], { name: 'determinism', place: 'source', time });
    t.regex(violations[0].message, cause);
  });
}

test.serial('seeded draws, fixed dates and clocks that reach no output are no leak', async (t) => {
  const globals = () => [Math.random, Date, Date.now, performance.now, setTimeout, process.hrtime];
  const before = globals();
  const harmless = 'clearTimeout(setTimeout(() => this.later++)), random() + this.later + new Date(5).getTime()';
  const { guarantees, violations } = await judgeScenario(...source(t, harmless));
  t.deepEqual(violations, []);
  t.is(guarantees.determinism.status, 'held');
  t.true(globals().every((value, i) => value === before[i]));
});

test.serial('an imported timer that is called off is no leak', async (t) => {
  const aborted =
    '((stop) => (sleep(5, 0, stop).then(() => this.later++, () => {}), stop.abort()))(new AbortController())';
  const { violations } = await judgeScenario(...source(t, `cancel(after(() => this.later++)), ${aborted}, this.later`));
  t.deepEqual(violations, []);
});

test.serial('outside a check, imported timers are real', async (t) => {
  const timers = `import { setTimeout as after } from 'node:timers';
    import { setTimeout as sleep } from 'node:timers/promises';
    export { Sine as Source } from 'mirrorlab';
    export const wait = () => Promise.all([new Promise((resolve) => after(resolve, 1, 'a').ref()), sleep(1, 'b')]);`;
  const { models } = await prepare(pair({ type: 'Source' }, { models: ['m.ts'] }), {
    folder: scratch(t, { 'm.ts': timers }),
  });
  t.deepEqual(await models.modules[0].wait(), ['a', 'b']);
});

test.serial('a timer that throws is a finding, with its line', async (t) => {
  const { violations } = await judgeScenario(...source(t, 'setTimeout(random), 0'));
  t.regex(violations[0].message, /threw from a timer: a model acts only within its own step/);
});

test.serial('a plain run is repeated only for the names that it requires', async (t) => {
  const judged = async (scenario, options) => {
    const experiment = await prepare(scenario, options);
    return judgeRepeats(experiment, simulate(experiment.plan));
  };
  t.deepEqual(await judged(...source(t, 'Math.random()')), { guarantees: {}, violations: [] });
  t.like((await judged(...source(t, 'Math.random()', { require: 'determinism' }))).violations, [{ place: 'source' }]);

  const lockstep = wave('Sine', { duration: '1s', pattern: 'lockstep', require: 'transparency' });
  for (const set of [{}, { 'objects.view.on': 'a' }]) {
    const { guarantees } = await judged(lockstep, { set });
    t.deepEqual(Object.keys(guarantees), ['transparency']);
    t.is(guarantees.transparency.status, 'held');
  }
});
