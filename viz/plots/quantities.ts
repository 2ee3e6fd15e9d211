import { columnOf, findRow, numberAt, View, type Column } from '../../core/recording/column.ts';
import type { Pager } from '../../core/recording/pager.ts';
import { Table } from '../../core/recording/table.ts';
import type { SignalView } from '../../experiments/run-view.ts';
import { shorten } from '../text.ts';

const MAX_LEVELS = 10;
const TURN = 2 * Math.PI;

/** One number of a signal's value, in the form in which it reads best. */
export interface Quantity<Numbers = Column> {
  /** The component's name, or empty for a scalar. */
  component: string;
  title: string;
  real: Numbers;
  estimated: Numbers;
  levels?: string[];
}

export function quantitiesOf(signal: SignalView, pager?: Pager): Quantity[] {
  if (signal.texts) return [textLevels(signal, signal.texts)];
  const quantities = signal.components.map((component, at): Quantity => ({
    component,
    title: shorten(component, 18) || 'Value',
    real: signal.real[at],
    estimated: signal.estimated[at],
  }));
  if (signal.type === 'boolean') return [{ ...quantities[0], levels: ['false', 'true'] }];
  if (signal.type === 'angle') return [unwrapped(quantities[0], pager)];
  if (signal.type === 'quaternion') return sameSign(quantities, pager);
  return quantities;
}

/** Passing ±π is no jump, so whole turns are added to keep the real angle continuous and the estimate beside it. */
function unwrapped({ component, real, estimated }: Quantity, pager: Pager | undefined): Quantity {
  const nearest = (angle: number, to: number): number => angle + TURN * Math.round((to - angle) / TURN);
  const turned = new Table(2, pager);
  const first = findRow(real, Number.isFinite);
  let latest = first < 0 ? 0 : numberAt(real, first);
  for (let row = 0; row < real.length; row++) {
    let angle = numberAt(real, row);
    if (Number.isFinite(angle)) latest = angle = nearest(angle, latest);
    turned.add([angle, nearest(numberAt(estimated, row), latest)]);
  }
  return { component, title: 'Angle (rad)', real: columnOf(turned, 0), estimated: columnOf(turned, 1) };
}

/** q and -q are one rotation, so signs are chosen to keep the real one continuous and the estimate beside it. */
function sameSign(parts: Quantity[], pager: Pager | undefined): Quantity[] {
  const valueAt = (side: 'real' | 'estimated', row: number): number[] => parts.map((part) => numberAt(part[side], row));
  const aligned = new Table(2 * parts.length, pager);
  let latest = valueAt('real', findRow(parts[0].real, Number.isFinite));
  const align = (value: number[]): number[] =>
    value.reduce((dot, number, at) => dot + number * latest[at], 0) < 0 ? value.map((number) => -number) : value;
  for (let row = 0; row < parts[0].real.length; row++) {
    const real = align(valueAt('real', row));
    if (Number.isFinite(real[0])) latest = real;
    aligned.add([...real, ...align(valueAt('estimated', row))]);
  }
  return parts.map((part, at) => ({
    ...part,
    real: columnOf(aligned, at),
    estimated: columnOf(aligned, parts.length + at),
  }));
}

/** Each distinct text is a level, in order of first appearance. Too many to name are only numbered. */
function textLevels({ kinds }: SignalView, texts: NonNullable<SignalView['texts']>): Quantity {
  const seen = new Map<string, number>();
  const levelOf = (text = ''): number => {
    const level = seen.get(text) ?? seen.size;
    seen.set(text, level);
    return level;
  };
  const real = new View(kinds.length, (row) => levelOf(texts.real.at(row)));
  const estimated = new View(kinds.length, (row) =>
    kinds.at(row) === 'none' ? NaN : levelOf(texts.estimated.at(row)),
  );
  // Going through them once gives every text its level, whatever the order of later reads.
  for (const levels of [real, estimated]) for (let row = 0; row < levels.length; row++) levels.at(row);
  if (seen.size === 0 || seen.size > MAX_LEVELS) return { component: '', title: 'Text, numbered', real, estimated };
  const levels = Array.from(seen.keys(), (text) => shorten(text, 12) || '(empty)');
  return { component: '', title: 'Value', real, estimated, levels };
}
