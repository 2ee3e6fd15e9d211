import type { Draft } from 'immer';
import { Channel, Place, type NetClass, type Several } from './members.ts';
import type { Attributes, ChannelName, KindOf, MessageOf, NetView } from './names.ts';

/** Text with a unit, such as `250ms`, or a number of seconds. */
export type Duration = string | number;

/** What an action may use besides its tokens. Guards are not given it, which keeps them pure. */
export interface FiringContext {
  /** Simulated seconds. */
  readonly time: number;
  /** Uniform in [0, 1), from the seeded stream. */
  readonly random: () => number;
  /** A new instance of a net, to put in a place as a token. */
  readonly create: <N extends object>(kind: NetClass<N>, attributes?: Attributes<N>) => NetView<N>;
}

export type Variables = Record<string, unknown>;
export type Expression<V = Variables, T = unknown> = (variables: V, context: FiringContext) => T;
export type Pure<V = Variables, T = unknown> = (variables: V) => T;

export type ArcKind = 'take' | 'read' | 'inhibit' | 'reset' | 'put';

export interface DeclaredArc {
  readonly kind: ArcKind;
  readonly place: Place<unknown>;
  readonly weight: number;
  /** The variable that the arc binds, or whose value it puts. */
  readonly variable?: string;
  readonly expression?: Expression;
  /** Whether the variable or the expression is an array of tokens. */
  readonly isArray?: boolean;
}

interface DeclaredSend {
  /** One of this net's channels, or one of the net that a variable is bound to. */
  readonly to: Channel<unknown> | { readonly variable: string; readonly channel: string };
  readonly message?: Pure;
}

export interface Declared {
  readonly arcs: readonly DeclaredArc[];
  readonly guards: readonly Pure[];
  readonly actions: readonly Expression[];
  readonly sends: readonly DeclaredSend[];
  readonly receives: readonly { readonly channel: Channel<unknown>; readonly variable?: string }[];
  readonly priority?: number;
  readonly delay?: Duration | Pure<Variables, Duration>;
}

type Sources = Record<string, Place<unknown> | Several<unknown>>;
type Bound<S> = { [Key in keyof S]: S[Key] extends Place<infer T> ? T : S[Key] extends Several<infer T> ? T[] : never };
type Received<C> = { [Key in keyof C]: C[Key] extends Channel<infer T> ? T : never };
type Drafts<V> = {
  readonly [Key in keyof V]: V[Key] extends { count: unknown; kind: string } ? V[Key] : Draft<V[Key]>;
};
/** The variables whose value is a `T`. */
type VariableOf<V, T> = { [Key in keyof V]: V[Key] extends T ? Key : never }[keyof V] & string;
// eslint-disable-next-line @typescript-eslint/no-invalid-void-type -- a channel of void carries nothing
type MessageArgument<V, T> = [T] extends [void] ? [] : [message: Pure<V, T>];

const NOTHING: Declared = { arcs: [], guards: [], actions: [], sends: [], receives: [] };

/**
 * A transition, declared clause by clause. `V` holds the variables bound so far. Each clause gives a new transition,
 * so a subclass can build on one that it inherits.
 */
export class Transition<V extends object = object> {
  readonly declared: Declared;

  constructor(declared: Declared = NOTHING) {
    this.declared = declared;
  }

  /** Removes tokens: a number of them from one place, or one for each variable named. */
  take(place: Place<unknown>, weight?: number): Transition<V>;
  take<S extends Sources>(variables: S): Transition<V & Bound<S>>;
  take(from: Place<unknown> | Sources, weight = 1): unknown {
    return this.#withArcs(...inputArcs('take', from, weight));
  }

  /** Needs tokens as `take` does, and leaves them where they are. */
  read(place: Place<unknown>, weight?: number): Transition<V>;
  read<S extends Sources>(variables: S): Transition<V & Bound<S>>;
  read(from: Place<unknown> | Sources, weight = 1): unknown {
    return this.#withArcs(...inputArcs('read', from, weight));
  }

  /** An inhibitor arc: the transition is not enabled while the place holds `weight` tokens or more. */
  unless(place: Place<unknown>, weight = 1): Transition<V> {
    return this.#withArcs({ kind: 'inhibit', place, weight });
  }

  /** Empties a place, before anything is put. */
  reset(place: Place<unknown>): Transition<V> {
    return this.#withArcs({ kind: 'reset', place, weight: 1 });
  }

  /** A guard. It must depend on the variables and on attributes alone, and change nothing. */
  when(guard: Pure<Readonly<V>, boolean>): Transition<V> {
    return this.#with({ guards: [...this.declared.guards, guard as Pure] });
  }

  /** Fires only once it has been enabled, and the tokens that it takes have been in place, for so long. */
  after(delay: Duration | Pure<Readonly<V>, Duration>): Transition<V> {
    return this.#with({ delay: delay as Declared['delay'] });
  }

  /** Of the transitions that can fire at an instant, those of the highest priority go first. Default: 0. */
  priority(priority: number): Transition<V> {
    return this.#with({ priority });
  }

  /** An action. It may change attributes and the tokens taken, which are immer drafts. It runs before any `put`. */
  do(action: Expression<Drafts<V>>): Transition<V> {
    return this.#with({ actions: [...this.declared.actions, action as Expression] });
  }

  /** Adds a token: the value of a variable or of a function. For plain tokens, says how many. */
  put<T>(place: Place<T>, token: NoInfer<VariableOf<V, T> | Expression<Readonly<V>, T>>): Transition<V>;
  put(place: Place, weight?: number): Transition<V>;
  put(place: Place<unknown>, what: unknown = 1): Transition<V> {
    const arc = { kind: 'put', place, weight: 1 } as const;
    return this.#withArcs(typeof what === 'number' ? { ...arc, weight: what } : { ...arc, ...sourceOf(what) });
  }

  /** Adds a token for each item of an array, which may be empty. */
  putEach<T>(
    place: Place<T>,
    tokens: NoInfer<VariableOf<V, readonly T[]> | Expression<Readonly<V>, readonly T[]>>,
  ): Transition<V> {
    return this.#withArcs({ kind: 'put', place, weight: 0, isArray: true, ...sourceOf(tokens) });
  }

  /** Fires only together with a transition that receives on the channel. The message is as pure as a guard. */
  send<T>(channel: Channel<T>, ...message: NoInfer<MessageArgument<Readonly<V>, T>>): Transition<V>;
  send(to: Channel<unknown>, message?: unknown): Transition<V> {
    return this.#with({ sends: [...this.declared.sends, { to, message: message as Pure | undefined }] });
  }

  /** Sends on a channel of the net instance that a variable is bound to. */
  call<Key extends keyof V & string, Name extends ChannelName<KindOf<V[Key]>>>(
    variable: Key,
    channel: Name,
    ...message: NoInfer<MessageArgument<Readonly<V>, MessageOf<KindOf<V[Key]>, Name>>>
  ): Transition<V>;
  call(variable: string, channel: string, message?: unknown): Transition<V> {
    const send = { to: { variable, channel }, message: message as Pure | undefined };
    return this.#with({ sends: [...this.declared.sends, send] });
  }

  /** Fires only together with a transition that sends on the channel. Name a variable to bind the message. */
  receive(channel: Channel<unknown>): Transition<V>;
  receive<C extends Record<string, Channel<unknown>>>(variable: C): Transition<V & Received<C>>;
  receive(from: Channel<unknown> | Record<string, Channel<unknown>>): unknown {
    const added =
      from instanceof Channel
        ? [{ channel: from }]
        : Object.entries(from).map(([variable, channel]) => ({ channel, variable }));
    return this.#with({ receives: [...this.declared.receives, ...added] });
  }

  #with(change: Partial<Declared>): Transition<V> {
    return new Transition({ ...this.declared, ...change });
  }

  #withArcs(...arcs: DeclaredArc[]): Transition<V> {
    return this.#with({ arcs: [...this.declared.arcs, ...arcs] });
  }
}

const sourceOf = (what: unknown): Partial<DeclaredArc> =>
  typeof what === 'string' ? { variable: what } : { expression: what as Expression };

/** A place that is declared further down is still undefined here. Compiling says so, with the transition's name. */
function inputArcs(kind: ArcKind, from: Place<unknown> | Sources | undefined, weight: number): DeclaredArc[] {
  if (from === undefined || from instanceof Place) return [{ kind, place: from as Place<unknown>, weight }];
  return Object.entries(from).map(([variable, source]) =>
    source instanceof Place || typeof source !== 'object'
      ? { kind, variable, place: source, weight: 1 }
      : { kind, variable, ...source, isArray: true },
  );
}
