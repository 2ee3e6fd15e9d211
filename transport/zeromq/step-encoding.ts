// The message of a step is bytes throughout. There is one for every step and peer, and others wait for it.
import { readFrame, writeFrame } from '../../core/control/codec.ts';
import { ByteReader, ByteWriter, WireError } from '../../core/control/wire-format.ts';
import type { StepMessage } from './messages.ts';

/** Its first byte, with which no JSON starts. */
export const STEP_MARK = 0;

const HAS_FAILED = 1;
const IS_RELIABLE = 2;
/** A frame arrives twice if it is duplicated. */
const MOST_ARRIVALS = 2;

const writer = new ByteWriter();

export function encodeStep({ dateUs, nextUs, hasFailed, isReliable, wanted, arrivalsUs, frame }: StepMessage): Buffer {
  writer.clear();
  writer.count(STEP_MARK);
  writer.count((hasFailed ? HAS_FAILED : 0) | (isReliable ? IS_RELIABLE : 0));
  writer.count(dateUs);
  writer.count(nextUs === Infinity ? 0 : nextUs + 1);
  writer.count(wanted.length);
  for (const signal of wanted) writer.text(signal);
  writer.count(arrivalsUs.length);
  writer.doubles(arrivalsUs);
  if (frame) writeFrame(frame, writer);
  return Buffer.from(writer.bytes);
}

/** Throws a WireError unless the bytes are exactly one such message. */
export function decodeStep(bytes: Uint8Array): StepMessage {
  const reader = new ByteReader(bytes);
  reader.count(STEP_MARK);
  const flags = reader.count(HAS_FAILED | IS_RELIABLE);
  const dateUs = reader.count();
  const next = reader.count();
  const wanted = reader.list(() => reader.text());
  const arrivalsUs = reader.doubles(reader.count(MOST_ARRIVALS));
  if (arrivalsUs.some((arrivalUs) => arrivalUs < 0)) throw new WireError('its frame arrives before the start');
  const frame = arrivalsUs.length > 0 ? readFrame(reader) : undefined;
  reader.end();
  return {
    kind: 'step',
    dateUs,
    nextUs: next === 0 ? Infinity : next - 1,
    hasFailed: (flags & HAS_FAILED) !== 0,
    isReliable: (flags & IS_RELIABLE) !== 0,
    wanted,
    arrivalsUs,
    frame,
  };
}
