import { join } from 'node:path';
import test from 'ava';
import { parse } from 'yaml';
import { pose, SimObject } from '../../core/index.ts';
import { projectPath, scratch, wave } from '../../test-support/command-line.ts';
import { recordingPath, testWithRecordings } from '../../test-support/requirements.ts';
import { simulate } from '../../transport/in-process/simulation.ts';
import { prepare } from '../experiment.ts';
import { assess } from '../measure/assess.ts';
import { definePattern } from '../plan/patterns.ts';
import { planComparison, runComparison } from './compare.ts';
import { settingsOf } from './settings.ts';
import { prepareSubject } from './subject.ts';

async function compared(source, given = {}) {
  const options = { workers: 0, seeds: 1, ...given };
  const result = await runComparison(await planComparison(await prepareSubject(source, options), options), options);
  return { ...result, row: Object.fromEntries(result.rows.map((row) => [row.pattern, row])) };
}

async function keysOf(source, options = {}) {
  const { settings } = settingsOf(await prepareSubject(source, options), undefined);
  return Object.fromEntries(settings.map(({ label, keys }) => [label, keys]));
}

const sine = (rest) => wave('Sine', { duration: '3s', warmup: '1s', ...rest });
const hand = { motion: projectPath('examples/data/generated-hand.csv') };
const ping = projectPath('examples/data/generated-ping.txt');

/** A generated straight line across a box whose diagonal is 500. */
const line = (t, seconds) => ({
  motion: join(
    scratch(t, { 'line.csv': `time_s,x,y,z\n0,0,0,0\n${seconds / 2},300,400,0\n${seconds},300,400,0\n` }),
    'line.csv',
  ),
});

test('asking for a value lags twice as long as streaming it', async (t) => {
  const models = { stream: definePattern({ sync: 'free', estimate: 'hold' }) };
  const { row } = await compared(sine({ duration: '9s' }), { models, patterns: ['stream', 'request'] });
  t.is(row.stream.lagMs, 100);
  t.true(Math.abs(row.request.lagMs / row.stream.lagMs - 2) < 0.15, String(row.request.lagMs));
});

test("a scenario's tuning goes to the patterns that heed it, and its own choices make a row", async (t) => {
  const models = { fine: definePattern({ use: 'dead-reckoning', threshold: 0.001 }) };
  const pattern = { latency: '150ms', threshold: 0.05, estimate: 'quadratic' };
  const keys = await keysOf(sine({ pattern }), { models });
  t.deepEqual(keys['as written'], pattern);
  t.deepEqual(keys.lockstep, { use: 'lockstep', latency: '150ms' });
  t.deepEqual(keys['dead-reckoning'], { use: 'dead-reckoning', threshold: 0.05 });
  t.deepEqual(keys.snapshot, { use: 'snapshot' });
  t.deepEqual(keys.fine, { use: 'fine' });
  t.false('as written' in (await keysOf(sine({ pattern: { use: 'lockstep', latency: '150ms' } }))));
});

test('for a recording thresholds follow its size, and scope is left out', async (t) => {
  const keys = await keysOf(line(t, 4));
  t.is(keys['dead-reckoning'].threshold, 5);
  t.is(keys['dead-reckoning threshold=20'].threshold, 20);
  const tried = new Set(Object.values(keys).map(({ use }) => use));
  t.deepEqual([...tried], ['gasp', 'lockstep', 'dead-reckoning', 'snapshot', 'request']);
});

test('a long recording is cut to two minutes, unless a duration is set', async (t) => {
  const { experiment, notes } = await prepareSubject(line(t, 200), {});
  t.is(experiment.scenario.duration, 120e6);
  t.regex(notes.join(), /first 120 s of 200 s/);
  t.is((await prepareSubject(line(t, 200), { set: { duration: '200s' } })).experiment.scenario.duration, 200e6);
});

test('the recommended scenario repeats its row, and seeds start the trace in different places', async (t) => {
  const options = { patterns: ['request'], seeds: 2, maxError: 10, set: { duration: '4s' } };
  const { row, recommendation } = await compared({ ...hand, network: ping }, options);
  t.not(row.request.runs[0].rmse, row.request.runs[1].rmse);
  const experiment = await prepare(parse(recommendation.yaml), { seed: 2 });
  const { result } = assess(experiment, simulate(experiment.plan), 0);
  t.is(result.signals['view.value'].lagMs, row.request.runs[1].lagMs);
  t.is(result.network.bytes / 4, row.request.runs[1].bytesPerSecond);
});

test('a pattern that blocks is flagged, and the others are ranked', async (t) => {
  const { row } = await compared(sine({ faults: [{ at: '2s', partition: ['a', 'b'] }] }), {
    patterns: ['gasp', 'snapshot'],
  });
  t.regex(row.gasp.flag, /^blocked/);
  t.deepEqual([row.gasp.pareto, row.snapshot.pareto], [false, true]);
});

test('a world that falls ever further behind the clock is not ranked', async (t) => {
  const { row } = await compared(sine({ network: { delay: '300ms' } }), { patterns: ['lockstep'] });
  t.regex(row.lockstep.flag, /cannot keep up/);
  t.true(row.lockstep.stalledMs > 3000 && !row.lockstep.pareto);
});

test('metres and radians are never pooled', async (t) => {
  class Slider extends SimObject {
    value = this.output(pose);
    step({ time }) {
      this.value.set({ position: { x: time, y: 0, z: 0 }, orientation: { x: 0, y: 0, z: 0, w: 1 } });
    }
  }
  const options = {
    models: { Slider },
    patterns: ['snapshot'],
    set: { 'objects.source': { type: 'Slider', on: 'a' } },
  };
  const position = await compared(sine(), options);
  t.deepEqual(position.signals, ['view.value']);
  t.true(Math.abs(position.row.snapshot.rmse - 0.2) < 1e-9);
  t.regex(position.notes.join(), /view\.value\.orientation/);
  const orientation = await compared(sine(), { ...options, measured: '*.orientation' });
  t.deepEqual([orientation.unit, orientation.row.snapshot.rmse], ['rad', 0]);
});

test('inputs that never have a source are not pooled, however many there are', async (t) => {
  class Loose extends SimObject {
    spare = [this.input(pose), this.input(pose)];
    step() {}
  }
  const set = { 'objects.loose': { type: 'Loose', on: 'a' }, watch: '*' };
  const { signals, notes } = await compared(sine(), { models: { Loose }, patterns: ['snapshot'], set });
  t.deepEqual(signals, ['view.value']);
  t.notRegex(notes.join(), /loose/);
});

test('an interruption keeps the seeds that every row has finished', async (t) => {
  const stop = new AbortController();
  const onProgress = (runs) => runs === 3 && stop.abort();
  const result = await compared(sine(), { patterns: ['gasp', 'snapshot'], seeds: 50, signal: stop.signal, onProgress });
  t.like(result, { status: 'interrupted', seeds: [1] });
  t.deepEqual(
    result.rows.map(({ runs }) => runs.length),
    [1, 1],
  );
});

test('what cannot be compared is refused with its cause', async (t) => {
  const cases = [
    [sine(), { patterns: ['snapshop'] }, /snapshot/],
    [sine(), { baseline: 'none' }, /row/],
    [sine(), { seeds: 0 }, /seeds is from 1/],
    [sine(), { measured: 'nobody.value' }, /signal/],
    [sine(), { maxError: NaN }, /maxError/],
    [sine(), { set: { 'objects.view.on': 'a' } }, /one controller/],
    [sine(), { set: { 'objects.view': { type: 'Sine', on: 'b' } } }, /nothing is measured/],
    [sine({ pace: 'none', controllers: { a: { cost: '1ms' } } }), {}, /pace=clock/],
    [{ ...hand, network: '5g' }, {}, /neither a file nor a preset/],
    [line(t, 0.5), {}, /needs 1 s/],
  ];
  for (const [source, options, message] of cases) {
    await t.throwsAsync(compared(source, options), { name: 'InputError', message });
  }
});

test('in the crowd, a narrower scope sends less and sees the same', async (t) => {
  const patterns = ['active', 'gasp', 'interest'];
  const { row } = await compared(projectPath('examples/crowd.yaml'), { patterns, set: { duration: '2s' } });
  t.true(row.active.bytesPerSecond > 2 * row.gasp.bytesPerSecond);
  t.true(row.gasp.bytesPerSecond > row.interest.bytesPerSecond);
  t.true(Math.abs(row.interest.rmse / row.active.rmse - 1) < 0.01);
});

testWithRecordings('on real motion over a real network, a buffer trades lag for shape', async (t) => {
  const source = {
    motion: recordingPath('motion/tum_fr1_xyz_groundtruth.txt'),
    network: recordingPath('network/ping_linux_starlink.txt'),
  };
  const { row } = await compared(source, { patterns: ['dead-reckoning', 'snapshot'], set: { duration: '10s' } });
  t.true(row.snapshot.lagMs > row['dead-reckoning'].lagMs + 100);
  t.true(row.snapshot.alignedRmse < row['dead-reckoning'].alignedRmse);
});
