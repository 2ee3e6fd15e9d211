/** Bytes that are not a frame. */
export class WireError extends Error {
  override readonly name = 'WireError';
}

/** Where a frame is written. Sizes and bytes come from one description, so they cannot disagree. */
export interface Sink {
  /** A whole number from 0 to 2^53 - 1, seven bits a byte. */
  count(value: number): void;
  /** All 64 bits of each, so that -0 stays -0. */
  doubles(values: readonly number[]): void;
  text(value: string): void;
  blob(value: Uint8Array): void;
}

const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });

function countBytes(value: number): number {
  let bytes = 1;
  for (let limit = 128; value >= limit; limit *= 128) bytes++;
  return bytes;
}

export class ByteCounter implements Sink {
  length = 0;

  count(value: number): void {
    this.length += value < 0x80 ? 1 : value < 0x4000 ? 2 : countBytes(value);
  }

  doubles({ length }: readonly number[]): void {
    this.length += 8 * length;
  }

  text(value: string): void {
    this.blob(encoder.encode(value));
  }

  blob({ length }: Uint8Array): void {
    this.count(length);
    this.length += length;
  }
}

/** The most bytes that a count takes. */
const LONGEST_COUNT = 8;

export class ByteWriter implements Sink {
  #room = new Uint8Array(256);
  #view = new DataView(this.#room.buffer);
  #at = 0;

  /** What has been written. They are the writer's own, so copy them before a `clear`. */
  get bytes(): Uint8Array {
    return this.#room.subarray(0, this.#at);
  }

  clear(): void {
    this.#at = 0;
  }

  count(value: number): void {
    this.#reserve(LONGEST_COUNT);
    let rest = value;
    for (; rest >= 128; rest = Math.floor(rest / 128)) this.#room[this.#at++] = 128 | (rest & 127);
    this.#room[this.#at++] = rest;
  }

  doubles(values: readonly number[]): void {
    this.#reserve(8 * values.length);
    for (let i = 0; i < values.length; i++) this.#view.setFloat64(this.#at + 8 * i, values[i], true);
    this.#at += 8 * values.length;
  }

  text(value: string): void {
    this.blob(encoder.encode(value));
  }

  blob(value: Uint8Array): void {
    this.count(value.length);
    this.#reserve(value.length);
    this.#room.set(value, this.#at);
    this.#at += value.length;
  }

  #reserve(length: number): void {
    if (this.#at + length <= this.#room.length) return;
    const { bytes } = this;
    this.#room = new Uint8Array(2 * (this.#at + length));
    this.#room.set(bytes);
    this.#view = new DataView(this.#room.buffer);
  }
}

/** Reads what a ByteWriter wrote, and throws a WireError on anything else. */
export class ByteReader {
  readonly #bytes: Uint8Array;
  readonly #view: DataView;
  #at = 0;

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
    this.#view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  count(most = Number.MAX_SAFE_INTEGER): number {
    let value = 0;
    for (let scale = 1; scale <= Number.MAX_SAFE_INTEGER; scale *= 128) {
      const byte = this.#bytes[this.#take(1)];
      value += (byte & 127) * scale;
      if (value > most) break;
      if (byte < 128) return value;
    }
    throw new WireError('a number is out of range');
  }

  double(): number {
    return this.doubles(1)[0];
  }

  doubles(length: number): number[] {
    const start = this.#take(8 * length);
    const values = new Array<number>(length);
    for (let i = 0; i < length; i++) {
      values[i] = this.#view.getFloat64(start + 8 * i, true);
      if (!Number.isFinite(values[i])) throw new WireError('a value is not finite');
    }
    return values;
  }

  blob(): Uint8Array {
    const length = this.count();
    const start = this.#take(length);
    return this.#bytes.subarray(start, start + length);
  }

  text(): string {
    const encoded = this.blob();
    try {
      return decoder.decode(encoded);
    } catch {
      throw new WireError('a text is not UTF-8');
    }
  }

  /** Items are read one at a time, so a false length runs out of bytes before it can take any memory. */
  list<T>(item: () => T, length = this.count()): T[] {
    const items: T[] = [];
    while (items.length < length) items.push(item());
    return items;
  }

  end(): void {
    if (this.#at < this.#bytes.length) throw new WireError('there are bytes after its end');
  }

  #take(length: number): number {
    if (length > this.#bytes.length - this.#at) throw new WireError('it is cut short');
    this.#at += length;
    return this.#at - length;
  }
}
