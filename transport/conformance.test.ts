// What every driver promises, whoever keeps time and wherever the controllers run.
import test from 'ava';
import { READ, STEP } from '../core/recording/recording.ts';
import { prepare } from '../experiments/experiment.ts';
import { runOverZeromq } from '../experiments/hosts/launch.ts';
import { MODELS } from '../experiments/hosts/test-support/outcomes.ts';
import { assess } from '../experiments/measure/assess.ts';
import { MS, stepsOf } from '../test-support/worlds.ts';
import { stepThrough } from './in-process/driver.ts';
import { Simulation } from './in-process/simulation.ts';
import { INTERRUPTED } from './outcome.ts';

const drivers = {
  'in-process': ({ plan }, options) => stepThrough(new Simulation(plan), options ?? {}),
  zeromq: (experiment, options) => runOverZeromq(experiment, { ...options, clock: 'modelled' }),
  'zeromq, real clock': (experiment, options) => runOverZeromq(experiment, { ...options, clock: 'real' }),
};

const objects = {
  left: { type: 'Mixer', on: 'a', inputs: { other: 'right.value' }, params: { tells: 'right' } },
  right: { type: 'Mixer', on: 'b', inputs: { other: 'left.value' } },
};

for (const [driver, drive] of Object.entries(drivers)) {
  async function run(changes, options = {}, by = drive) {
    const experiment = await prepare({ duration: '400ms', models: MODELS, objects, watch: 'right.other', ...changes });
    const outcome = await by(experiment, options);
    return { ...outcome, ...assess(experiment, outcome, 1).result };
  }

  test.serial(`${driver}: lockstep gives the fingerprint of a perfect network over a rough one`, async (t) => {
    const lockstep = { pattern: 'lockstep', controllers: { idle: {} } };
    const rough = await run({ ...lockstep, network: { delay: '40ms', jitter: '35ms', loss: '30%', retry: '20ms' } });
    const { fingerprint } = await run(lockstep, {}, drivers['in-process']);
    t.like(rough, { status: 'finished', steps: 40, fingerprint });
    t.true(rough.network.retransmitted > 0);
  });

  test.serial(`${driver}: pace, cost, pauses, delay and the gate each hold a step back`, async (t) => {
    const outcome = await run({
      controllers: { a: { cost: '15ms' } },
      faults: [{ at: '100ms', for: '100ms', pause: 'a' }],
      network: { delay: '150ms' },
      pattern: { latency: '40ms' },
    });
    const [dates, starts, ends] = ['timeUs', 'startUs', 'endUs'].map((column) => stepsOf(outcome, 'a', column));
    t.is(dates.length, 20);
    t.true(starts.every((us, i) => us >= dates[i] && us >= (ends[i - 1] ?? 0) && ends[i] >= us + 15 * MS));
    t.false(starts.some((us) => us >= 100 * MS && us < 200 * MS));

    // The step of b at t waits for that of a at t - 60 ms. The margin is for two clocks that were set by messages.
    const steps = outcome.recording.all('steps').get('b');
    t.true(ends.slice(0, -3).every((us, i) => steps.get(i + 3, STEP.startUs) >= us + 100 * MS));
    const reads = outcome.recording.all('reads').get('right.other');
    const agesUs = dates.slice(3).map((us, i) => us - reads.get(i + 3, READ.newestUs));
    t.true(agesUs.every((us) => us >= 20 * MS && us <= 60 * MS));
  });

  test.serial(`${driver}: a partition that never heals ends the run as blocked`, async (t) => {
    const outcome = await run({ faults: [{ at: 0, partition: ['a', 'b'] }] });
    t.like(outcome, { status: 'blocked', interruption: undefined });
    t.like(outcome.sites, [
      { nextUs: 120 * MS, halt: { awaited: [1] } },
      { nextUs: 120 * MS, halt: { awaited: [0] } },
    ]);
  });

  test.serial(`${driver}: a model that fails ends the run, once the others have run that instant`, async (t) => {
    const trouble = { type: 'Trouble', on: 'a', params: { act: 'throw', at: 0.2 } };
    const outcome = await run({ duration: '1h', pattern: { latency: 0 }, objects: { ...objects, trouble } });
    t.like(outcome, { status: 'failed', violations: [{ name: 'model', place: 'trouble', time: 0.2 }] });
    t.regex(outcome.violations[0].message, /out of order \(.*models\.js:\d+\)/);
    t.like(outcome.sites, [{ nextUs: 200 * MS }, { nextUs: 220 * MS, halt: undefined }]);
  });

  test.serial(`${driver}: nobody runs a step if a model fails while its controller is being made`, async (t) => {
    const outcome = await run({ objects: { ...objects, late: { type: 'Stillborn', on: 'b' } } });
    t.like(outcome, { status: 'failed', steps: 0, violations: [{ name: 'model', place: 'late' }] });
  });

  test.serial(`${driver}: an interrupted run keeps its whole steps`, async (t) => {
    const interruption = new AbortController();
    const onProgress = (timeUs: number) => timeUs > 0 && interruption.abort();
    const outcome = await run({ duration: '10h' }, { signal: interruption.signal, onProgress });
    t.like(outcome, { status: 'failed', interruption: INTERRUPTED });
    const steps = stepsOf(outcome, 'b', 'timeUs').length;
    t.true(steps > 0);
    t.like(outcome.sites[1], { objectSteps: steps, nextUs: steps * 20 * MS });
    t.is(outcome.recording.all('reads').get('right.other').length, steps);
  });
}
