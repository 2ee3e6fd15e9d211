import Papa from 'papaparse';
import { numberAt } from '../../core/recording/column.ts';
import type { SignalView } from '../run-view.ts';

const ROWS_A_PIECE = 512;

/** A spreadsheet must not take a user's text for a formula. */
const textCell = (text: string): string => Papa.unparse([[text]], { escapeFormulae: true });
const numberCell = (number: number): string => (Number.isNaN(number) ? '' : String(number));

/** A row a read, at full precision, in pieces so that no string has to hold it all. */
export function* signalCsv(series: SignalView): Iterable<string> {
  const { timeSeconds, kinds, ageMs, error, texts, components } = series;
  const sides = ['real', 'estimated'] as const;
  const titles = sides.flatMap((side) =>
    texts ? side : components.map((part) => textCell(part ? `${side}_${part}` : side)),
  );
  const numbers = [...series.real, ...series.estimated, error];
  let piece = `${['time_s', 'kind', 'age_ms', ...titles, 'error'].join()}\n`;
  for (let row = 0; row < kinds.length; row++) {
    piece += `${numberAt(timeSeconds, row)},${kinds.at(row) ?? ''},${numberCell(numberAt(ageMs, row))}`;
    if (texts) for (const side of sides) piece += `,${textCell(texts[side].at(row) ?? '')}`;
    for (const column of numbers) piece += `,${numberCell(numberAt(column, row))}`;
    piece += '\n';
    if (row % ROWS_A_PIECE === ROWS_A_PIECE - 1) {
      yield piece;
      piece = '';
    }
  }
  yield piece;
}

/** File systems limit a name in bytes. */
const shortened = (name: string): string => name.slice(0, new TextEncoder().encodeInto(name, new Uint8Array(200)).read);

/** File names for signals, distinct even on a file system that ignores letter case. */
export function signalFiles(names: readonly string[]): string[] {
  const uses = new Map<string, number>();
  return names.map((name) => {
    const stem = shortened(name.replace(/[^\p{L}\p{M}\p{N}_.#$-]/gu, '_'));
    const count = (uses.get(stem.toLowerCase()) ?? 0) + 1;
    uses.set(stem.toLowerCase(), count);
    return `signals/${stem}${count > 1 ? `~${count}` : ''}.csv`;
  });
}
