import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { mirrorlab, scratch } from '../../test-support/command-line.ts';
import { run } from './run.ts';
import { shownRun } from './shown-run.ts';

const SCENARIO = {
  duration: '1s',
  objects: {
    ball: { type: 'Marker', on: 'a' },
    wave: { type: 'Sine', on: 'a' },
    view: { type: 'Probe', on: 'b', inputs: { value: 'wave.value' } },
  },
  network: { delay: '90ms' },
  watch: '*',
};

const shownWith = async (set) => shownRun(await run(SCENARIO, { set })).result;

test('the inputs without a source leave the signals and the pooled figures, and the result keeps them', async (t) => {
  const whole = await run(SCENARIO);
  const { signals, result } = shownRun(whole);
  const view = whole.result.signals['view.value'];
  t.deepEqual(
    signals.map(({ name }) => name),
    ['view.value'],
  );
  t.deepEqual(result.signals, { 'view.value': view });
  t.deepEqual(result.groups, { '*': { signals: 1, pooled: view, worst: { signal: 'view.value', ...view } } });
  t.is(whole.result.signals['ball.shape_parent'].missing, 50);
});

test('a report pools the signals of a wildcard only if there are several', async (t) => {
  const isPooled = async (set) => {
    const out = join(scratch(t), 'out');
    await run(SCENARIO, { set, out });
    return readFileSync(join(out, 'report.html'), 'utf8').includes(' pooled</small>');
  };
  t.false(await isPooled({}));
  t.true(await isPooled({ 'objects.other': SCENARIO.objects.view }));
});

test('the fields of such an input go with it, and so does a wildcard that has nothing else', async (t) => {
  const { signals, groups } = await shownWith({ watch: '*_parent' });
  t.deepEqual([Object.keys(signals), groups], [['view.value'], {}]);
});

test('such an input stays if the scenario or a violation names it', async (t) => {
  const signal = 'ball.shape_parent_description';
  for (const set of [{ watch: signal }, { expect: [{ signal, maxError: 1 }] }]) {
    t.deepEqual(Object.keys((await shownWith(set)).signals), [signal, 'view.value']);
  }
});

test('neither a summary nor the report of a run or a counterexample has them', async (t) => {
  const cwd = scratch(t, {
    'rule.ts': `import { defineInvariant } from 'mirrorlab';
      export const early = defineInvariant({ step: ({ time }) => time < 0.5 });`,
    'world.json': { ...SCENARIO, models: 'rule.ts' },
  });
  for (const command of ['run', 'check']) {
    const { stdout } = await mirrorlab([command, 'world.json', '--out', command], { cwd });
    t.notRegex(stdout + readFileSync(join(cwd, command, 'report.html'), 'utf8'), /shape_parent/);
    t.deepEqual(
      readdirSync(join(cwd, command, 'plots')).filter((file) => file.endsWith('.svg')),
      ['controllers.svg', 'signal-view.value.svg'],
    );
  }
});
