import test from 'ava';
import fc from 'fast-check';
import { mergeJudgements } from '../experiments/guarantees/index.ts';
import { Whereabouts } from '../experiments/measure/whereabouts.ts';
import { judgeWorld, type JudgedWorld } from './worlds/judge.ts';
import { roamingScenarios } from './worlds/scenarios.ts';

const WORLDS = { seed: 7, numRuns: 100, unbiased: true };
const LEAST_WORLDS = 3;

const worlds: JudgedWorld[] = [];

test.before(async () => {
  for (const scenario of fc.sample(roamingScenarios, WORLDS)) worlds.push(await judgeWorld(scenario));
});

const anyMover =
  (happens) =>
  ({ experiment: { plan }, outcome }: JudgedWorld) => {
    const whereabouts = new Whereabouts(plan.world, outcome.recording);
    const mail = [...outcome.recording.all('handled').values()].flatMap((table) =>
      Array.from(table.texts(), ([text, row]) => {
        const [from, to, type] = JSON.parse(text.split('\n')[0]);
        return { from, to, type, timeUs: table.get(row, 0), sentUs: table.get(row, 1) };
      }),
    );
    return [...whereabouts.passages.keys()].some((object) =>
      happens({
        stays: whereabouts.staysOf(object),
        events: mail.filter(({ to }) => to === object),
        ...plan.world.settings,
      }),
    );
  };

const HAZARDS = {
  'two claims in one instant': anyMover(({ events }) =>
    events.some((a) =>
      events.some((b) => a.from !== b.from && a.timeUs === b.timeUs && a.type + b.type === ':migrate:migrate'),
    ),
  ),
  'a hand-over that takes over 100 ms': anyMover(({ stays }) =>
    stays.slice(1).some(({ fromUs }, i) => fromUs - stays[i].untilUs > 100_000),
  ),
  'a second move at once': anyMover(({ stays }) =>
    stays.slice(1).some(({ fromUs, untilUs }) => untilUs - fromUs < 20_000),
  ),
  'an order that has chased two moves': anyMover(({ stays, events }) =>
    events.some(({ sentUs, timeUs }) => stays.filter(({ fromUs }) => sentUs < fromUs && fromUs <= timeUs).length >= 2),
  ),
  'a site that leaves while it owns something': anyMover(({ stays, controllers, durationUs }) =>
    stays.slice(0, -1).some(({ owner }) => controllers[owner].leavesUs < durationUs),
  ),
  'a move under loss': (world) =>
    anyMover(() => true)(world) && world.outcome.sites.some(({ traffic }) => traffic.retransmitted > 0),
  'a move with duplicates': (world) => anyMover(() => true)(world) && world.experiment.scenario.network.duplicate > 0,
  'a move and a partition': (world) =>
    anyMover(() => true)(world) && world.experiment.scenario.faults.some(({ partition }) => partition),
};

test('objects that migrate all the time break no guarantee', (t) => {
  const { guarantees, violations } = mergeJudgements(...worlds);
  t.deepEqual(violations.slice(0, 3), []);
  t.is(guarantees.ownership.status, 'held');
});

test('they met every hazard', (t) => {
  t.deepEqual(
    Object.keys(HAZARDS).filter((name) => worlds.filter(HAZARDS[name]).length < LEAST_WORLDS),
    [],
  );
});
