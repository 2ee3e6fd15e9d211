import { readFrame, writeFrame } from '../core/control/codec.ts';
import type { Frame } from '../core/control/frame.ts';
import { ByteReader, ByteWriter } from '../core/control/wire-format.ts';

export function encodeFrame(frame: Frame): Uint8Array {
  const writer = new ByteWriter();
  writeFrame(frame, writer);
  return writer.bytes;
}

/** Throws a WireError unless the bytes are exactly one frame. */
export function decodeFrame(bytes: Uint8Array): Frame {
  const reader = new ByteReader(bytes);
  const frame = readFrame(reader);
  reader.end();
  return frame;
}
