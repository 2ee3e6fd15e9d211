import test from 'ava';
import { pair, wave } from '../../test-support/command-line.ts';
import { real, SimObject } from '../../core/index.ts';
import { simulate } from '../../transport/in-process/simulation.ts';
import { prepare } from '../experiment.ts';
import { measureSignals, measuresOf } from './signal.ts';

class Ramp extends SimObject {
  value = this.output(real);
  step({ time }) {
    this.value.set(time);
  }
}

async function watched(scenario) {
  const { plan } = await prepare({ pattern: { estimate: 'hold' }, ...scenario }, { models: { Ramp } });
  return measureSignals(plan.world, simulate(plan), 1e6, true)[0];
}

test('a pure delay is not jerky', async (t) => {
  const { jerkiness, lagMs } = measuresOf([await watched(wave('Sine'))]);
  t.is(lagMs, 100);
  t.true(jerkiness < 1e-9);
});

test('a ramp that is shown at every fifth refresh has twice its speed as jerkiness', async (t) => {
  // Four refreshes in five are 1 too slow, and the fifth is 4 too fast.
  const { jerkiness } = measuresOf([await watched(pair({ type: 'Ramp', rate: '10Hz' }))]);
  t.true(Math.abs(jerkiness - 2) < 0.01, String(jerkiness));
});

test('a pause freezes the screen, though every read goes on moving', async (t) => {
  const signal = await watched(
    pair({ type: 'Ramp' }, { pattern: 'gasp', faults: [{ at: '2s', for: '70ms', pause: 'b' }] }),
  );
  const distinct = ({ estimated }) => new Set([...estimated[0]].slice(99, 103)).size;
  t.is(distinct(signal.series), 4);
  t.is(distinct(signal.onScreen()), 1);
  t.true(signal.onScreen().error[102] > signal.onScreen().error[99] + 0.059);
  t.true(measuresOf([signal]).jerkiness > 0.1);
});
