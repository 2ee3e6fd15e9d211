import test from 'ava';
import fc from 'fast-check';
import { tinyPager } from '../../test-support/pagers.ts';
import { Pager } from './pager.ts';
import { Table } from './table.ts';

function counting(rows: number, pager: Pager): Table {
  const table = new Table(2, pager);
  for (let row = 0; row < rows; row++) table.add([row, -row]);
  return table;
}

test('a table reads the same whether or not its pages were put away', (t) => {
  const entry = fc.tuple(fc.nat(2), fc.double(), fc.string({ unit: fc.constantFrom('a', '\n', 'é', '\ud800', '"') }));
  const entries = fc.array(entry, { maxLength: 200, size: 'max' });
  const property = fc.property(entries, fc.integer({ min: 1, max: 400 }), fc.boolean(), (rows, pageBytes, hasTexts) => {
    const [paged, whole] = [new Table(2, tinyPager({ pageBytes, cacheBytes: 1 }).pager), new Table(2)];
    let time = 0;
    for (const [gap, number, text] of rows) {
      time += gap;
      for (const table of [paged, whole]) table.add([time, number], hasTexts ? text : undefined);
    }
    const backwards = Array.from({ length: rows.length + 1 }, (_, i) => rows.length - 1 - i);
    const answers = (table: Table) => [
      backwards.map((row) => [table.get(row, 1), table.text(row), ...table.read(row, new Float64Array(2))]),
      Array.from({ length: time + 3 }, (_, i) => table.rowsUpTo(0, i - 1)),
      table.drain(),
    ];
    t.deepEqual(answers(paged), answers(whole));
  });
  fc.assert(property, { seed: 1 });
});

test('a long table holds one page, and its pager only those last read', (t) => {
  const { pager, store } = tinyPager({ pageBytes: 1600, cacheBytes: 16_000 });
  const table = counting(100_000, pager);
  t.is(table.tail.byteLength, 1600);
  const readsFor = (pages: number): number => {
    const before = store.reads;
    for (let page = 0; page < pages; page++) t.is(table.get(100 * page, 0), 100 * page);
    return store.reads - before;
  };
  t.true(readsFor(5) >= 5);
  t.is(readsFor(5), 0);
  readsFor(20);
  t.true(readsFor(20) >= 20);
});

test('a pager remembers what its store threw, even if that was caught', (t) => {
  const fail = () => {
    throw new Error('no room');
  };
  const pager = new Pager({ append: fail, read: fail });
  t.notThrows(() => pager.throwIfFailed());
  t.throws(() => counting(2000, pager));
  t.throws(() => pager.throwIfFailed(), { message: 'no room' });
});
