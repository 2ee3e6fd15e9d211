import test from 'ava';
import fc from 'fast-check';
import { toBinaryText } from '../signals/binary.ts';
import { frameBytes } from './codec.ts';
import { decodeFrame, encodeFrame } from '../../test-support/frames.ts';
import { WireError } from './wire-format.ts';

const record = (shape) => fc.record(shape, { noNullPrototype: true });
const just = fc.constant;
const count = fc.oneof(fc.nat(300), fc.maxSafeNat(), fc.constantFrom(127, 128, 16_383, 16_384));
const number = fc.double({ noNaN: true, noDefaultInfinity: true });
const text = fc.string({ unit: 'binary', maxLength: 50 });
const json = fc.oneof(just(''), fc.json({ maxDepth: 1 }));
const address = { object: count, port: fc.nat(1023) };

const frames = fc.tuple(fc.nat(2 ** 31 - 1), count).chain(([dateUs, from]) => {
  const stamp = { timeUs: fc.integer({ min: -1, max: dateUs }), segment: count };
  const sample = fc.oneof(
    record({ ...stamp, numbers: fc.array(number, { minLength: 1 }), text: just(undefined) }),
    record({
      ...stamp,
      numbers: fc.array(number, { minLength: 1 }),
      text: just(undefined),
      derivatives: fc.array(number),
    }),
    record({
      ...stamp,
      numbers: fc.array(fc.integer(), { minLength: 1 }),
      text: just(undefined),
      isPacked: just(true),
    }),
    record({ ...stamp, numbers: just([]), text: json }),
    record({ ...stamp, numbers: just([]), text: fc.uint8Array().map(toBinaryText) }),
  );
  const envelope = { from: text, to: text, sequence: count, type: text, text: json };
  const letter = record({ ...envelope, sentUs: just(dateUs) });
  const relayed = record({ ...envelope, sentUs: fc.nat(dateUs), turn: count });
  const inputs = fc.dictionary(text, text, { noNullPrototype: true, maxKeys: 3 });
  const birth = { id: count, name: text, type: text, rateHz: number, bornUs: just(dateUs + 1), params: json, inputs };
  const notice = fc.oneof(
    record({ kind: just('event'), letter }),
    record({ kind: just('subscribe'), ...address, depth: count, isPinned: fc.boolean() }),
    record({ kind: just('hide'), ...address }),
    record({
      kind: just('focus'),
      object: count,
      point: fc.option(fc.tuple(number, number, number), { nil: undefined }),
    }),
    record({ kind: just('unsubscribe'), ...address }),
    record({ kind: just('birth'), birth: record({ ...birth, owner: just(from), universe: text }) }),
    record({ kind: just('relay'), letter: relayed }),
    record({ kind: just('keep'), letter: relayed, epoch: fc.integer({ min: -1 }) }),
    record({ kind: just('handover'), text: json }),
    record({ kind: just('moved'), object: count, epoch: count, isSubscriber: fc.boolean() }),
    record({ kind: just('death'), object: count }),
    record({ kind: just('peer') }),
  );
  return record({
    from: just(from),
    dateUs: just(dateUs),
    nextUs: fc.oneof(just(Infinity), fc.integer({ min: dateUs + 1, max: 2 ** 45 })),
    updates: fc.array(record({ ...address, epoch: count, sample }), { maxLength: 3 }),
    notices: fc.array(notice, { maxLength: 3 }),
  });
});

test('a frame comes back as it went, and its size is that of its bytes', (t) => {
  fc.assert(
    fc.property(frames, (frame) => {
      const bytes = encodeFrame(frame);
      t.is(bytes.length, frameBytes(frame));
      t.deepEqual(decodeFrame(Uint8Array.of(9, ...bytes).subarray(1)), frame);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test('a frame that is cut short or runs on is refused', (t) => {
  for (const bytes of fc.sample(frames, { seed: 1, numRuns: 20 }).map(encodeFrame)) {
    for (const end of bytes.keys()) t.throws(() => decodeFrame(bytes.subarray(0, end)), { instanceOf: WireError });
    t.throws(() => decodeFrame(Uint8Array.of(...bytes, 0)), { instanceOf: WireError });
  }
});

test('damaged or random bytes give a sound frame or a WireError, and nothing else', (t) => {
  const damaged = fc.tuple(frames, fc.array(fc.tuple(fc.nat(), fc.nat(255)), { minLength: 1, maxLength: 3 }));
  const inputs = fc.oneof(
    fc.uint8Array({ maxLength: 40 }),
    damaged.map(([frame, edits]) =>
      edits.reduce((bytes, [at, byte]) => bytes.with(at % bytes.length, byte), encodeFrame(frame)),
    ),
  );
  const outcomes = fc.sample(inputs, { seed: 1, numRuns: 1500 }).map((bytes) => {
    try {
      const frame = decodeFrame(bytes);
      t.deepEqual(decodeFrame(encodeFrame(frame)), frame);
      return 'frame';
    } catch (error) {
      return error.name;
    }
  });
  t.deepEqual([...new Set(outcomes)].sort(), ['WireError', 'frame']);
});
