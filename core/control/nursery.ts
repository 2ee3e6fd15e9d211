import type { Blueprint } from '../objects/blueprint.ts';
import { Body } from '../objects/body.ts';
import { byRateGroup } from './schedule.ts';

/**
 * Instances for the controllers of one thread, all made before any is connected. The collector then leaves them side by
 * side in the order in which they step, and the processor can fetch them ahead. Once connected, it would scatter them.
 */
export class Nursery {
  readonly #bodies = new Map<Blueprint, Body>();

  constructor(blueprints: readonly Blueprint[] = []) {
    for (const blueprint of blueprints.toSorted((a, b) => a.spec.owner - b.spec.owner || byRateGroup(a, b))) {
      try {
        this.#bodies.set(blueprint, this.take(blueprint));
      } catch {
        // It fails again in `take`, where its controller can say so.
      }
    }
  }

  /** One that has not been made here is made now. */
  take(blueprint: Blueprint): Body {
    const body = this.#bodies.get(blueprint) ?? new Body(blueprint.spec, blueprint.params);
    this.#bodies.delete(blueprint);
    return body;
  }
}
