import test from 'ava';
import { pair, scratch, wave } from '../../test-support/command-line.ts';
import { measured, near } from '../../test-support/scenarios.ts';
import { source } from '../../test-support/worlds.ts';
import { real, SimObject, vec3 } from '../index.ts';

/** Walks along x, and looks at `value` only when its parameters say so. */
class Walker extends SimObject {
  value = this.input();
  position = this.output(vec3);

  step({ time }) {
    const { x = () => 0, looks = () => true } = this.params;
    if (looks(time)) this.value.read();
    this.position.set({ x: x(time), y: 0, z: 0 });
  }
}

class Breeder extends SimObject {
  value = this.output(real);

  step({ timeUs }) {
    if (timeUs === 1e6 && !this.name.includes('#')) this.spawn(Breeder);
    this.value.set(1);
  }
}

const models = { Walker, Breeder, Still: source((time) => (time === 0 ? 7 : undefined)) };

/** The stretches of seconds during which `view.value` had a value. */
function sightings({ series: { kinds, timeSeconds } }) {
  const edges = [...timeSeconds].filter((_, row) => (kinds[row] !== 'none') !== (row > 0 && kinds[row - 1] !== 'none'));
  return edges;
}

function twoWalkers(x, viewer, rest) {
  const objects = {
    source: { type: 'Walker', on: 'a', params: { x } },
    view: { type: 'Walker', on: 'b', inputs: { value: 'source.position' }, ...viewer },
  };
  return measured(
    { duration: '10s', objects, watch: 'view.value', pattern: { use: 'interest', radius: 10 }, ...rest },
    models,
  );
}

test('active mirrors everything everywhere, objects made during the run included', async (t) => {
  const objects = {
    one: { type: 'Breeder', on: 'a' },
    two: { type: 'Sine', on: 'b' },
    three: { type: 'Sine', on: 'c' },
  };
  const mirrors = async (pattern) =>
    Object.values((await measured({ duration: '2s', objects, pattern }, models)).result.controllers).map(
      (site) => site.mirrors,
    );
  t.deepEqual(await mirrors('active'), [2, 3, 3]);
  t.deepEqual(await mirrors('gasp'), [0, 0, 0]);
});

test('an on-demand mirror comes a round trip after a read, and goes a second after the last', async (t) => {
  const looks = (time) => (time >= 2 && time <= 4) || time >= 8;
  const run = await twoWalkers(
    (time) => time,
    { params: { looks } },
    { pattern: 'on-demand', network: { delay: '30ms' } },
  );
  t.deepEqual(sightings(run), [2.08, 5.04, 8.08]);
  t.deepEqual(run.result.violations, []);
});

test('an on-demand mirror learns the value of an object that is still', async (t) => {
  const { series } = await measured(
    pair({ type: 'Still' }, { pattern: { use: 'on-demand', sync: 'free' }, network: { loss: '50%' } }),
    models,
  );
  t.is(series.estimated[0].at(-1), 7);
});

test('a nearby mirror is made at the radius, and kept to 1.2 times it', async (t) => {
  const run = await twoWalkers((time) => 5 * time - 25);
  t.deepEqual(sightings(run), [3.02, 7.44]);
  t.deepEqual([run.result.controllers.b.mirrors, run.result.violations], [1, []]);
});

test('an object that trembles on the edge does not flicker', async (t) => {
  t.is(sightings(await twoWalkers((time) => 10.5 + Math.sin(9 * time))).length, 1);
});

test('it is the reader that may move', async (t) => {
  const [from, until] = sightings(await twoWalkers(() => 25, { params: { x: (time) => 5 * time } }));
  near(t, from, 3.1, 0.1);
  near(t, until, 7.5, 0.1);
});

test('a far object costs no samples, unless its reader has no position', async (t) => {
  const [far, pinned] = [await twoWalkers(() => 99), await twoWalkers(() => 99, { type: 'Probe' })];
  t.deepEqual([far.view.samples, far.result.controllers.b.mirrors, pinned.view.missing], [0, 0, 1]);
  t.true(far.result.controllers.b.bytesDown < 0.6 * pinned.result.controllers.b.bytesDown);
});

test('under loss and reordering, a mirror that went out of range stays out', async (t) => {
  for (const seed of [1, 2, 3, 4]) {
    const rest = {
      seed,
      pattern: { use: 'interest', radius: 10, sync: 'free' },
      network: { delay: '80ms', jitter: '75ms', loss: '10%' },
    };
    t.is(sightings(await twoWalkers((time) => 5 * time - 25, {}, rest)).length, 2);
  }
});

test('asking costs twice the delay that streaming does', async (t) => {
  const rest = { network: { delay: '99ms' }, warmup: '2s' };
  const streamed = await measured(wave('Sine', { ...rest, pattern: { sync: 'free', estimate: 'hold' } }));
  const asked = await measured(wave('Sine', { ...rest, pattern: 'request' }));
  t.is(streamed.view.lagMs, 100);
  // Answers are 100 ms old when they come, and 280 ms at the last step before the next.
  near(t, asked.view.lagMs, 190, 2);
  t.deepEqual([sightings(streamed), sightings(asked), asked.view.maxAgeMs], [[0.1], [0.2], 280]);
});

test('a model file can name a pattern, and an object can have its own', async (t) => {
  const folder = scratch(t, {
    'mine.ts': `import { definePattern } from 'mirrorlab';
      export const slow = definePattern({ use: 'snapshot', send: '2Hz' });
      export const circular = definePattern({ use: 'circular' });`,
  });
  const run = (pattern, own) =>
    measured(pair({ type: 'Sine', pattern: own }, { models: 'mine.ts', pattern }), {}, folder);
  t.is((await run('slow', {})).result.network.packets, 20);
  t.is((await run('dead-reckoning', 'slow')).result.network.packets, 20);
  t.is((await run('slow', { send: '1Hz' })).result.network.packets, 10);
  await t.throwsAsync(run('circular', {}), { message: 'pattern: the pattern circular uses itself' });
  await t.throwsAsync(run('snapshoot', {}), { message: /did you mean "snapshot"/ });
  await t.throwsAsync(run({ send: 'treshold' }, {}), { message: /^pattern.send: .*threshold/ });
  await t.throwsAsync(run({ buffer: 200 }, {}), { message: /^pattern.buffer: 200 needs a unit/ });
});

test('nearby: readers leave a source that ends in the order in which they came, which decides the bytes', async (t) => {
  class Source extends SimObject {
    position = this.output(vec3);
    step({ time }) {
      this.position.set({ x: time, y: 0, z: 0 });
      if (time >= 1) this.remove();
    }
  }
  class Nowhere extends SimObject {
    target = this.input(vec3);
    step({ time }) {
      if (time === this.params.at) this.target.connect('source.position');
    }
  }
  class Placed extends Nowhere {
    position = this.output(vec3, { initial: { x: 0, y: 0, z: 0 } });
  }
  const objects = {
    source: { type: 'Source', on: 'a' },
    r1: { type: 'Nowhere', on: 'b', params: { at: 0.6 } },
    r2: { type: 'Placed', on: 'b', params: { at: 0.2 } },
  };
  const scenario = { duration: '3s', objects, pattern: { use: 'interest', radius: 8 }, network: { delay: '30ms' } };
  const { controllers } = (await measured(scenario, { Source, Nowhere, Placed })).result;
  t.is(controllers.a.bytesUp + controllers.b.bytesUp, 8720);
});
