import test from 'ava';
import { pack } from './page-data.ts';

test('the pieces of a column join into the base64 of its numbers, whatever its length', (t) => {
  for (const length of [1, 3071, 3072, 3073, 10_000]) {
    const [timeSeconds, values] = [(row) => row / 50, Math.sin].map((at) =>
      Float64Array.from({ length }, (_, row) => at(row)),
    );
    const { columns } = pack({ plots: [{ kind: 'time', panels: [{ timeSeconds, lines: [{ values }] }] }] });
    t.deepEqual(
      columns.map((pieces) => [...pieces].join('')),
      [timeSeconds, values].map(({ buffer }) => Buffer.from(buffer).toString('base64')),
    );
  }
});
