import test from 'ava';
import fc from 'fast-check';
import { near } from '../../test-support/scenarios.ts';
import { distanceBetween, isSamePoint, pointInto, turn, WORLD } from '../shape/placement.ts';
import { Shortlist, sketchOf } from '../replicated/sketch.ts';
import { castAt, gapOf, pointAt } from './convex.ts';
import { Ball, Grid } from './grid.ts';
import { PointGrid } from './point-grid.ts';
import { unit } from './sight.ts';
import { reachOf, solidsOf } from './solids.ts';

const v = (x, y, z) => ({ x, y, z });
const bulk = (geometry, at = {}, poses = {}) => ({ appearance: { geometry }, poses, world: { ...WORLD, ...at } });
const solid = (geometry, at?) => solidsOf(bulk(geometry, at))[0];
const SEEDED = { seed: 7, numRuns: 300 };
const within = (most) => fc.integer({ min: -100 * most, max: 100 * most }).map((hundredths) => hundredths / 100);
const points = (most) => fc.tuple(within(most), within(most), within(most)).map(([x, y, z]) => v(x, y, z));
const placements = fc.record({
  position: points(3),
  orientation: fc.tuple(points(1), within(3)).map(([axis, angle]) => turn({ ...axis, y: axis.y || 1 }, angle)),
  scale: fc.constantFrom(0.5, 1, 3),
});

const outside = (...gaps) => Math.hypot(...gaps.map((gap) => Math.max(0, gap)));
/** Each form with the distance from a point to it, in closed form. */
const FORMS = [
  [{ kind: 'box', size: v(1, 2, 3) }, ({ x, y, z }) => outside(Math.abs(x) - 0.5, Math.abs(y) - 1, Math.abs(z) - 1.5)],
  [{ kind: 'plane', width: 2, depth: 4 }, ({ x, y, z }) => outside(Math.abs(x) - 1, Math.abs(y), Math.abs(z) - 2)],
  [{ kind: 'sphere', radius: 1 }, ({ x, y, z }) => outside(Math.hypot(x, y, z) - 1)],
  [{ kind: 'cylinder', radius: 1, height: 2 }, ({ x, y, z }) => outside(Math.hypot(x, z) - 1, Math.abs(y) - 1)],
  [{ kind: 'capsule', radius: 1, height: 2 }, ({ x, y, z }) => outside(Math.hypot(x, outside(Math.abs(y) - 1), z) - 1)],
];
const forms = fc.constantFrom(...FORMS);

test('the distance to a form is that of its closed formula, however it is placed', (t) => {
  fc.assert(
    fc.property(forms, placements, points(5), ([form, distanceTo], at, point) => {
      const expected = at.scale * distanceTo(pointInto(at, point));
      return Math.abs(gapOf(solid(form, at), pointAt(point)) - expected) < 1e-6;
    }),
    { ...SEEDED, numRuns: 2000 },
  );
  const cone = solid({ kind: 'cone', radius: 1, height: 1 });
  near(t, gapOf(cone, pointAt(v(0, 2, 0))), 1.5);
  near(t, gapOf(cone, pointAt(v(1, 0.5, 0))), Math.SQRT1_2);
});

test('a ray stops on the surface, and misses only what it never enters', (t) => {
  let hits = 0;
  fc.assert(
    fc.property(forms, placements, points(2), ([form, distanceTo], at, aim) => {
      const origin = v(1, 12, 2);
      const way = unit(v(aim.x - 1, aim.y - 12, aim.z - 2));
      const gapAt = (s) => distanceTo(pointInto(at, v(1 + s * way.x, 12 + s * way.y, 2 + s * way.z)));
      const distance = castAt(solid(form, at), origin, way, 30);
      hits += Number(distance !== undefined);
      const before = Array.from({ length: 300 }, (_, i) => (i / 300) * (distance ?? 30));
      return before.every((s) => gapAt(s) > 0) && (distance === undefined || gapAt(distance) < 1e-5);
    }),
    SEEDED,
  );
  t.true(hits > 30 && hits < 270, `${hits}`);
});

test('bodies touch by their true forms, not by their bounds', (t) => {
  const cube = { kind: 'box', size: v(1, 1, 1) };
  const diamond = (x) => solid(cube, { position: v(x, 0, 0), orientation: turn(v(0, 1, 0), Math.PI / 4) });
  near(t, gapOf(solid(cube), diamond(1.3)), 0.8 - Math.SQRT1_2);
  near(t, gapOf(solid(cube), diamond(1.2)), 0);
  near(t, gapOf(solid(cube), solid(cube)), 0);
});

test('a driven node moves the solids within it, which bear its name', (t) => {
  const hand = { kind: 'sphere', radius: 0.5, position: v(1, 0, 0) };
  const arm = { kind: 'group', name: 'arm', opacity: 0.5, children: [hand] };
  const raised = bulk(arm, { scale: 2 }, { arm: { position: v(0, 3, 0), orientation: WORLD.orientation } });
  t.like(solidsOf(raised), [{ centre: v(2, 6, 0), margin: 1, node: 'arm', isOpaque: false }]);
  near(t, reachOf(solidsOf(raised), v(0, 0, 0)), Math.hypot(2, 6) + 1);
});

// 8192 is where the finest cells wrap round.
const places = fc.tuple(points(20), fc.constantFrom(0, 0, 8192, -1e9)).map(([at, x]) => ({ ...at, x: at.x + x }));
const radii = fc.constantFrom(0, 0.5, 7, 30, 5000);

test('the grid answers as a scan would, through moves and removals', (t) => {
  const changes = fc.array(fc.tuple(fc.nat(60), fc.option(places), radii), { size: 'large' });
  fc.assert(
    fc.property(changes, places, fc.oneof(radii, fc.constant(Infinity)), (made, point, radius) => {
      const [grid, all] = [new Grid(8), new Map()];
      const balls = Array.from({ length: 61 }, (_, id) => new Ball(id));
      for (const [id, centre, own] of made) {
        if (centre) grid.place(balls[id], centre, own);
        else grid.remove(balls[id]);
        all.set(id, centre && distanceBetween(centre, point) <= own + radius);
      }
      const expected = [...all].filter(([, touches]) => touches).map(([id]) => id);
      t.is(grid.touching(point, radius).sort().join(), expected.sort().join());
    }),
    SEEDED,
  );
});

test('so does the grid of points, between any two changes', (t) => {
  const change = fc.tuple(fc.nat(60), fc.option(places), places, fc.oneof(radii, fc.constant(Infinity)));
  let answers = 0;
  fc.assert(
    fc.property(fc.array(change, { size: 'large' }), (changes) => {
      const grid = new PointGrid(61, 8);
      const all = Array.from({ length: 61 }, () => null);
      for (const [id, place, centre, radius] of changes) {
        if (place) t.is(grid.place(id, place), !(all[id] && isSamePoint(all[id], place)));
        else grid.remove(id);
        all[id] = place;
        const found = Array.from(grid.found.subarray(0, grid.within(centre, radius)), (id) => [id, grid.distances[id]]);
        const scanned = all.map((point, id) => [id, point ? distanceBetween(point, centre) : NaN]);
        t.is(found.sort(([a], [b]) => a - b).join(' '), scanned.filter(([, distance]) => distance <= radius).join(' '));
        if (radius === 7) answers += found.length;
      }
    }),
    SEEDED,
  );
  t.true(answers > 10, `${answers}`);
});

test('a query looks only at its surroundings', (t) => {
  const [balls, dots] = [new Grid(8), new PointGrid(10_000, 8)];
  for (let i = 0; i < 10_000; i++) {
    const place = v(4 * (i % 100), 0, 4 * Math.floor(i / 100));
    balls.place(new Ball(i), place, 1);
    dots.place(i, place);
  }
  for (const count of [(point) => balls.touching(point, 4).length, (point) => dots.within(point, 4)]) {
    let looks = 0;
    t.is(count(Object.defineProperty(v(0, 0, 200), 'x', { get: () => (looks++, 200) })), 5);
    t.true(looks > 5 && looks < 40, `${looks}`);
  }
});

test('a shortlist gives the sketch that all the entries would', (t) => {
  for (const count of [0, 10, 96, 97, 98, 500]) {
    const keys = Array.from({ length: count }, (_, i) => `car${i}`);
    const table = new Map(keys.map((key, i) => [key, i] as const).filter(([, i]) => i % 3 > 0));
    const [short, whole] = [new Shortlist(keys).entries((key) => table.get(key)), [...table]].map((entries) => {
      const { lastRank, entries: chosen } = sketchOf('cars', entries, (value) => [value]);
      return [lastRank, chosen.map(String).sort()];
    });
    t.deepEqual(short, whole);
  }
});
