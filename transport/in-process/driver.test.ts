import test from 'ava';
import { actor, planOf, run, source } from '../../test-support/worlds.ts';
import { INTERRUPTED } from '../outcome.ts';
import { stepThrough } from './driver.ts';
import { Simulation } from './simulation.ts';

const runInProcess = (plan, options = {}) => stepThrough(new Simulation(plan), options);

test('the driver gives what the bare simulation does', async (t) => {
  const sketch = { objects: { one: { Model: source((time) => time) }, two: { Model: source(() => 1), on: 'b' } } };
  t.like(await runInProcess(planOf(sketch)), { sites: run(sketch).sites, interruption: undefined });
});

test('an interrupted run keeps what it has recorded', async (t) => {
  const stop = new AbortController();
  const objects = { it: { Model: actor((_, { time }) => time === 0.2 && stop.abort()) } };
  const { interruption, sites, recording } = await runInProcess(planOf({ objects }), { signal: stop.signal });
  t.deepEqual([interruption, sites[0].nextUs, recording.all('steps').get('a').length], [INTERRUPTED, 220_000, 11]);
});
