import { greatest, group } from 'd3-array';
import { InputError, unknownName } from '../../core/errors.ts';
import { signalsMatching } from '../measure/expectations.ts';
import { measuresOf, type MeasuredSignal } from '../measure/signal.ts';
import type { ScenarioDocument } from '../scenario/document.ts';

/** The signals whose measures a comparison pools. They are of one type, since errors in two units cannot be added. */
export class PooledSignals {
  readonly names: string[];
  /** The one that was most wrong, and so the one to draw. */
  readonly worst: string;
  readonly unit: string;
  readonly notes: string[];
  readonly #kinds: Set<string>;

  /** Of the signals of a trial run that fit `wanted`, takes those of the commonest type that have a source. */
  constructor(all: readonly MeasuredSignal[], wanted: string | undefined, document: ScenarioDocument) {
    if (all.length === 0) {
      const reason = 'nothing is measured: add a Probe, or name inputs under watch, as in --set "watch=*.target"';
      throw new InputError(reason, document.locate([]));
    }
    const isConnected = ({ series }: MeasuredSignal): boolean => series.sources.length > 0;
    const fitting = signalsMatching(wanted ?? '*', all);
    const matching = fitting.some(isConnected) ? fitting.filter(isConnected) : fitting;
    const pooled = greatest(group(matching, ({ series }) => series.type).values(), ({ length }) => length);
    if (!pooled) {
      const known = all.map(({ series }) => series.name);
      throw new InputError(unknownName('signal', wanted ?? '', known));
    }
    this.names = pooled.map(({ series }) => series.name);
    const { series: worst } = greatest(pooled, (signal) => measuresOf([signal]).rmse ?? -1) ?? pooled[0];
    this.worst = worst.name;
    this.unit = worst.errorUnit;
    this.#kinds = new Set(this.names.map(kindOf));
    const other =
      wanted === undefined && all.filter(isConnected).find(({ series }) => !this.has(series.name))?.series.name;
    this.notes = other
      ? [`only signals of type ${worst.type} are pooled; see --signal for others, such as ${other}`]
      : [];
  }

  has(name: string): boolean {
    return this.#kinds.has(kindOf(name));
  }
}

/** How many objects are made during a run may depend on the seed and the pattern, so their numbers are left out. */
const kindOf = (name: string): string => name.replace(/#\d+/g, '#');
