import { compareNames } from '../../core/names.ts';
import { CHECKPOINT, type Recording } from '../../core/recording/recording.ts';
import type { Table } from '../../core/recording/table.ts';

/** Where two runs of one scenario first differ. */
export interface Divergence {
  readonly object: string;
  /** The first of its steps that is known to differ. */
  readonly timeUs: number;
  /** Its last step that is known to agree. In a small run, every step is checked, so that is the one before. */
  readonly agreedUs: number | undefined;
}

/** Compares checkpoints, as far as both runs have them. Both must place their objects alike. */
export function firstDivergence(first: Recording, second: Recording): Divergence | undefined {
  const found = [...first.all('checkpoints')].flatMap(([controller, table]) => {
    const other = second.all('checkpoints').get(controller);
    return other && !agree(table, other) ? differences(table, other) : [];
  });
  return found.sort((a, b) => a.timeUs - b.timeUs || compareNames(a.object, b.object)).at(0);
}

/** Nearly all do, and this is far cheaper than following each object. */
function agree(a: Table, b: Table): boolean {
  for (let row = 0; row < Math.min(a.length, b.length); row++) {
    for (let column = 0; column < a.width; column++) if (a.get(row, column) !== b.get(row, column)) return false;
    if (a.text(row) !== b.text(row)) return false;
  }
  return true;
}

/** The first difference of each object, up to where the tables no longer list the same steps. */
function differences(a: Table, b: Table): Divergence[] {
  const agreed = new Map<string, number>();
  const found = new Map<string, Divergence>();
  for (let row = 0; row < Math.min(a.length, b.length); row++) {
    const [aUs, bUs] = [a.get(row, CHECKPOINT.timeUs), b.get(row, CHECKPOINT.timeUs)];
    const isSameStep = aUs === bUs && a.text(row) === b.text(row);
    const object = (aUs <= bUs ? a : b).text(row) ?? '';
    if (isSameStep && a.get(row, CHECKPOINT.hash) === b.get(row, CHECKPOINT.hash)) agreed.set(object, aUs);
    else if (!found.has(object))
      found.set(object, { object, timeUs: Math.min(aUs, bUs), agreedUs: agreed.get(object) });
    if (!isSameStep) break;
  }
  return [...found.values()];
}

export function describeDivergence({ object, timeUs, agreedUs }: Divergence): string {
  const before = agreedUs === undefined ? '' : `; it still agreed at ${agreedUs / 1e6} s`;
  return `${object} is the first to differ, at ${timeUs / 1e6} s${before}`;
}
