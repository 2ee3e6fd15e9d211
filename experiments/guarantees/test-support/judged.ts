// Runs with everything recorded, and ways to falsify their recordings.
import { World } from '../../../core/control/world.ts';
import type { ModelClass } from '../../../core/index.ts';
import { STREAMING, type Replication } from '../../../core/patterns/replication.ts';
import type { TableKind } from '../../../core/recording/recording.ts';
import type { Table } from '../../../core/recording/table.ts';
import { Probe } from '../../../models/index.ts';
import { tinyPager } from '../../../test-support/pagers.ts';
import { planOf, type ObjectSketch, type WorldSketch } from '../../../test-support/worlds.ts';
import { simulate } from '../../../transport/in-process/simulation.ts';
import type { Outcome } from '../../../transport/outcome.ts';
import type { Plan } from '../../../transport/plan.ts';
import type { Verdict, Violation } from '../../result.ts';
import { judgeGuarantees } from '../judge.ts';

export const recordingEverything = (plan: Plan): Plan => ({
  ...plan,
  watching: { ...plan.watching, isWatched: () => true },
});

type Sketch = WorldSketch & { replication?: Partial<Replication> };

/** `replication` changes the default for every object. */
export function planWith({ replication: changes, ...sketch }: Sketch): Plan {
  const plan = planOf(sketch);
  const { settings } = plan.world;
  const replication = { ...STREAMING, ...changes };
  const objects = settings.objects.map((spec) => ({ ...spec, pattern: { ...spec.pattern, replication } }));
  return changes ? { ...plan, world: new World({ ...settings, objects }) } : plan;
}

export class Recorded {
  plan: Plan;
  outcome: Outcome;

  constructor(sketch: Sketch) {
    this.plan = recordingEverything(planWith(sketch));
    // So that a fault is also found across the edges of pages and of bags of mail.
    this.outcome = simulate(this.plan, tinyPager().pager);
  }

  /** Holds the recording against the settings of another world. */
  claiming(sketch: Sketch): this {
    this.plan = recordingEverything(planWith(sketch));
    return this;
  }

  table(kind: TableKind, name: string): Table {
    const table = this.outcome.recording.all(kind).get(name);
    if (!table) throw new Error(`there is no table of ${kind} for ${name}`);
    return table;
  }

  /** Changes cells of one row, by column. */
  set(kind: TableKind, name: string, row: number, cells: Record<number, number>): this {
    const table = this.table(kind, name);
    const rows = table.drain();
    for (const [column, value] of Object.entries(cells)) rows.numbers[row * rows.width + Number(column)] = value;
    table.append(rows);
    return this;
  }

  retext(kind: TableKind, name: string, row: number, change: (text: string) => string): this {
    const table = this.table(kind, name);
    const rows = table.drain();
    table.append({ ...rows, texts: rows.texts.with(row, change(rows.texts[row])) });
    return this;
  }

  /** Rewrites a table as the given rows of itself. */
  keep(kind: TableKind, name: string, choose: (rows: number[]) => number[]): this {
    const table = this.table(kind, name);
    const rows = choose(Array.from({ length: table.length }, (_, row) => row));
    const { numbers, texts, width } = table.drain();
    for (const row of rows) table.add(numbers.subarray(row * width), texts.at(row));
    return this;
  }

  verdict(name: string): Verdict {
    return judgeGuarantees(this.plan, this.outcome).guarantees[name];
  }

  /** All of them, or those of one guarantee. */
  violations(name?: string): Violation[] {
    const { violations } = judgeGuarantees(this.plan, this.outcome);
    return violations.filter((violation) => (name ?? violation.name) === violation.name);
  }
}

/** `source` on controller a, read by the Probe `view` on b over a link of 90 ms: row k of each table is at 20k ms. */
export function pair(
  Model: ModelClass,
  rest: Partial<WorldSketch> = {},
  view: Partial<ObjectSketch> = {},
): WorldSketch {
  const objects = { source: { Model }, view: { Model: Probe, on: 'b', inputs: { value: 'source.value' }, ...view } };
  return { objects, network: { delayUs: 90_000 }, ...rest };
}
