import { unknownName } from '../../../core/errors.ts';
import { isSpawned, sortedByName, splitSignal } from '../../../core/names.ts';
import { Table } from '../../../core/recording/table.ts';
import { VALUE } from '../../../core/signals/history.ts';
import { isSameType, type ValueType } from '../../../core/signals/value-type.ts';
import { sourcesOf } from '../../measure/reads.ts';
import { fits } from '../../plan/watching.ts';
import type { Evidence } from '../evidence/evidence.ts';
import { hasValue } from '../evidence/connections.ts';
import { Source } from '../evidence/source.ts';
import { blueprintOf } from '../../measure/truth.ts';

export type Direction = 'input' | 'output';

/** What a port held over time. */
export interface Timeline {
  /** Its first column is the time of each entry. */
  readonly entries: Table;
  /** When its object was gone. */
  readonly endUs: number;
  readonly type: ValueType<unknown> | undefined;
  valueOf(row: number): unknown;
}

/** That of an object which this run never made. */
const NEVER: Timeline = { entries: new Table(VALUE), endUs: 0, type: undefined, valueOf: () => undefined };

/** Finds recorded ports by the names that an invariant gives, and says what is wrong with a name. */
export class Ports {
  readonly #evidence: Evidence;
  readonly #timelines = { input: new Map<string, Timeline>(), output: new Map<string, Timeline>() };
  readonly #matches = new Map<string, readonly string[]>();

  constructor(evidence: Evidence) {
    this.#evidence = evidence;
  }

  timeline(direction: Direction, name: string, wanted: ValueType<unknown> | undefined): Timeline {
    const known = this.#timelines[direction];
    const timeline = known.get(name) ?? (direction === 'input' ? this.#input(name) : this.#output(name));
    known.set(name, timeline);
    if (wanted && timeline.type && !isSameType(timeline.type, wanted)) {
      throw new Error(`${name} is of type ${timeline.type.name}, not ${wanted.name}`);
    }
    return timeline;
  }

  matching(pattern: string): readonly string[] {
    const known = this.#matches.get(pattern);
    if (known) return known;
    const { recording } = this.#evidence;
    const recorded = new Set([...recording.all('samples').keys(), ...recording.all('reads').keys()]);
    const declared = [...this.#declared('input'), ...this.#declared('output')];
    if (declared.some((name) => fits(pattern, name) && !recorded.has(name))) throw notRecorded(pattern);
    const names = [...recorded].filter((name) => fits(pattern, name));
    const matches = Object.freeze(sortedByName(names, (name) => name));
    this.#matches.set(pattern, matches);
    return matches;
  }

  #output(name: string): Timeline {
    const source = Source.find(name, this.#evidence);
    if (!source) return this.#missing('output', name);
    if (source.knownFromUs > -Infinity) throw notRecorded(name);
    const { samples, type, life } = source;
    const value = new Float64Array(type.width);
    const valueOf = (row: number): unknown => type.decode(source.read(row, value), 0, samples.text(row));
    return { entries: samples, endUs: life.endUs, type, valueOf };
  }

  #input(name: string): Timeline {
    const { recording } = this.#evidence;
    const [reads, values] = [recording.all('reads').get(name), recording.all('values').get(name)];
    if (!reads) return this.#missing('input', name);
    const type = this.#inputType(name);
    const valueRows = new Table(1, recording.pager);
    for (let row = 0, count = 0; row < reads.length; row++) valueRows.add([hasValue(reads, row) ? count++ : -1]);
    const value = new Float64Array(values?.width ?? 0);
    const valueOf = (row: number): unknown => {
      const valueRow = valueRows.get(row, 0);
      return values && valueRow >= 0 ? type?.decode(values.read(valueRow, value), 0, values.text(valueRow)) : undefined;
    };
    return { entries: reads, endUs: this.#evidence.lifeOf(splitSignal(name)[0])?.endUs ?? 0, type, valueOf };
  }

  /** An input of any type takes that of its first source. */
  #inputType(name: string): ValueType<unknown> | undefined {
    const { plan, recording } = this.#evidence;
    const typeOf = (side: 'inputs' | 'outputs', signal: string): ValueType<unknown> | undefined => {
      const [object, port] = splitSignal(signal);
      return blueprintOf(object, plan.world, recording)?.[side].find((each) => each.name === port)?.type;
    };
    const sources = sourcesOf(recording, name);
    return typeOf('inputs', name) ?? sources.map((source) => typeOf('outputs', source)).find(Boolean);
  }

  #missing(direction: Direction, name: string): Timeline {
    const [object] = splitSignal(name);
    if (isSpawned(object) && !this.#evidence.lifeOf(object)) return NEVER;
    const declared = this.#declared(direction);
    if (isSpawned(object) || declared.includes(name)) throw notRecorded(name);
    const other = direction === 'input' ? 'output' : 'input';
    if (this.#declared(other).includes(name)) throw new Error(`${name} is an ${other}: ask for it with ${other}()`);
    throw new Error(unknownName(direction, name, declared));
  }

  #declared(direction: Direction): string[] {
    return this.#evidence.plan.world.objects.flatMap((object) =>
      object[`${direction}s`].map(({ name }) => `${object.spec.name}.${name}`),
    );
  }
}

const notRecorded = (name: string): Error => new Error(`${name} was not recorded; add it to the scenario's watch`);
