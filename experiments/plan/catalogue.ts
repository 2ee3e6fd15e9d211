import { InputError } from '../../core/errors.ts';
import { checkStatics } from '../../core/objects/class-statics.ts';
import { isModelClass, type ModelClass } from '../../core/objects/sim-object.ts';
import { DIS_ALGORITHMS } from '../../core/patterns/dead-reckoning.ts';
import { adaptive } from '../../core/signals/adaptive.ts';
import { hold, linear, Predictor, quadratic, type Estimator } from '../../core/signals/estimators.ts';
import * as builtIn from '../../models/index.ts';
import { PROVIS_TYPES } from '../../models/provis/type-names.ts';
import { TRAFFIC_TYPES } from '../../models/traffic/type-names.ts';
import { Invariant } from '../guarantees/invariants/invariant.ts';
import { isReservedName } from '../guarantees/names.ts';
import type { Path } from '../scenario/document.ts';
import type { ParsedScenario } from '../scenario/schema.ts';
import { BUILT_IN_PATTERNS, NamedPattern } from './patterns.ts';

/** What a scenario can name. A user's type or estimator may replace a built-in one, but not another user's. */
export class Catalogue {
  readonly classes = new Map<string, ModelClass>(Object.entries(builtIn));
  readonly estimators = new Map<string, Estimator>(
    Object.entries({ hold, linear, quadratic, adaptive, ...DIS_ALGORITHMS }),
  );
  readonly patterns = new Map(Object.entries(BUILT_IN_PATTERNS));
  readonly invariants = new Map<string, Invariant>();
  readonly #added = new Map<string, unknown>();

  /** Adds the types of shared worlds, which take time to load, unless the scenario plainly has no use for them. */
  async completeFor({ objects, models }: Pick<ParsedScenario, 'objects' | 'models'>): Promise<void> {
    const named = [...new Set(Object.values(objects).map(({ type }) => type))];
    // Model files have loaded them already, and may spawn one.
    if (models.length === 0 && named.every((type) => this.classes.has(type))) return;
    this.#addBuiltIn(await import('../../world/index.ts'));
    const uses = (types: readonly string[]): boolean =>
      named.some((type) => types.includes(type) && !this.classes.has(type));
    if (uses(PROVIS_TYPES)) this.#addBuiltIn(await import('../../models/provis/index.ts'));
    if (uses(TRAFFIC_TYPES)) this.#addBuiltIn(await import('../../models/traffic/index.ts'));
  }

  #addBuiltIn(exports: object): void {
    for (const [name, value] of Object.entries(exports)) {
      if (isModelClass(value) && !this.classes.has(name)) this.classes.set(name, value);
    }
  }

  /** Takes the classes, estimators, patterns and invariants from a module's exports, and returns how many there were. */
  add(exports: object, path: Path): number {
    let found = 0;
    for (const [key, value] of Object.entries(exports) as [string, unknown][]) {
      const isDefinition = value instanceof Predictor || value instanceof NamedPattern || value instanceof Invariant;
      if (!isModelClass(value) && !isDefinition) continue;
      const name = key === 'default' && isModelClass(value) ? value.name : key;
      if (name === 'default' || name === '') {
        if (Object.values(exports).filter((other) => other === value).length > 1) continue;
        throw new InputError('the default export has no name for a scenario to use; export it under one', { path });
      }
      if ((this.#added.get(name) ?? value) !== value)
        throw new InputError(`${name} is exported by an earlier file too`, { path });
      this.#added.set(name, value);
      if (isModelClass(value)) {
        checkStatics(name, value, { path });
        this.classes.set(name, value);
      } else if (value instanceof Predictor) this.estimators.set(name, value);
      else if (value instanceof NamedPattern) this.patterns.set(name, value);
      else if (isReservedName(name)) throw new InputError(`an invariant cannot be exported as "${name}"`, { path });
      else this.invariants.set(name, value);
      found++;
    }
    return found;
  }
}
