import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { InputError } from '../../core/errors.ts';
import { scratch } from '../../test-support/command-line.ts';
import { Spool } from './spool.ts';

test('a spool gives back what it was given, from memory or from a file that leaves nothing behind', (t) => {
  const folder = scratch(t);
  const spool = new Spool(folder, 10);
  t.teardown(() => spool.close());
  const pieces = [4, 4, 4, 0, 1, 5000].map((length, i) => new Uint8Array(length).fill(i + 1));
  const addresses = pieces.map((piece) => spool.append(piece));
  pieces.forEach((piece, i) => {
    const bytes = new Uint8Array(piece.length);
    spool.read(addresses[i], bytes);
    t.deepEqual(bytes, piece);
  });
  t.deepEqual(readdirSync(folder), []);
});

test('it needs its folder only once its memory is full, and then says what is wrong', (t) => {
  const spool = new Spool(join(scratch(t), 'missing'), 10);
  spool.append(new Uint8Array(10));
  t.throws(() => spool.append(new Uint8Array(1)), { instanceOf: InputError, message: /missing: .*ENOENT.*TMPDIR/ });
});
