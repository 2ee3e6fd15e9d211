import { existsSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { angle, quaternion, real, SimObject, string, vec3 } from '../core/index.ts';
import { prepare, type Experiment } from '../experiments/experiment.ts';
import { defineInvariant } from '../experiments/guarantees/api.ts';
import { viewOf } from '../experiments/measure/assess.ts';
import { signalCsv } from '../experiments/output/signal-csv.ts';
import { runInMemory } from '../experiments/run-view.ts';
import { mirrorlab, projectPath, scratch, wave } from '../test-support/command-line.ts';
import { tinyPager } from '../test-support/pagers.ts';
import { simulate } from '../transport/in-process/simulation.ts';
import { plotData } from '../viz/figures/data.ts';
import { vegaLiteSpec } from '../viz/figures/spec.ts';
import { pack } from '../viz/page/page-data.ts';
import { runPlots } from '../viz/plots/run-plots.ts';
import { run } from './actions/run.ts';

class Talker extends SimObject {
  heading = this.output(angle);
  turn = this.output(quaternion);
  at = this.output(vec3);
  word = this.output(string);
  rare = this.output(real);
  log = this.file('log.txt');

  step({ time, random }) {
    const sign = time % 1 < 0.5 ? 1 : -1;
    this.heading.set(((3 * time) % (2 * Math.PI)) - Math.PI);
    this.turn.set({ x: sign * Math.sin(time), y: 0, z: 0, w: sign * Math.cos(time) });
    this.at.set({ x: Math.sin(time), y: 0, z: Math.cos(time) });
    this.word.set(['idle', 'run'][Math.floor(time) % 2]);
    if (random() < 0.3) this.rare.set(time);
    this.send('ear', 'ping', time);
    this.measure('luck', random());
    this.note('tick', time);
    this.log.write(String(time));
  }
}

class Ear extends SimObject {
  heading = this.input(angle);
  turn = this.input(quaternion);
  at = this.input(vec3);
  word = this.input(string);
  rare = this.input(real);

  step({ random }) {
    this.measure('luck', random());
  }
}

const keepsUp = defineInvariant({ step: (now) => 9 - now.time + (now.input('ear.rare', real) ?? 0) });
const inputs = Object.fromEntries(['heading', 'turn', 'at', 'word', 'rare'].map((port) => [port, `talker.${port}`]));
const busy = (sync) => ({
  duration: '4s',
  warmup: '0.5s',
  objects: { talker: { type: 'Talker', on: 'a' }, ear: { type: 'Ear', on: 'b', rate: '60Hz', inputs } },
  watch: ['ear.*'],
  pattern: { sync },
  network: { delay: '90ms', jitter: '30ms', loss: '5%' },
  faults: [{ at: '2s', for: '300ms', partition: ['a', 'b'] }],
  expect: [{ signal: 'ear.at', maxError: 0 }],
});

function outputOf(experiment: Experiment, pager?) {
  const view = viewOf(experiment, simulate(experiment.plan, pager), 0);
  const plots = runPlots(view).all;
  const page = pack({ plots });
  return {
    run: runInMemory(view),
    tables: view.signals.map((signal) => [...signalCsv(signal)].join('')),
    figures: plots.map((plot) => [plotData(plot), vegaLiteSpec(plot, plotData(plot))]),
    page: { ...page, columns: page.columns.map((pieces) => [...pieces].join('')) },
  };
}

const worlds = {
  'events, notes, stalls and every kind of value': () => prepare(busy('bounded'), { models: { Talker, Ear, keepsUp } }),
  'losses with no gate': () => prepare(busy('free'), { models: { Talker, Ear, keepsUp } }),
  migrations: () => prepare(projectPath('examples/carrying.yaml')),
};
for (const [name, prepared] of Object.entries(worlds)) {
  test(`tiny pages change nothing in the results of a run with ${name}`, async (t) => {
    const { pager, store } = tinyPager();
    t.deepEqual(outputOf(await prepared(), pager), outputOf(await prepared()));
    t.true(store.reads > 1000);
  });
}

const long = (): object => wave('Sine', { duration: '1500s' });

test('without its series, a run returns the same result', async (t) => {
  const [lean, whole] = [await run(long(), { series: false }), await run(long())];
  t.deepEqual({ ...lean.result, timing: undefined }, { ...whole.result, timing: undefined });
  t.deepEqual([lean.signals, lean.controllers, lean.notes], [[], [], []]);
  t.is(whole.signals[0].error.length, 75_000);
});

test('and may be longer than memory could hold', async (t) => {
  const week = wave('Sine', { duration: '168h' });
  await t.throwsAsync(run(week), { message: /in memory, and the limit is 20,000,000/ });
  t.is((await run(week, { series: false, signal: AbortSignal.abort() })).result.violations[0].name, 'interrupted');
});

test('only a long run needs the temporary folder, and says so if it cannot be written', async (t) => {
  const cwd = scratch(t, { 'long.json': long() });
  const options = { cwd, env: { ...process.env, TMPDIR: join(cwd, 'missing') } };
  t.is((await mirrorlab(['run', 'long.json', '--set', 'duration=10s'], options)).status, 0);
  const { status, stderr } = await mirrorlab(['run', 'long.json', '--out', 'out'], options);
  t.is(status, 2);
  t.regex(stderr, /^error: .*missing: .*set TMPDIR to another\n$/);
  t.false(existsSync(join(cwd, 'out/result.json')));
});
