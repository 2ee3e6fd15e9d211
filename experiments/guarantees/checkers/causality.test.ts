import test from 'ava';
import { defineEstimator, hold, quadratic, real, SimObject, string } from '../../../core/index.ts';
import { columnOf } from '../../../core/recording/column.ts';
import { READ } from '../../../core/recording/recording.ts';
import { MS, ROUGH, source } from '../../../test-support/worlds.ts';
import { pair, Recorded } from '../test-support/judged.ts';

const Cubic = source((time) => time * time * time);
const firstFault = (run: Recorded) => run.violations('causality')[0];

test('every read with a value is a case, and the margin is the age of the youngest sample', (t) => {
  t.deepEqual(new Recorded(pair(Cubic)).verdict('causality'), { status: 'held', cases: 45, margin: 100, unit: 'ms' });
});

test('an immediate input is no case', (t) => {
  class Chained extends SimObject {
    value = this.input(real, { immediate: true });
    step() {}
  }
  t.is(new Recorded(pair(Cubic, {}, { Model: Chained, on: 'a' })).verdict('causality').status, 'not-applicable');
});

test('a read of its own instant breaks it', (t) => {
  const run = new Recorded(pair(Cubic)).set('reads', 'view.value', 10, { [READ.newestUs]: 200 * MS });
  t.like(run.verdict('causality'), { status: 'broken', cases: 45, margin: 0 });
  t.deepEqual(run.violations('causality'), [
    {
      name: 'causality',
      time: 0.2,
      place: 'view.value',
      message:
        'at 0.2 s, view.value, reading source.value, used the sample of 0.2 s, but may only see those from before its own instant',
    },
  ]);
});

test('so does a value that its samples do not give, whatever the labels say', (t) => {
  for (const estimator of [hold, undefined, quadratic]) {
    const run = new Recorded(pair(Cubic, { estimator }));
    run.set('values', 'view.value', 20, { 0: run.table('values', 'view.value').get(20, 0) + 1e-9 });
    t.like(firstFault(run), { time: 0.5 });
    t.regex(firstFault(run).message, /does not follow from the samples/);
  }
});

test('and a text that is not that of its sample', (t) => {
  const run = new Recorded(pair(source(String, string)));
  run.retext('values', 'view.value', 3, () => '"forged"');
  t.like(firstFault(run), { time: 0.16 });
});

test('and a sample that the source never made', (t) => {
  const run = new Recorded(pair(Cubic)).keep('samples', 'source.value', (rows) => rows.filter((row) => row !== 7));
  t.regex(firstFault(run).message, /^at 0.24 s.*samples of 0.12 s to 0.14 s, which the source never made/);
});

test('and an older sample after a newer one', (t) => {
  const run = new Recorded(pair(Cubic, { sync: 'free' }));
  run.set('reads', 'view.value', 20, { [READ.newestUs]: 260 * MS, [READ.oldestUs]: 240 * MS });
  t.regex(firstFault(run).message, /went back from the sample of 0.28 s to that of 0.26 s/);
});

test('in lockstep, a sample from within the latency is too fresh', (t) => {
  const run = new Recorded(pair(Cubic)).claiming(pair(Cubic, { sync: 'lockstep' }));
  t.regex(firstFault(run).message, /^at 0.1 s.*only see those from before 0 s/);
});

test('a quadratic read is confirmed when losses have taken the samples between its three', (t) => {
  const run = new Recorded(pair(Cubic, { sync: 'free', estimator: quadratic, network: { ...ROUGH, loss: 0.5 } }));
  const reads = run.table('reads', 'view.value');
  const spansUs = Array.from(
    columnOf(reads, READ.newestUs),
    (newestUs, row) => newestUs - reads.get(row, READ.oldestUs),
  );
  t.true(spansUs.some((spanUs) => spanUs > 60 * MS));
  t.is(run.verdict('causality').status, 'held');
});

test("a user's estimator is held to its samples, but may make of them what it likes", (t) => {
  const estimator = defineEstimator({ type: real, samples: 5, predict: () => 42 });
  t.like(new Recorded(pair(Cubic, { estimator })).verdict('causality'), { status: 'held', cases: 45 });
});
