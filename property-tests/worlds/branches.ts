import { columnOf } from '../../core/recording/column.ts';
import { MOVE, READ, STEP } from '../../core/recording/recording.ts';
import { READ_KINDS } from '../../core/signals/reader.ts';
import { BUILT_IN_PATTERNS } from '../../experiments/plan/patterns.ts';
import type { JudgedWorld } from './judge.ts';

const tables = ({ outcome }: JudgedWorld, kind) => [...outcome.recording.all(kind)].filter(([, { length }]) => length);
const has =
  (kind, name = /./) =>
  (world: JudgedWorld) =>
    tables(world, kind).some(([key]) => name.test(key));
const hasRow = (kind, column: number, fits: (value: number) => boolean) => (world: JudgedWorld) =>
  tables(world, kind).some(([, table]) => [...columnOf(table, column)].some(fits));
const settingsOf = ({ experiment }: JudgedWorld) => experiment.plan.world.settings;
const mirrorsUnder =
  (name: string) =>
  ({ experiment, outcome }: JudgedWorld) =>
    experiment.scenario.pattern.use === name && outcome.sites.some(({ peakMirrors }) => peakMirrors > 0);

/** What has to happen in some world, or a suite that passes would say nothing about it. */
export const BRANCHES: Record<string, (world: JudgedWorld) => boolean> = {
  'one controller': (world) => settingsOf(world).controllers.length === 1,
  'six controllers': (world) => settingsOf(world).controllers.length === 6,
  'a late join': (world) =>
    settingsOf(world).controllers.some(({ joinsUs }, i) => joinsUs > 0 && world.outcome.sites[i].peakMirrors > 0),
  'an early leave': (world) =>
    settingsOf(world).controllers.some(
      ({ leavesUs }, i) => leavesUs < settingsOf(world).durationUs && world.outcome.sites[i].objectSteps > 0,
    ),
  'a stall': hasRow('steps', STEP.stalledUs, (us) => us > 0),
  'a blocked run': ({ outcome }) => outcome.sites.some(({ halt }) => halt?.kind === 'blocked'),
  'a retry': ({ outcome }) => outcome.sites.some(({ traffic }) => traffic.retransmitted > 0),
  'a loss for good': ({ outcome }) => outcome.sites.some(({ traffic }) => traffic.lost > traffic.retransmitted),
  'a migration': has('moves'),
  'a second migration': hasRow('moves', MOVE.epoch, (epoch) => epoch > 1),
  'a migration of a spawned object': (world) =>
    tables(world, 'moves').some(([, table]) => table.rows().texts.some((name) => name.includes('#'))),
  'a hand-over by a controller that leaves': (world) =>
    settingsOf(world).controllers.some(
      ({ name, leavesUs }) => leavesUs < settingsOf(world).durationUs && has('moves', new RegExp(`^${name}$`))(world),
    ),
  'a spawn': has('made'),
  'a removal': has('removed'),
  'a new connection': has('rewired'),
  ...Object.fromEntries(Object.keys(BUILT_IN_PATTERNS).map((name) => [`a mirror under ${name}`, mirrorsUnder(name)])),
  'a read by a spawned object': has('values', /#\d+\.near$/),
  'a read by a part': has('values', /\.organ\.from$/),
  'a read by an input made during the run': has('values', /\.input#/),
  'an immediate read': has('values', /^chained/),
  ...Object.fromEntries(
    ['none', 'exact', 'extrapolated', 'held'].map((kind) => [
      `a read that is ${kind}`,
      hasRow('reads', READ.kind, (index) => READ_KINDS[index] === kind),
    ]),
  ),
};
