import { distance } from 'fastest-levenshtein';

/** Where in a user's input a fault lies. */
export interface Place {
  file?: string;
  /** Counted from 1. */
  line?: number;
  /** Keys from the root of the scenario. */
  path?: readonly (string | number)[];
}

/** Something that the user gave cannot be used. The message starts with the place and names the cause. */
export class InputError extends Error {
  override readonly name = 'InputError';
  readonly reason: string;
  readonly place: Place;

  constructor(reason: string, place: Place = {}) {
    const { file, line, path } = place;
    const parts = [line === undefined ? file : `${file ?? 'line'}:${line}`, path?.join('.'), reason];
    super(parts.filter(Boolean).join(': '));
    this.reason = reason;
    this.place = place;
  }
}

/** A model threw, or broke a rule of the kernel, during a step. */
export class ModelError extends Error {
  override readonly name = 'ModelError';
  readonly object: string;
  readonly timeUs: number;

  constructor(object: string, timeUs: number, cause: unknown) {
    // Making a replica may fail within the making of its user, at the same time.
    const root =
      cause instanceof ModelError ? restated(`${cause.object}: ${messageOf(cause.cause)}`, cause.cause) : cause;
    super(`${object} failed at ${timeUs / 1e6} s: ${messageOf(root)}`, { cause: root });
    this.object = object;
    this.timeUs = timeUs;
  }
}

/** Runs an action on an object's behalf, so that a failure is reported as that object's. */
export function blaming<T>(object: string, timeUs: number, action: () => T): T {
  try {
    return action();
  } catch (error) {
    throw new ModelError(object, timeUs, error);
  }
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** An error whose trace runs through that of its cause first, so that the line it is blamed on is the deepest. */
export function restated(message: string, cause: unknown): Error {
  const error = new Error(message);
  if (cause instanceof Error) error.stack = [cause.stack, error.stack].join('\n');
  return error;
}

const MOST_LISTED = 12;

/** Names for a message, which hundreds of them would drown. */
export function shortList(names: readonly string[]): string {
  const rest = names.length - MOST_LISTED;
  return names.slice(0, MOST_LISTED).join(', ') + (rest > 0 ? ` and ${rest} more` : '');
}

/** Says that `name` is not a known `what`, with the nearest right name or else the choices. */
export function unknownName(what: string, name: string, known: Iterable<string>): string {
  const choices = [...known];
  const gap = (choice: string): number => distance(name.toLowerCase(), choice.toLowerCase());
  const nearest = choices.reduce((best, choice) => (gap(choice) < gap(best) ? choice : best), choices[0]);
  const start = `unknown ${what} "${name}"`;
  if (choices.length === 0) return `${start}; there are none`;
  // YAML reads `{ period:4s }` as one key.
  if (choices.some((choice) => name.startsWith(`${choice}:`))) return `${start}; put a space after the colon`;
  if (gap(nearest) <= Math.max(2, name.length / 3)) return `${start}; did you mean "${nearest}"?`;
  const rest = choices.length > MOST_LISTED ? ', …' : '';
  return `${start}; the choices are ${choices.slice(0, MOST_LISTED).join(', ')}${rest}`;
}
