import { MAX_OUTPUTS } from '../objects/body.ts';
import { MAX_COUNT } from '../patterns/quantiser.ts';
import { fromBinaryText, isBinaryText, toBinaryText } from '../signals/binary.ts';
import { MAX_WIDTH } from '../signals/geometry.ts';
import type { Frame, Notice, Update } from './frame.ts';
import { readJson, readNotice, writeNotice } from './notice-codec.ts';
import { ByteCounter, WireError, type ByteReader, type Sink } from './wire-format.ts';

/** Flags that share a count with the number of a sample's numbers. With no numbers, PACKED stands for bytes. */
const PACKED = 1;
const HAS_DERIVATIVES = 2;
const FLAGS = 4;
/** A velocity, an acceleration and a spin for each number. */
const MAX_DERIVATIVES = 3 * MAX_WIDTH;

/** The length of what `writeFrame` writes, without making it. */
export function frameBytes(frame: Frame): number {
  const counter = new ByteCounter();
  writeFrame(frame, counter);
  return counter.length;
}

export function updateBytes(update: Update, dateUs: number): number {
  const counter = new ByteCounter();
  writeUpdate(update, dateUs, counter);
  return counter.length;
}

export function noticeBytes(notice: Notice): number {
  const counter = new ByteCounter();
  writeNotice(notice, counter);
  return counter.length;
}

/** Throws a WireError unless a frame comes next. */
export function readFrame(reader: ByteReader): Frame {
  const from = reader.count();
  const dateUs = reader.count();
  const aheadUs = reader.count(Number.MAX_SAFE_INTEGER - dateUs);
  const updates = reader.list(() => readUpdate(reader, dateUs));
  const notices = reader.list(() => readNotice(reader, from, dateUs));
  return { from, dateUs, nextUs: aheadUs === 0 ? Infinity : dateUs + aheadUs, updates, notices };
}

export function writeFrame({ from, dateUs, nextUs, updates, notices }: Frame, sink: Sink): void {
  sink.count(from);
  sink.count(dateUs);
  sink.count(nextUs === Infinity ? 0 : nextUs - dateUs);
  sink.count(updates.length);
  for (const update of updates) writeUpdate(update, dateUs, sink);
  sink.count(notices.length);
  for (const notice of notices) writeNotice(notice, sink);
}

function writeUpdate({ object, port, epoch, sample }: Update, dateUs: number, sink: Sink): void {
  sink.count(object);
  sink.count(port);
  sink.count(epoch);
  sink.count(dateUs - sample.timeUs);
  sink.count(sample.segment);
  const { numbers, derivatives, isPacked = false, text = '' } = sample;
  const isBinary = text !== '' && isBinaryText(text);
  sink.count(numbers.length * FLAGS + (isPacked || isBinary ? PACKED : 0) + (derivatives ? HAS_DERIVATIVES : 0));
  writeNumbers(numbers, isPacked, sink);
  if (isBinary) sink.blob(fromBinaryText(text));
  else if (numbers.length === 0) sink.text(text);
  if (!derivatives) return;
  sink.count(derivatives.length);
  writeNumbers(derivatives, isPacked, sink);
}

/** Packed numbers are whole and usually small, with the sign in the lowest bit. */
function writeNumbers(numbers: readonly number[], isPacked: boolean, sink: Sink): void {
  if (isPacked) for (const number of numbers) sink.count(number < 0 ? -2 * number - 1 : 2 * number);
  else sink.doubles(numbers);
}

function readNumbers(reader: ByteReader, length: number, isPacked: boolean): number[] {
  return isPacked ? reader.list(() => signed(reader.count(2 * MAX_COUNT)), length) : reader.doubles(length);
}

const signed = (count: number): number => (count % 2 === 0 ? count / 2 : -(count + 1) / 2);

function readUpdate(reader: ByteReader, dateUs: number): Update {
  const object = reader.count();
  const port = reader.count(MAX_OUTPUTS - 1);
  const epoch = reader.count();
  const timeUs = dateUs - reader.count(dateUs + 1);
  const segment = reader.count();
  const shape = reader.count(MAX_WIDTH * FLAGS + FLAGS - 1);
  const isPacked = (shape & PACKED) !== 0 && shape >= FLAGS;
  const numbers = readNumbers(reader, Math.floor(shape / FLAGS), isPacked);
  const text = numbers.length > 0 ? undefined : shape & PACKED ? toBinaryText(reader.blob()) : readPlain(reader);
  const derivatives =
    shape & HAS_DERIVATIVES ? readNumbers(reader, reader.count(MAX_DERIVATIVES), isPacked) : undefined;
  const sample = { timeUs, segment, numbers, text };
  if (derivatives) Object.assign(sample, { derivatives });
  if (isPacked) Object.assign(sample, { isPacked });
  return { object, port, epoch, sample };
}

function readPlain(reader: ByteReader): string {
  const text = readJson(reader);
  if (isBinaryText(text)) throw new WireError('a text poses as bytes');
  return text;
}
