import { randomUUID } from 'node:crypto';
import { closeSync, openSync, readSync, unlinkSync, writeSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { InputError, messageOf } from '../../core/errors.ts';
import { Pager, type Store } from '../../core/recording/pager.ts';

/** Some minutes of a small world. */
const MEMORY_BYTES = 8_000_000;

type Move = (descriptor: number, bytes: Uint8Array, from: number, length: number, position: number) => number;

/** Holds the pages of a recording: the first in memory, so that a short run needs no disk, and the rest in a file. */
export class Spool implements Store {
  readonly #folder: string;
  readonly #memory: Uint8Array;
  #size = 0;
  #descriptor: number | undefined;

  constructor(folder = tmpdir(), memoryBytes = MEMORY_BYTES) {
    this.#folder = folder;
    this.#memory = Buffer.allocUnsafeSlow(memoryBytes);
  }

  append(bytes: Uint8Array): number {
    const address = this.#size;
    if (this.#isInMemory(address, bytes)) this.#memory.set(bytes, address);
    else this.#transfer(writeSync, address, bytes);
    this.#size += bytes.length;
    return address;
  }

  read(address: number, bytes: Uint8Array): void {
    if (this.#isInMemory(address, bytes)) bytes.set(this.#memory.subarray(address, address + bytes.length));
    else this.#transfer(readSync, address, bytes);
  }

  close(): void {
    if (this.#descriptor !== undefined) closeSync(this.#descriptor);
    this.#descriptor = undefined;
  }

  #isInMemory(address: number, { length }: Uint8Array): boolean {
    return address + length <= this.#memory.length;
  }

  #transfer(move: Move, address: number, bytes: Uint8Array): void {
    try {
      this.#descriptor ??= this.#open();
      for (let done = 0; done < bytes.length;) {
        const moved = move(this.#descriptor, bytes, done, bytes.length - done, address + done);
        if (moved === 0) throw new Error('its file is cut short');
        done += moved;
      }
    } catch (error) {
      const reason = `a long run keeps its recording in this folder, and cannot: ${messageOf(error)}`;
      throw new InputError(`${reason}; make room, or set TMPDIR to another`, { file: this.#folder });
    }
  }

  /** The file loses its name at once, so it is gone however the process ends. */
  #open(): number {
    const path = join(this.#folder, `mirrorlab-${randomUUID()}`);
    const descriptor = openSync(path, 'wx+', 0o600);
    unlinkSync(path);
    return descriptor;
  }
}

/** Lends `work` a pager, and frees its room afterwards. */
export async function withSpool<T>(work: (pager: Pager) => Promise<T>): Promise<T> {
  const spool = new Spool();
  try {
    return await work(new Pager(spool));
  } finally {
    spool.close();
  }
}
