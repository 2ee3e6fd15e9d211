import test from 'ava';
import fc from 'fast-check';
import { decodeFrame, encodeFrame } from '../../test-support/frames.ts';
import { WireError } from '../../core/control/wire-format.ts';
import { Recording } from '../../core/recording/recording.ts';
import { Probe } from '../../models/index.ts';
import { planOf, source } from '../../test-support/worlds.ts';
import { ModelledHost } from '../modelled-host.ts';
import { decodeMessage, encodeMessage } from './encoding.ts';

const objects = { it: { Model: source(() => -0) }, view: { Model: Probe, on: 'b', inputs: { value: 'it.value' } } };
const host = new ModelledHost(planOf({ objects, seconds: 0.01 }), 0, new Recording());
const frame = decodeFrame(encodeFrame(host.advance()[0].frame));
const summary = host.site.summary();
const step = { kind: 'step', dateUs: 0, nextUs: Infinity, hasFailed: false, wanted: ['a.b'], isReliable: true };
const chunk = [
  ['samples', 'a.b', { width: 2, numbers: Float64Array.of(-0, -Infinity, 1e-320, 0.1), texts: [] }],
  ['births', 'a#1', { width: 0, numbers: Float64Array.of(), texts: ['line\nbreak'] }],
  ['reads', 'c.d', { width: 6, numbers: Float64Array.of(), texts: [] }],
];
const messages = [
  { ...step, arrivalsUs: [7, 9], frame },
  { ...step, arrivalsUs: [], frame: undefined },
  { kind: 'report', summary, isLast: true, chunk },
  { kind: 'report', summary: { ...summary, halt: { kind: 'blocked', awaited: [1] } }, isLast: true, chunk: [] },
  { kind: 'welcome', name: 'é', manifest: { seed: '1' } },
  { kind: 'pulse' },
];

test('a message comes back as it went, to the last bit', (t) => {
  for (const message of messages) t.deepEqual(decodeMessage(encodeMessage(message)), message);
});

test('a message that is cut short or runs on is refused', (t) => {
  for (const bytes of messages.map(encodeMessage)) {
    for (const end of bytes.keys()) t.throws(() => decodeMessage(bytes.subarray(0, end)), { instanceOf: WireError });
    t.throws(() => decodeMessage(Buffer.concat([bytes, Buffer.of(0)])), { instanceOf: WireError });
  }
});

test('a report cannot claim memory for rows that it does not bring', (t) => {
  for (const width of [0, 1e9]) {
    const tables = [{ kind: 'steps', name: 'a', width, length: 1e9, texts: [] }];
    const bytes = Buffer.from(`${JSON.stringify({ kind: 'report', summary, isLast: false, tables })}\n`);
    t.throws(() => decodeMessage(bytes), { instanceOf: WireError });
  }
});

test('random, damaged or ill-typed bytes give a sound message or a WireError, and nothing else', (t) => {
  const encoded = fc.constantFrom(...messages).map(encodeMessage);
  const edits = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { minLength: 1, maxLength: 3 });
  const damaged = fc.tuple(encoded, edits).map(([bytes, changes]) => {
    for (const [at, byte] of changes) bytes[at % bytes.length] = byte;
    return bytes;
  });
  const headed = fc.constantFrom(...messages.filter(({ kind }) => kind !== 'step')).map(encodeMessage);
  const illTyped = fc.tuple(headed, fc.nat(), fc.jsonValue()).map(([bytes, at, value]) => {
    const end = bytes.indexOf('\n');
    const head = JSON.parse(bytes.subarray(0, end));
    const keys = Object.keys(head);
    return Buffer.concat([
      Buffer.from(JSON.stringify({ ...head, [keys[at % keys.length]]: value })),
      bytes.subarray(end),
    ]);
  });

  const counts = { sound: 0, refused: 0 };
  for (const bytes of fc.sample(fc.oneof(fc.uint8Array(), damaged, illTyped), { seed: 1, numRuns: 10_000 })) {
    try {
      encodeMessage(decodeMessage(Buffer.from(bytes)));
      counts.sound++;
    } catch (error) {
      if (!(error instanceof WireError)) throw error;
      counts.refused++;
    }
  }
  t.true(counts.sound > 100 && counts.refused > 100);
});
