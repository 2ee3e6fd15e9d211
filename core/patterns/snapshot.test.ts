import geckos from '@geckos.io/snapshot-interpolation';
import test from 'ava';
import { pair, wave } from '../../test-support/command-line.ts';
import { measured, near } from '../../test-support/scenarios.ts';
import { source } from '../../test-support/worlds.ts';
import { real, SimObject } from '../index.ts';

const smooth = (time) => Math.sin(2 * time) + time / 3;
const teleporting = (time) => time + (time >= 5.05 ? 100 : 0);
const models = { Clock: source((time) => time), Smooth: source(smooth), Teleporting: source(teleporting) };

const snapshot = (type, pattern, rest) =>
  measured(pair({ type }, { pattern: { use: 'snapshot', ...pattern }, ...rest }), models);

/** A source whose value is the time shows what date each read was for. */
async function delaysMs(pattern, rest) {
  const { series, result } = await snapshot('Clock', pattern, rest);
  const at = (seconds) => 1e3 * (seconds - series.estimated[0][Math.round(seconds * 50)]);
  return { at, dates: series.estimated[0].filter(Number.isFinite), kinds: series.kinds, result };
}

test('it sends at its rate, and shows the past with the error of a chord', async (t) => {
  const { view, result } = await measured(wave('Sine', { network: { delay: '30ms' }, pattern: 'snapshot' }));
  t.is(result.network.packets, 100);
  near(t, view.lagMs, 200, 0.5);
  t.true(view.alignedRmse < (Math.PI ** 2 * 0.1 ** 2) / 8);
});

test('a buffer shows the initial value until it has come to the first sample', async (t) => {
  class Health extends SimObject {
    value = this.output(real, { initial: 100 });
    step() {
      this.value.set(90);
    }
  }
  for (const pattern of [{}, { buffer: 'adaptive' }, { smooth: '100ms' }, { send: 'step' }]) {
    const scenario = pair({ type: 'Health' }, { pattern: { use: 'snapshot', ...pattern }, network: { delay: '20ms' } });
    const { series, result } = await measured(scenario, { Health });
    t.deepEqual([...new Set(series.estimated[0])], [100, 90]);
    t.is(series.kinds[1], 'held');
    t.deepEqual(result.violations, []);
    if (!pattern.buffer) t.is(series.estimated[0].indexOf(90), 10);
  }
});

test('snapshots that overtake one another within the buffer change nothing', async (t) => {
  const seen = async (network) =>
    (await snapshot('Smooth', { buffer: '400ms' }, { network })).series.estimated[0].slice(25);
  t.deepEqual(await seen({ delay: '100ms', jitter: '90ms', duplicate: '20%' }), await seen({}));
});

test('an adaptive buffer is as long as the network needs, and rarely runs dry', async (t) => {
  const calm = await delaysMs({ buffer: 'adaptive' }, { network: { delay: '30ms' } });
  near(t, calm.at(9), 140, 0.01);
  const rough = await delaysMs(
    { buffer: 'adaptive' },
    { duration: '30s', network: { delay: '100ms', jitter: '80ms' } },
  );
  t.true(rough.at(29) > 240 && rough.at(29) <= 300);
  t.true(rough.kinds.filter((kind) => kind === 'extrapolated').length < 0.03 * rough.kinds.length);
});

for (const buffer of ['300ms', 'adaptive']) {
  test(`read time never runs backwards, and a ${buffer} buffer recovers from a 2 s outage`, async (t) => {
    for (const seed of [1, 2, 3]) {
      const network = { delay: '80ms', jitter: '60ms', loss: '2%', duplicate: '5%' };
      const { at, dates, kinds } = await delaysMs(
        { buffer },
        { seed, network, duration: '12s', faults: [{ at: '6s', for: '2s', partition: ['a', 'b'] }] },
      );
      t.true(dates.slice(10).every((date, i) => date >= dates[9 + i]));
      near(t, at(9), at(5.9), 45);
      t.is(kinds[375], 'extrapolated');
      t.true(kinds.slice(450).filter((kind) => kind === 'extrapolated').length < 20);
    }
  });
}

/** What the package shows 200 ms in the past, from the same ten snapshots a second. */
function secondOpinion(signal, timeSeconds) {
  const interpolation = new geckos.SnapshotInterpolation();
  const snapshotAt = (ms) => ({ id: String(ms), time: ms, state: [{ id: 'source', value: signal(ms / 1e3) }] });
  const shownMs = Math.round(timeSeconds * 1e3) - 200;
  const olderMs = 100 * Math.floor(shownMs / 100);
  return interpolation.interpolate(snapshotAt(olderMs + 100), snapshotAt(olderMs), shownMs, 'value').state[0].value;
}

test('it equals @geckos.io/snapshot-interpolation on smooth motion, and beats it at a teleport', async (t) => {
  const compared = async (type, signal) => {
    const { series } = await snapshot(type, {}, { network: { delay: '30ms' } });
    return Array.from(series.timeSeconds, (time, row) => ({ time, ours: series.estimated[0][row] }))
      .slice(25)
      .map(({ time, ours }) => ({ ours, theirs: secondOpinion(signal, time) }));
  };
  for (const { ours, theirs } of await compared('Smooth', smooth)) near(t, ours, theirs);

  const rows = await compared('Teleporting', teleporting);
  const nowhere = (key) => rows.filter((row) => row[key] > 6 && row[key] < 100).length;
  t.deepEqual([nowhere('ours'), nowhere('theirs')], [0, 4]);
});
