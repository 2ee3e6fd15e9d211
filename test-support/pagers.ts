import { Pager, type PagerSizes } from '../core/recording/pager.ts';

/** A pager that puts a page away every few rows, with a store that counts its reads. */
export function tinyPager(sizes: PagerSizes = {}) {
  const pieces: Uint8Array[] = [];
  const store = {
    reads: 0,
    append: (bytes: Uint8Array) => pieces.push(bytes.slice()) - 1,
    read(address: number, bytes: Uint8Array) {
      store.reads++;
      bytes.set(pieces[address]);
    },
  };
  return { pager: new Pager(store, { pageBytes: 256, cacheBytes: 2000, batchRows: 3, ...sizes }), store };
}
