import { origins } from '../../core/objects/sketch.ts';
import type { ModelClass } from '../../core/objects/sim-object.ts';
import { interactiveBy, limited } from '../../world/interaction/interactive.ts';
import type { InteractiveKey } from '../scenario/interactive-schema.ts';

/** The members of a family have one key, and so one class. */
const derived = new WeakMap<InteractiveKey, ModelClass>();

/** The class that an object's `interactive` key makes of its type. */
export function withInteraction(Model: ModelClass, key: InteractiveKey | undefined): ModelClass {
  if (!key) return Model;
  const Derived = derived.get(key) ?? key.reduce(layered, Model);
  const origin = origins.get(Model);
  if (origin) origins.set(Derived, origin);
  derived.set(key, Derived);
  return Derived;
}

function layered(Base: ModelClass, settings: InteractiveKey[number]): ModelClass {
  const Derived = interactiveBy(Base, settings);
  return settings.limited === undefined ? Derived : limited(Derived, settings.limited);
}
