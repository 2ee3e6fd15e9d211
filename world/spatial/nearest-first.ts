interface Found {
  readonly name: string;
  readonly distance: number;
}

/** Most answers are shorter than this, and are sorted by insertion, which allocates nothing. */
const SHORT = 24;

const byDistance = (a: Found, b: Found): number =>
  a.distance - b.distance || (a.name < b.name ? -1 : Number(a.name > b.name));

/** Sorts in place. Ties go by name, so that they do not depend on where things were before. Namesakes keep their order. */
export function nearestFirst<T extends Found>(found: T[]): T[] {
  if (found.length > SHORT) return found.sort(byDistance);
  for (let sorted = 1; sorted < found.length; sorted++) {
    const item = found[sorted];
    let at = sorted;
    for (; at > 0 && byDistance(item, found[at - 1]) < 0; at--) found[at] = found[at - 1];
    found[at] = item;
  }
  return found;
}
