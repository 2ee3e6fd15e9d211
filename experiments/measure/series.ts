import { fromPlainText } from '../../core/plain-data.ts';
import { columnOf, numberAt, View, type Column } from '../../core/recording/column.ts';
import { READ } from '../../core/recording/recording.ts';
import { Table } from '../../core/recording/table.ts';
import { distance } from '../../core/signals/geometry.ts';
import { READ_KINDS } from '../../core/signals/reader.ts';
import type { Field } from '../../core/signals/value-type.ts';
import type { SignalView } from '../run-view.ts';
import type { Reads, Side } from './reads.ts';

/** One field of a watched input, as columns for tables and plots. */
export function seriesOf(name: string, controller: string, reads: Reads, field: Field): SignalView {
  const { table } = reads;
  const columns = (side: Side): Column[] => field.components.map((_, i) => reads.column(side, field.at + i));
  const ageMsAt = (row: number): number =>
    reads.hasValue(row) ? (reads.timeUs(row) - table.get(row, READ.newestUs)) / 1e3 : NaN;

  return {
    name,
    sources: reads.sources,
    controller,
    type: field.typeName,
    components: [...field.components],
    errorUnit: field.geometry.unit,
    discrete: field.isDiscrete,
    timeSeconds: columnOf(table, READ.timeUs, 1e6),
    kinds: new View(table.length, (row) => READ_KINDS[table.get(row, READ.kind)]),
    ageMs: new View(table.length, ageMsAt),
    real: columns('real'),
    estimated: columns('estimated'),
    ...(field.components.length === 0 && { texts: textsOf(reads) }),
    error: errorsOf(reads, field),
    jumpsSeconds: jumpsOf(reads),
  };
}

/** Worked out once, since measures and plots go through them many times. */
function errorsOf(reads: Reads, { geometry, at }: Field): Column {
  const errors = new Table(1, reads.pager, reads.table.length);
  const [estimated, real] = [new Float64Array(reads.width), new Float64Array(reads.width)];
  for (let row = 0; row < reads.table.length; row++) {
    const isJudged = !Number.isNaN(reads.read('estimated', row, estimated)[0] - reads.read('real', row, real)[0]);
    errors.add([isJudged ? distance(geometry, estimated, at, real, at) : NaN]);
  }
  return columnOf(errors, 0);
}

function textsOf(reads: Reads): SignalView['texts'] {
  const readable = reads.texts.map((json) => (json.startsWith('"') ? (fromPlainText(json) as string) : json));
  const spell = (numbers: Column): Column<string> =>
    new View(numbers.length, (row) => readable[numberAt(numbers, row)] ?? '');
  return { real: spell(reads.column('real', 0)), estimated: spell(reads.column('estimated', 0)) };
}

/** The jumps of each source, while it was the one being read. */
function jumpsOf(reads: Reads): number[] {
  const { length } = reads.table;
  const jumpsSeconds: number[] = [];
  for (let first = 0, end = 1; first < length; first = end++) {
    const source = reads.sourceAt(first);
    while (end < length && reads.sourceAt(end) === source) end++;
    for (const jumpUs of reads.truthOf(source)?.jumpsUs ?? []) {
      if (jumpUs > reads.timeUs(first) && jumpUs <= reads.timeUs(end - 1)) jumpsSeconds.push(jumpUs / 1e6);
    }
  }
  return jumpsSeconds;
}
