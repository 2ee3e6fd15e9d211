import { WireError } from '../../core/control/wire-format.ts';
import type { Chunk, TableKind } from '../../core/recording/recording.ts';
import { headSchema, type HeadOf, type Message } from './messages.ts';
import { decodeStep, encodeStep, STEP_MARK } from './step-encoding.ts';

/** ZeroMQ drops the connection of whoever announces more, before it sets any memory aside. */
export const MAX_MESSAGE_BYTES = 256 * 1024 * 1024;

const NEWLINE = 10;

/** A step has a form of its own. Any other is a line of JSON, followed in a report by the rows, which JSON would spoil. */
export function encodeMessage(message: Message): Buffer {
  if (message.kind === 'step') return encodeStep(message);
  if (message.kind === 'report') {
    const { chunk, ...head } = message;
    const tables = chunk.map(([kind, name, { width, numbers, texts }]) => {
      return { kind, name, width, length: width === 0 ? texts.length : numbers.length / width, texts };
    });
    const rows = chunk.map(([, , { numbers }]) => bytesOf(numbers));
    return join({ ...head, tables }, rows);
  }
  return join(message, []);
}

/** Throws a WireError unless the bytes are exactly one message. */
export function decodeMessage(bytes: Buffer): Message {
  if (bytes[0] === STEP_MARK) return decodeStep(bytes);
  const headLength = bytes.indexOf(NEWLINE);
  const head = headSchema.safeParse(parseJson(bytes.toString('utf8', 0, headLength))).data;
  if (!head) throw new WireError('it is not a message of this protocol');
  const tail = bytes.subarray(headLength + 1);
  if (head.kind === 'report') {
    const { tables, ...rest } = head;
    return { ...rest, chunk: readChunk(tables, tail) };
  }
  if (tail.length > 0) throw new WireError('there are bytes after its end');
  return head;
}

const join = (head: object, tail: readonly Uint8Array[]): Buffer =>
  Buffer.concat([Buffer.from(`${JSON.stringify(head)}\n`), ...tail]);

const bytesOf = ({ buffer, byteOffset, byteLength }: Float64Array): Uint8Array =>
  new Uint8Array(buffer, byteOffset, byteLength);

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function readChunk(tables: HeadOf<'report'>['tables'], bytes: Buffer): Chunk {
  const total = tables.reduce((sum, { width, length }) => sum + width * length, 0);
  const isWhole = tables.every(({ width, length, texts }) => texts.length === length || (width > 0 && !texts.length));
  if (!isWhole || total * Float64Array.BYTES_PER_ELEMENT !== bytes.length) {
    throw new WireError('its rows are not those that it announces');
  }
  const all = new Float64Array(total);
  bytesOf(all).set(bytes);
  let at = 0;
  return tables.map(({ kind, name, width, length, texts }) => [
    kind as TableKind,
    name,
    { width, numbers: all.subarray(at, (at += width * length)), texts },
  ]);
}
