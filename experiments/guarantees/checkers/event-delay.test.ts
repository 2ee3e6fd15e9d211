import test from 'ava';
import { EVENT } from '../../../core/recording/recording.ts';
import { actor, MS } from '../../../test-support/worlds.ts';
import { Recorded } from '../test-support/judged.ts';

const Caller = actor((self, { timeUs }) => self.send('ear', 'ping', timeUs));
const Idle = actor(() => undefined);
const calls = (rest = {}, Ear = Idle) => ({
  objects: { mouth: { Model: Caller, rateHz: 10 }, ear: { Model: Ear, on: 'b' } },
  network: { delayUs: 90 * MS },
  ...rest,
});
const messageOf = (run: Recorded) => run.violations('event-delay')[0].message;

test('each event handled is a case, and one still on its way at the end is not', (t) => {
  t.deepEqual(new Recorded(calls()).verdict('event-delay'), { status: 'held', cases: 9, margin: 20, unit: 'ms' });
});

test('lockstep takes it to its bound', (t) => {
  t.like(new Recorded(calls({ sync: 'lockstep' })).verdict('event-delay'), { status: 'held', cases: 9, margin: 0 });
});

test("the scenario's events count, and a removed object owes nothing", (t) => {
  const script = [{ from: '', to: 'ear', sentUs: 5 * MS, sequence: 0, type: 'go', text: '1' }];
  const Leaver = actor((self, { time }) => time === 0.3 && self.remove());
  t.like(new Recorded(calls({ script }, Leaver)).verdict('event-delay'), { status: 'held', cases: 4 });
});

test('under peers: mirrors it applies once a first event has got through', (t) => {
  const run = new Recorded(calls({ peers: 'mirrors', network: { delayUs: 390 * MS } }));
  t.like(run.verdict('event-delay'), { status: 'held', cases: 5, margin: 0 });
});

test('with no gate it does not apply', (t) => {
  t.like(new Recorded(calls({ sync: 'free' })).verdict('event-delay'), { status: 'not-applicable', cases: 0 });
});

for (const sync of ['bounded', 'free']) {
  const handling = (choose) => new Recorded(calls({ sync })).keep('handled', 'b', choose);

  test(`${sync}: an event handled twice breaks it`, (t) => {
    t.is(
      messageOf(handling((rows) => [0, ...rows])),
      'at 0.1 s, ear handled the event "ping" that mouth sent at 0 s a second time',
    );
  });

  test(`${sync}: so does one that is never handled`, (t) => {
    t.regex(
      messageOf(handling((rows) => rows.slice(1))),
      /^ear never handled .* sent at 0 s, which was due by 0.12? s/,
    );
  });

  test(`${sync}: and one that is overtaken`, (t) => {
    const run = handling(([first, second, ...rest]) => [second, first, ...rest]);
    t.regex(messageOf(run), /sent at 0 s out of order, after .* sent at 0.1 s/);
  });
}

test('and one that is late, or handled at the instant of its sending', (t) => {
  const handledAt = (timeUs: number) => new Recorded(calls()).set('handled', 'b', 2, { [EVENT.timeUs]: timeUs });
  t.like(handledAt(340 * MS).verdict('event-delay'), { status: 'broken', cases: 9, margin: -20 });
  t.regex(messageOf(handledAt(200 * MS)), /was not due before 0.200001 s/);
});

test('and, in lockstep, one that is handled as soon as it arrives', (t) => {
  t.regex(messageOf(new Recorded(calls()).claiming(calls({ sync: 'lockstep' }))), /^at 0.1 s.*not due before/);
});

test('and one whose message changed on the way', (t) => {
  const run = new Recorded(calls());
  run.retext('handled', 'b', 1, (text) => `${text}0`);
  t.regex(messageOf(run), /no such event was sent/);
});
