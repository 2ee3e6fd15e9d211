import test from 'ava';
import { SimObject, vec3 } from '../../core/index.ts';
import { measured, near } from '../../test-support/scenarios.ts';
import {
  Divergence,
  geometryFor,
  PositionIndex,
  positionSpace,
  Shape,
  ShapeReader,
  ShapeSensor,
  turn,
} from '../index.ts';
import { distanceBetween, WORLD } from './placement.ts';

const v = (x, y, z) => ({ x, y, z });
const BALL = { kind: 'sphere', radius: 0.5 };
const noted = ({ notes }, topic) => notes.filter((note) => note.topic === topic).map(({ data }) => data);
const marker = (position, geometry = BALL, more = {}) => ({
  type: 'Marker',
  on: 'a',
  params: { position, geometry, ...more },
});

const shaped = (act, options = {}) =>
  class extends SimObject {
    static migrates = true;
    shape = new Shape(this, { geometry: BALL, ...options });
    step(step) {
      act(this.shape, step, this);
    }
  };

class Watcher extends SimObject {
  reader = new ShapeReader(this);
  step({ time }) {
    const { shapes, changed } = this.reader;
    this.note('frame', { time, changed, ...Object.fromEntries(shapes) });
  }
}

async function framesOf(models, objects, scenario = {}) {
  const all = { ...objects, watcher: { type: 'Watcher', on: 'w' } };
  const run = await measured(
    { duration: '3s', objects: all, network: { delay: '30ms' }, ...scenario },
    { ...models, Watcher },
  );
  if (run.result.violations.length > 0) throw new Error(run.result.violations[0].message);
  return Object.assign(noted(run, 'frame'), { result: run.result });
}

const ROUGH = { pattern: { sync: 'free' }, network: { delay: '40ms', jitter: '30ms', loss: '25%' } };

test('a child rides rigidly on its parent, and neither a change of parent nor a migration shows as a jump', async (t) => {
  const Carousel = shaped((shape, { time }) =>
    shape.moveTo({ position: v(5, 0, 0), orientation: turn(v(0, 1, 0), time / 4), scale: 2 }),
  );
  const Rider = shaped((shape, { time }) => shape.attachTo(time >= 1 && time < 2.5 ? 'carousel' : undefined), {
    position: v(7, 0, 0),
  });
  for (const seed of [1, 2, 3]) {
    const objects = { carousel: { type: 'Carousel', on: 'a' }, rider: { type: 'Rider', on: 'b', universe: 'u' } };
    const moving = { universes: { u: 'Active' }, events: [{ at: '1700ms', to: 'rider', migrate: 'a' }] };
    const all = await framesOf({ Carousel, Rider }, objects, { ...ROUGH, ...moving, seed, duration: '4s' });
    const frames = all.filter(({ time }) => time > 0.5);
    const strides = frames
      .slice(1)
      .map(({ rider }, i) => distanceBetween(rider.world.position, frames[i].rider.world.position));
    t.is(all.result.migrations, 1);
    // It rides at 0.5 m/s. News of a change comes late, so a site catches up by that much.
    t.true(Math.max(...strides) < 0.12, `${Math.max(...strides)}`);
    const riding = frames.filter(({ time }) => time > 1.5 && time < 2.5);
    const radii = riding.map(({ rider, carousel }) => distanceBetween(rider.world.position, carousel.world.position));
    t.true(radii.every((radius) => Math.abs(radius - 2) < 1e-9));
    const { parent, world } = frames.at(-1).rider;
    t.is(parent, undefined);
    near(t, world.scale, 1);
    near(t, world.position.z, -2 * Math.sin(1.5 / 4), 0.03);
  }
});

test('a loop of parents is refused, but a child and its parent may swap places', async (t) => {
  const on = (site, parent) => ({ ...marker([1, 0, 0], BALL, { parent }), on: site });
  await t.throwsAsync(framesOf({}, { p: on('a', 'q'), q: on('b', 'r'), r: on('a', 'p') }), {
    message: /parents form a loop: (p is on q is on r is on p|q is on r is on p is on q|r is on p is on q is on r)$/,
  });
  const Swapper = shaped((shape, { time }, { name }) => {
    const isCarried = (Math.floor(time) % 2 === 0) === (name === 'p');
    shape.attachTo(isCarried ? { p: 'q', q: 'p' }[name] : undefined);
  });
  const frames = await framesOf({ Swapper }, { p: { type: 'Swapper', on: 'a' }, q: { type: 'Swapper', on: 'b' } });
  t.like(frames.at(-1), { p: { parent: 'q' }, q: { parent: undefined } });
});

test('a child whose parent is removed stays where it was', async (t) => {
  const Cart = shaped((shape, { time }, self) => (time < 1 ? shape.moveTo(v(time, 0, 0)) : self.remove()));
  const objects = { cart: { type: 'Cart', on: 'b' }, load: marker([0, 1, 0], BALL, { parent: 'cart' }) };
  const { cart, load } = (await framesOf({ Cart }, objects)).at(-1);
  t.deepEqual([cart, load.parent, load.world.position.y], [undefined, undefined, 1]);
  near(t, load.world.position.x, 1, 0.1);
});

for (const use of ['gasp', 'dead-reckoning', 'snapshot', 'on-demand']) {
  test(`${use}: a shape that stops is seen exactly at rest, and one that starts again is seen to`, async (t) => {
    const Mover = shaped((shape, { time }) =>
      time < 3 ? shape.moveTo(v(Math.min(time, 0.5), 0, 0)) : shape.jumpTo(v(9, 0, 0)),
    );
    const frames = await framesOf(
      { Mover },
      { mover: { type: 'Mover', on: 'a' } },
      { pattern: use, duration: '3600ms' },
    );
    const resting = frames.filter(({ time }) => time > 1.5 && time < 3);
    t.true(
      resting.every(({ mover, changed }) => Math.abs(mover.world.position.x - 0.5) < 1e-9 && changed.length === 0),
    );
    near(t, frames.at(-1).mover.world.position.x, 9);
  });
}

test('a shape at rest sends nothing, and comes to rest whatever was lost', async (t) => {
  const Mover = shaped((shape, { time }) => shape.moveTo(v(Math.min(time, 0.5), 0, 0)));
  const network = { ...ROUGH.network, loss: '50%' };
  const runFor = (duration) =>
    framesOf({ Mover }, { mover: { type: 'Mover', on: 'a' } }, { ...ROUGH, network, duration });
  const [short, long] = [await runFor('3s'), await runFor('6s')];
  t.is(long.at(-1).mover.world.position.x, 0.5);
  t.true(long.result.network.packets <= short.result.network.packets + 1);
});

test('deformation, views and driven nodes reach a site that joins late', async (t) => {
  const views = { pie: { kind: 'cylinder', radius: 1, height: 0.1 } };
  const Chart = shaped(
    (shape, { time }) => {
      if (time < 0.5) return;
      shape.deform({ kind: 'box', size: v(1, 2, 3), name: 'bar' });
      shape.moveNode('bar', { position: v(0, 1, 0) });
      shape.colourNode('bar', '#f00');
    },
    { moving: ['bar'], coloured: ['bar'], views, levels: [{ beyond: 50, geometry: BALL }] },
  );
  const controllers = { a: {}, w: { joins: '2s' } };
  const { chart } = (await framesOf({ Chart }, { chart: { type: 'Chart', on: 'a' } }, { controllers })).at(-1);
  t.like(chart, { poses: { bar: { position: v(0, 1, 0) } }, colours: { bar: '#f00' } });
  const kindAt = (distance, view?) => geometryFor(chart.appearance, distance, view).kind;
  t.deepEqual([kindAt(50), kindAt(51), kindAt(51, 'pie'), kindAt(0, 'toString')], ['box', 'sphere', 'cylinder', 'box']);
});

test('a sensor finds near, visible and colliding shapes, and what a ray meets', async (t) => {
  class Sentry extends SimObject {
    shape = new Shape(this, { geometry: BALL });
    eyes = new ShapeSensor(this, { rate: 12.5 });
    step() {
      const names = (shapes) => shapes.map(({ name }) => name).join();
      const { name, node, distance } = this.eyes.cast(v(0, 0, 0), v(0, 0, -2)) ?? {};
      this.note('sensed', {
        near: names(this.eyes.near(v(0, 0, 0), 3)),
        ahead: names(this.eyes.visible(WORLD, { fieldOfView: Math.PI / 2, range: 30 })),
        around: names(this.eyes.visible(WORLD, { range: 8 })),
        colliding: names(this.eyes.colliding(this.shape)),
        hit: { name, node, distance },
      });
    }
  }
  const objects = {
    sentry: { type: 'Sentry', on: 'b' },
    floor: marker([0, -0.5, 0], { kind: 'plane', width: 500, depth: 500 }),
    glass: marker([0, 0, -2], { kind: 'box', size: [9, 9, 0.5], opacity: 0.3, name: 'pane' }),
    wall: marker([0, 0, -5], { kind: 'box', size: [2, 4, 1] }),
    covered: marker([0, 0, -10]),
    peeping: marker([2.1, 0, -10]),
    behind: marker([0, 0, 4]),
    far: marker([20, 0, -40]),
    ghost: marker([0, 0, -0.5], BALL, { hidden: true }),
    hat: marker([0, 0.5, 0.2], { kind: 'sphere', radius: 0.1 }, { parent: 'sentry' }),
  };
  const sensed = noted(await measured({ duration: '500ms', objects }, { Sentry }), 'sensed').at(-1);
  t.deepEqual(sensed, {
    near: 'hat,floor,glass',
    ahead: 'floor,glass,wall,peeping',
    around: 'hat,floor,glass,behind,wall',
    colliding: 'floor',
    hit: { name: 'glass', node: 'pane', distance: 1.75 },
  });
});

test('a position index follows plain outputs, and its copies differ by what the network costs', async (t) => {
  class Car extends SimObject {
    position = this.output(vec3, { space: positionSpace });
    index = this.replica(PositionIndex);
    step({ time }) {
      const at = v(10 * time + this.params.x, 0, 0);
      this.position.set(at);
      if (this.name === 'car0')
        this.note(
          'near',
          this.index.local
            .near(at, 12)
            .map(({ name }) => name)
            .join(),
        );
      if (this.name === 'car1' && time > 1) this.remove();
    }
  }
  const objects = { 'car{i}': { type: 'Car', count: 100, on: 'site{i % 2}', params: { x: '{5 * i}' } } };
  const scenario = { duration: '1500ms', warmup: '400ms', objects, network: { delay: '90ms' } };
  const runWith = (estimate) => measured({ ...scenario, pattern: { sync: 'free', estimate } }, { Car });
  const [held, extrapolated] = [await runWith('hold'), await runWith('linear')];
  const answers = noted(extrapolated, 'near');
  t.deepEqual([answers[40], answers.at(-1)], ['car0,car1,car2', 'car0,car2']);
  // The local sample is 20 ms old and the mirrored one 100 ms, at 10 m/s.
  near(t, held.result.measures['divergence of the position index'].median, 0.8);
  near(t, extrapolated.result.measures['divergence of the position index'].max, 0);
});

test('outputs of one object that are equally far come as they were declared, in whatever cells', async (t) => {
  class Person extends SimObject {
    hands = [0, 1].map(() => this.output(vec3, { space: positionSpace }));
    index = this.replica(PositionIndex);
    step({ timeUs }) {
      const x = 0.5 * Math.floor(timeUs / 200_000);
      this.hands.forEach((hand, i) => hand.jump(v(x, 0, 1 - 2 * i)));
      const found = this.index.local.near(v(x, 0, 0), 5);
      if (found.length > 0) this.note('near', found.map(({ position }) => position.z).join());
    }
  }
  const run = await measured({ duration: '5s', objects: { person: { type: 'Person' } } }, { Person });
  t.deepEqual([...new Set(noted(run, 'near'))], ['1,-1']);
});

test("the divergence of a user's replicated object counts what one copy lacks", async (t) => {
  class Tally extends SimObject {
    isFirst = this.name.endsWith('a');
    divergence = new Divergence(this, 'tallies', () =>
      this.isFirst
        ? [
            ['x', [0, 0]],
            ['y', 1],
          ]
        : [['x', [3, 4]]],
    );
    step() {}
  }
  class User extends SimObject {
    tally = this.replica(Tally);
    step() {}
  }
  const objects = { p: { type: 'User', on: 'a' }, q: { type: 'User', on: 'b' } };
  const { measures } = (await measured({ duration: '1s', objects }, { User })).result;
  t.like(measures, { 'divergence of tallies': { count: 3, mean: 5 }, 'missing from tallies (%)': { mean: 50 } });
});

test('a wrong shape is refused, with the place and the reason', async (t) => {
  const refuses = (object, message, models = {}) => t.throwsAsync(framesOf(models, { it: object }), { message });
  const wrong = (act, options?) => [{ type: 'It' }, { It: shaped(act, options) }];
  await refuses(marker([0, 0, 0], { ...BALL, colour: null }), /'#rrggbb', in quotes/);
  await refuses(marker([0, 0, 0], BALL, { parent: 'nobody' }), /unknown object "nobody"/);
  for (const [message, [object, models]] of [
    [/its shape, at geometry.radius/, wrong(() => {}, { geometry: { kind: 'sphere', radius: -1 } })],
    [/not one of its views/, wrong((shape) => shape.restyle({ view: 'pie' }))],
    [/"lid" is not in its shape's list of moving nodes/, wrong((shape) => shape.moveNode('lid', {}))],
    [/its own parent/, wrong((shape) => shape.attachTo('it'))],
    [/scale of a shape is above zero/, wrong((shape) => shape.moveTo({ scale: 0 }))],
    [/a position is three numbers/, wrong((shape) => shape.moveTo([1, 2, 3]))],
    [/a shape moves to \{ x, y, z \}/, wrong((shape) => shape.moveTo({ pos: v(1, 2, 3) }))],
    [/a parent is the name of an object/, wrong((shape) => shape.attachTo({ name: 'watcher' }))],
    [/a parent is an object that has a shape/, wrong((shape) => shape.attachTo('watcher'))],
    [/unknown key "parnet"/, wrong(() => {}, { parnet: 'watcher' })],
    [/a geometry has a kind: box/, wrong((shape) => shape.deform({ kind: 'cube' }))],
    [/at geometry.size: give three numbers/, wrong((shape) => shape.deform({ kind: 'box', size: 1 }))],
    [/a position is three numbers/, wrong(() => {}, { position: [1, 2, 3] })],
  ]) {
    await refuses(object, message, models);
  }
});
