import TinyQueue from 'tinyqueue';

interface Head<T> {
  readonly place: number;
  readonly rest: Iterator<T>;
  item: T;
  key: number;
}

/** Merges lists that are each in order of `keyOf`, holding one item of each. Among equals, an earlier list goes first. */
export function* merged<T>(lists: readonly Iterable<T>[], keyOf: (item: T) => number): Generator<T> {
  const heads = new TinyQueue<Head<T>>([], (a, b) => a.key - b.key || a.place - b.place);
  lists.forEach((list, place) => {
    const rest = list[Symbol.iterator]();
    const first = rest.next();
    if (!first.done) heads.push({ place, rest, item: first.value, key: keyOf(first.value) });
  });
  for (let head = heads.pop(); head; head = heads.pop()) {
    yield head.item;
    const next = head.rest.next();
    if (next.done) continue;
    head.item = next.value;
    head.key = keyOf(next.value);
    heads.push(head);
  }
}
