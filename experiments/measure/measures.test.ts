import test from 'ava';
import { math, pose, real, SimObject, string, vec3 } from '../../core/index.ts';
import { pair, scratch, wave } from '../../test-support/command-line.ts';
import { measured as measure, near } from '../../test-support/scenarios.ts';
import { signalCsv, signalFiles } from '../output/signal-csv.ts';

class Ramp extends SimObject {
  value = this.output(real);
  step({ time }) {
    this.value.set((this.params.slope ?? 1) * time);
  }
}

class Turner extends SimObject {
  value = this.output(pose);
  step({ time }) {
    const orientation = { x: 0, y: 0, z: math.sin(time), w: math.cos(time) };
    this.value.set({ position: { x: 3 * time, y: 4 * time, z: 0 }, orientation });
  }
}

class Speaker extends SimObject {
  value = this.output(string);
  step({ time }) {
    this.value.set(time < 1 ? '=1+1' : 'a, "b"');
  }
}

class Switcher extends SimObject {
  target = this.input(real);
  step({ timeUs }) {
    if (timeUs === 0) this.target.connect('slow.value');
    if (timeUs === 1e6) this.target.connect(`${this.spawn(Ramp, { params: { slope: 5 } })}.value`);
  }
}

const measured = (scenario, folder) => measure(scenario, { Ramp, Turner, Speaker, Switcher }, folder);
const hold = { estimate: 'hold' };

test('a held sine has the error of a pure delay, which the lag explains wholly', async (t) => {
  const { view } = await measured(wave('Sine', { pattern: hold, warmup: '2s' }));
  t.like(view, { samples: 400, missing: 0, maxAgeMs: 100, lagMs: 100, discontinuities: 0 });
  near(t, view.rmse, Math.SQRT2 * Math.sin(Math.PI * 0.05));
  near(t, view.maxError, 2 * Math.sin(Math.PI * 0.05), 2e-4);
  near(t, view.alignedRmse, 0);
  t.is(view.displayRmse, view.rmse);
});

test('a step that costs time shows one refresh late', async (t) => {
  const { view } = await measured(wave('Sine', { pattern: hold, warmup: '2s', controllers: { b: { cost: '1ms' } } }));
  t.is(view.lagMs, 120);
  near(t, view.displayRmse, Math.SQRT2 * Math.sin(Math.PI * 0.06));
});

test('the lag is found where it is not the age of the samples', async (t) => {
  const { view } = await measured(pair({ type: 'Ramp', rate: '10Hz' }, { pattern: hold, network: {}, warmup: '1s' }));
  // Ages run through 20, 40, 60, 80 and 100 ms.
  near(t, view.lagMs, 60, 0.02);
  near(t, view.alignedRmse, Math.sqrt(0.0008), 1e-6);
  t.is(view.p99Error > 0.0999 && view.p99Error <= view.maxError, true);
});

test('a frozen screen is error and not lag, and a lag is not a whole period more than it need be', async (t) => {
  const frozen = await measured(wave('Sine', { pattern: { use: 'dead-reckoning', threshold: 5, heartbeat: '100s' } }));
  t.true(frozen.view.lagMs <= 2500 && frozen.view.alignedRmse > 0.6);
  t.true((await measured(wave('Sine', { pattern: 'dead-reckoning' }))).view.lagMs < 1000);
});

test('the more a world stalls, the more it lags, up to a quarter of the run', async (t) => {
  class Runner extends SimObject {
    value = this.output(vec3);
    step({ time }) {
      this.value.set({ x: Math.cos(time), y: 0, z: Math.sin(time) });
    }
  }
  const lagsMs = [];
  for (const delay of ['50ms', '150ms', '400ms', '600ms', '2s']) {
    const { view } = await measure(pair({ type: 'Runner' }, { duration: '4s', network: { delay } }), { Runner });
    lagsMs.push(view.lagMs);
  }
  t.true(Math.abs(lagsMs[0]) < 1 && lagsMs[1] > 400 && lagsMs[1] < 500, String(lagsMs));
  t.deepEqual(lagsMs.slice(2), [995, 995, 995]);
});

test('with no pace there is no screen', async (t) => {
  const { view } = await measured(wave('Sine', { pace: 'none', controllers: { a: { cost: '1ms' } } }));
  t.like(view, { displayRmse: null, lagMs: null, alignedRmse: null });
  t.true(view.rmse > 0);
});

test("a slow source's truth is interpolated, up to the end of the run", async (t) => {
  const { view, signals } = await measured(pair({ type: 'Ramp', rate: '2Hz' }, { warmup: '1s' }));
  near(t, view.maxError, 0);
  near(t, signals[0].real[0].at(-1), 9.98);
});

test('a formula stops being the truth once its parameters change', async (t) => {
  const { signals } = await measured(
    wave('Square', { events: [{ at: '4s', to: 'source', params: { amplitude: 3 } }] }),
  );
  t.deepEqual([signals[0].real[0][10], signals[0].real[0][210]], [1, 3]);
});

test('until then it is exact, between samples too', async (t) => {
  const events = [{ at: '2500ms', to: 'source', params: { amplitude: 2 } }];
  const { signals } = await measured(pair({ type: 'Sine', rate: '5Hz', params: { period: '2s' } }, { events }));
  t.is(signals[0].real[0][25], 1);
});

test('a pose gives a distance and an angle', async (t) => {
  const { result, signals } = await measured(pair({ type: 'Turner' }, { pattern: hold }));
  near(t, result.signals['view.value'].rmse, 0.5);
  near(t, result.signals['view.value.orientation'].rmse, 0.2);
  t.deepEqual(
    signals.map(({ errorUnit }) => errorUnit),
    ['', 'rad'],
  );
  t.true(
    [...signalCsv(signals[0])][0].startsWith(
      'time_s,kind,age_ms,real_x,real_y,real_z,estimated_x,estimated_y,estimated_z,error\n0,none,,0,0,0,,,,\n',
    ),
  );
});

test('text is right or wrong, and stays text in a spreadsheet', async (t) => {
  const { view, signals } = await measured(pair({ type: 'Speaker' }));
  near(t, view.rmse, Math.sqrt(5 / 495));
  t.true([...signalCsv(signals[0])].join('').includes(`\n1,held,100,"a, ""b""","'=1+1",1\n`));
  t.deepEqual(signalFiles(['A.x', 'a.x', '../b']), ['signals/A.x.csv', 'signals/a.x~2.csv', 'signals/.._b.csv']);
});

test('an input that changes source is measured against each in turn', async (t) => {
  const objects = { slow: { type: 'Ramp', on: 'a' }, reader: { type: 'Switcher', on: 'b' } };
  const { signals } = await measured({ duration: '2s', objects, watch: 'reader.target', network: { delay: '30ms' } });
  const [{ sources, real: truth, error }] = signals;
  t.deepEqual(sources, ['slow.value', 'reader#1.value']);
  near(t, truth[0][40], 0.8);
  near(t, truth[0][90], 9);
  near(t, error[40] + error[90], 0);
});

test('a wildcard gives pooled and worst figures, and an expectation holds for each match', async (t) => {
  const objects = {
    'r{i}': { type: 'Ramp', count: 2, on: 'a', params: { slope: '{3 + i}' } },
    'p{i}': { type: 'Probe', count: 2, on: 'b', inputs: { value: 'r{i}.value' } },
  };
  const expect = [{ signal: 'p*.value', maxError: 0.07 }];
  const { result } = await measured({ duration: '1s', objects, pattern: hold, watch: ['p*.value'], expect });
  const { pooled, worst } = result.groups['p*.value'];
  near(t, pooled.rmse, (0.02 * 5) / Math.SQRT2);
  t.like({ pooled, worst }, { pooled: { samples: 98, missing: 2 }, worst: { signal: 'p1.value' } });
  t.like(result.violations, [{ name: 'expect', place: 'p1.value', time: 0.02 }]);
  t.is(result.violations.length, 1);
});

test('an expectation on a signal that never had a value is broken', async (t) => {
  const { result } = await measured(wave('Sine', { duration: '50ms', expect: [{ signal: 'view.value', rmse: 1 }] }));
  t.regex(result.violations[0].message, /could not be measured/);
});

test('a recording is linear between rows, and held across a gap and after its end', async (t) => {
  const folder = scratch(t, { 'walk.csv': 'time,x,y\n10,0,0\n10.4,4,0\n11.4,8,0\n' });
  const { signals } = await measured(
    pair({ type: 'Recording', params: { file: 'walk.csv' } }, { duration: '2s' }, 'position'),
    folder,
  );
  t.deepEqual(
    [10, 20, 69, 70, 99].map((row) => signals[0].real[0][row]),
    [2, 4, 4, 8, 8],
  );
  t.deepEqual(signals[0].jumpsSeconds, [1.4]);
});

test('errors whose squares overflow are measured like any others', async (t) => {
  const [small, huge] = await Promise.all(
    [1, 1e200].map(async (amplitude) => {
      const { result } = await measure(pair({ type: 'Sine', params: { amplitude, period: '2s' } }));
      return result.signals['view.value'];
    }),
  );
  for (const key of ['rmse', 'p99Error', 'maxError', 'displayRmse', 'alignedRmse', 'jerkiness']) {
    t.true(Math.abs(huge[key] / small[key] / 1e200 - 1) < 1e-6, `${key} is ${huge[key]}`);
  }
});

test('a blocked host names a few of the many that it waits for, and counts the rest', async (t) => {
  const objects = { 'wave{i}': { type: 'Sine', count: 20, on: 'host{i}' } };
  const { result } = await measure({ duration: '1s', objects, faults: [{ at: '0s', partition: ['host0'] }] });
  t.regex(result.violations[0].message, /waits for host1, host2, .*, host12 and 7 more, and nothing more will arrive$/);
  t.regex(result.violations[1].message, /waits for host0, and nothing/);
});
