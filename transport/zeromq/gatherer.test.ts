import test from 'ava';
import fc from 'fast-check';
import { InputError } from '../../core/errors.ts';
import { MS, planOf, source, viewer } from '../../test-support/worlds.ts';
import { ANY_LOOPBACK_PORT } from './address.ts';
import { gather } from './gatherer.ts';
import { withProtocol } from './manifest.ts';
import { call, listen } from './sockets.ts';
import { PATIENT, runOverSockets, startMember } from './test-support/one-process.ts';

const SETTINGS = { ...PATIENT, run: 'test' };
const Clock = source((time) => time);
const plan = planOf({
  seconds: 0.1,
  objects: { clock: { Model: Clock, on: 'b' }, view: { Model: viewer().Model, inputs: { value: 'clock.value' } } },
  classes: { Clock },
});

/** Once all of them listen. A refusal ends the run at once, and one that the gatherer had not yet called would wait on. */
async function listening(...members) {
  await Promise.all(members.map(({ address }) => address));
  return members;
}

const emptyFrame = { from: 1, dateUs: 0, nextUs: Infinity, updates: [], notices: [] };
const lastStep = { kind: 'step', dateUs: 0, nextUs: Infinity, hasFailed: false, wanted: [], isReliable: true };
const stepWith = (changes) => ({ ...lastStep, arrivalsUs: [0], frame: { ...emptyFrame, ...changes } });

/** Runs a with a b that keeps to the protocol until the start, and then sends what it is given. */
async function runWithRogue({ toPeer = [], toGatherer = [] }) {
  let peer;
  const rogue = await listen(ANY_LOOPBACK_PORT, PATIENT, (_, accept) => {
    const gatherer = accept();
    const answers = {
      meet: async ({ addresses }) => {
        peer = call(addresses[0], 0, PATIENT);
        await peer.ask({ kind: 'peer', run: 'test', from: 1 }, 'peer');
        peer.onMessage = () => undefined;
        gatherer.send({ kind: 'ready' });
      },
      'read-clock': () => gatherer.send({ kind: 'clock', readingUs: 0 }),
      start: () => {
        for (const message of toPeer) peer.send(message);
        for (const message of [...toGatherer, lastReport]) gatherer.send(message);
      },
      end: () => rogue.close(),
    };
    gatherer.onMessage = (message) => answers[message.kind]?.(message);
    gatherer.send({ kind: 'welcome', name: 'b', manifest: withProtocol({}) });
  });
  const member = startMember(plan, 0);
  const outcome = await gather(plan, {}, [member, rogue], SETTINGS);
  await member.ending;
  rogue.close();
  peer.close();
  return outcome;
}

const { sites } = await runOverSockets(plan);
const lastReport = { kind: 'report', summary: sites[1], isLast: true, chunk: [] };

test.serial('a message that is well formed but out of place ends the run in the name of its sender', async (t) => {
  const birth = { id: 3, name: 'clock#1', type: 'Alien', rateHz: 1, params: '{}', inputs: {} };
  const rows = (width: number) => ['steps', 'b', { width, numbers: new Float64Array(width), texts: [] }];
  const cases = [
    [{ toPeer: [stepWith({ from: 0 })] }, /of another controller or step/],
    [{ toPeer: [stepWith({ dateUs: 20 * MS })] }, /of another controller or step/],
    [{ toPeer: [{ ...lastStep, dateUs: 1, arrivalsUs: [] }] }, /out of order/],
    [{ toPeer: [{ ...lastStep, nextUs: 0, arrivalsUs: [] }] }, /out of order/],
    [{ toPeer: [stepWith({ notices: [{ kind: 'birth', birth }] })] }, /another world/],
    [{ toPeer: [{ kind: 'stop' }] }, /"stop" is out of place/],
    [{ toGatherer: [{ kind: 'fault', culprit: 9, reason: '' }] }, /"fault" is out of place/],
    [{ toGatherer: [{ ...lastReport, chunk: [rows(7), rows(3)] }] }, /not of this run/],
  ];
  for (const [messages, reason] of cases) {
    const { interruption } = await runWithRogue(messages);
    t.is(interruption.place, 'b');
    t.regex(interruption.message, reason);
  }
});

test.serial('a frame with senseless contents is ignored or ends the run, and never crashes or hangs it', async (t) => {
  const count = fc.oneof(fc.nat(3), fc.maxSafeNat());
  const name = fc.constantFrom('', 'view', 'clock', 'clock#1', 'view#1', 'Clock', '__proto__', 'clock.value');
  const json = fc.oneof(fc.constant('{}'), fc.json({ maxDepth: 1 }));
  const number = fc.double({ noNaN: true, noDefaultInfinity: true });
  const address = { object: count, port: fc.nat(2) };
  const kind = (which: string, shape = {}) => fc.record({ kind: fc.constant(which), ...shape });
  const sample = fc.record({ timeUs: fc.constantFrom(-1, 0), segment: count, numbers: fc.array(number), text: json });
  const birth = { id: count, name, type: fc.constant('Clock'), rateHz: number, params: json };
  const notice = fc.oneof(
    kind('event', { letter: fc.record({ from: name, to: name, sequence: count, type: name, text: json }) }),
    kind('subscribe', { ...address, depth: count, isPinned: fc.boolean() }),
    kind('unsubscribe', address),
    kind('birth', { birth: fc.record({ ...birth, inputs: fc.dictionary(name, name, { maxKeys: 1 }) }) }),
    kind('death', { object: count }),
    kind('peer'),
  );
  const contents = fc.record({
    updates: fc.array(fc.record({ ...address, epoch: count, sample }), { maxLength: 4 }),
    notices: fc.array(notice, { maxLength: 3 }),
  });

  const endings = new Set();
  for (const changes of fc.sample(contents, { seed: 1, numRuns: 100 })) {
    const { sites, interruption } = await runWithRogue({ toPeer: [stepWith(changes)] });
    endings.add(interruption ? 'refused' : sites[0].nextUs);
  }
  t.deepEqual([...endings].sort(), [Infinity, 'refused']);
});

test.serial('a difference is refused by name, and every controller is told', async (t) => {
  const ours = { 'version of mirrorlab': '1.0.0', 'model file car.ts': 'a'.repeat(64) };
  const cases = [
    [{ ...ours, 'protocol version': '0' }, 'its protocol version is 0, not 2'],
    [{ ...ours, 'version of mirrorlab': '1.1.0' }, 'its version of mirrorlab is 1.1.0, not 1.0.0'],
    [{ ...ours, 'model file car.ts': 'b'.repeat(64) }, 'its model file car.ts differs'],
    [{ 'version of mirrorlab': '1.0.0', extra: '' }, 'it lacks the model file car.ts; only it has the extra'],
  ];
  for (const [theirs, reason] of cases) {
    const message = `controller b was refused: ${reason}`;
    const members = await listening(startMember(plan, 0, {}, ours), startMember(plan, 1, {}, theirs));
    await t.throwsAsync(gather(plan, ours, members, SETTINGS), { instanceOf: InputError, message });
    for (const { ending } of members) t.deepEqual(await ending, { status: 'refused', message });
  }
});

test.serial("a controller at another's address is refused", async (t) => {
  const members = await listening(startMember(plan, 1), startMember(plan, 0));
  await t.throwsAsync(gather(plan, {}, members, SETTINGS), { message: /was refused: it is [ab] that listens at/ });
  for (const { ending } of members) t.like(await ending, { status: 'refused' });
});

test.serial('a controller gives nothing to the gatherer or the peers of another run', async (t) => {
  const members = [0, 1].map((index) => startMember(plan, index, { run: 'test' }));
  const address = await members[0].address;
  const greetings = [
    { kind: 'hello', run: 'other' },
    { kind: 'peer', run: 'other', from: 1 },
  ];
  const losses = greetings.map((greeting) => {
    const stranger = call(address, 0, { timeoutSeconds: 1 });
    stranger.send(greeting);
    return stranger.loss.opened;
  });
  for (const loss of losses) t.regex(await loss, /has not answered/);
  t.like(await gather(plan, {}, members, SETTINGS), { sites, interruption: undefined });
});

test.serial('a controller that no gatherer calls gives up', async (t) => {
  const { status, message } = await startMember(plan, 1, { timeoutSeconds: 1 }).ending;
  t.is(status, 'failed');
  t.regex(message, /^the gatherer did not start.* within 1 s$/);
});

test.serial('a report that cannot be kept ends the run for everyone', async (t) => {
  const members = [startMember(plan, 0), startMember(plan, 1)];
  const onReport = () => {
    throw new Error('the disk is full');
  };
  await t.throwsAsync(gather(plan, {}, members, { ...SETTINGS, onReport }), { message: 'the disk is full' });
  for (const { ending } of members) t.deepEqual(await ending, { status: 'failed', message: 'the disk is full' });
});
