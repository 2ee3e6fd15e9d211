import { show } from '../../core/plain-data.ts';
import { planOf } from '../net/compile.ts';
import { running } from '../net/members.ts';
import type { ArcPlan, AttributePlan, PlacePlan } from '../net/plan.ts';
import type { FiringContext, Variables } from '../net/transition.ts';
import { seal } from '../net/values.ts';
import { Instance } from './instance.ts';
import { blame, draftOf, DraftScope } from './scope.ts';
import { sealToken, type Binding, type Part } from './search.ts';

interface Product {
  readonly part: Part;
  readonly place: PlacePlan;
  readonly value: unknown;
  /** More than one only for tokens with no value. */
  readonly count: number;
}

/** What a firing will do. All of a user's code runs to work it out, so that applying it cannot fail half way. */
export interface Outcome {
  readonly products: Product[];
  readonly changes: { readonly instance: Instance; readonly attribute: AttributePlan; readonly value: unknown }[];
}

/** A value as a token of a place. */
export function tokenFor(place: PlacePlan, value: unknown): unknown {
  if (place.holds === 'values') return seal(value);
  if (place.holds === 'plain') return undefined;
  if (value instanceof Instance && place.kinds.some((kind) => planOf(kind) === value.plan)) return value;
  const kinds = place.kinds.map(({ name }) => name).join(' or ');
  if (!(value instanceof Instance)) throw new Error(`${place.name} holds instances of ${kinds}, not ${show(value)}`);
  throw new Error(`${place.name} holds instances of ${kinds}; add ${value.kind} to its subclasses`);
}

/** Runs a part's actions on drafts of the tokens that it takes, and gives its variables as they leave them. */
function act({ rule, variables }: Part, context: FiringContext): Variables {
  const drafts = { ...variables };
  const taken = rule.picks.flatMap(({ kind, variable, place }) => {
    return kind === 'take' && variable !== undefined && place.holds === 'values' ? [variable] : [];
  });
  for (const variable of taken) drafts[variable] = draftOf(variables[variable]);
  for (const action of rule.actions) {
    if (action(drafts, context) instanceof Promise) throw new Error('its action is async, but a firing takes no time');
  }
  for (const variable of taken) drafts[variable] = sealToken(drafts[variable]);
  return drafts;
}

function produce(part: Part, arc: ArcPlan, variables: Variables, context: FiringContext, products: Product[]): void {
  const { place, variable, expression } = arc;
  const made = expression ? expression(variables, context) : variable === undefined ? undefined : variables[variable];
  if (!arc.isArray) products.push({ part, place, value: tokenFor(place, made), count: arc.weight });
  else if (!Array.isArray(made)) throw new Error(`putEach needs an array for ${place.name}, not ${show(made)}`);
  else for (const item of made) products.push({ part, place, value: tokenFor(place, item), count: 1 });
}

/** Instances form a tree: each lies in one place, and none within itself. */
function checkTree({ parts, picks }: Binding, products: readonly Product[]): void {
  const moves = new Map<Instance, Product>();
  for (const product of products.filter(({ place }) => place.holds === 'nets')) {
    const token = product.value as Instance;
    const isTaken = picks.some((pick) => pick.token.value === token && pick.arc.kind === 'take');
    if (moves.has(token) || (!isTaken && (token.holder || token.serial >= 0))) {
      throw blame(product.part.instance, product.part.rule, `an instance of ${token.kind} would lie in two places`);
    }
    moves.set(token, product);
  }
  const holderOf = (token: Instance): Instance | undefined => moves.get(token)?.part.instance ?? token.holder?.instance;
  for (const token of moves.keys()) {
    const chain = new Set<Instance>();
    for (let outer: Instance | undefined = token; outer; outer = holderOf(outer)) {
      if (chain.has(outer)) throw blame(parts[0].instance, parts[0].rule, `a ${outer.kind} would lie within itself`);
      chain.add(outer);
    }
  }
}

export function workOut(binding: Binding, context: FiringContext): Outcome {
  const outcome: Outcome = { products: [], changes: [] };
  const scopes: DraftScope[] = [];
  const outer = running.scope;
  let part = binding.parts[0];
  try {
    for (part of binding.parts) {
      const { instance, rule } = part;
      if (instance.attributes.length > 0) {
        running.scope = scopes.find((scope) => scope.instance === instance);
        if (!running.scope) scopes.push((running.scope = new DraftScope(instance)));
      }
      const variables = rule.actions.length > 0 ? act(part, context) : part.variables;
      for (const arc of rule.puts) produce(part, arc, variables, context, outcome.products);
    }
    for (const { instance, drafts } of scopes) {
      for (const [attribute, draft] of drafts) outcome.changes.push({ instance, attribute, value: seal(draft) });
    }
  } catch (error) {
    throw blame(part.instance, part.rule, error);
  } finally {
    running.scope = outer;
  }
  if (outcome.products.some(({ place }) => place.holds === 'nets')) checkTree(binding, outcome.products);
  return outcome;
}
