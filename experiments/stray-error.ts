import { messageOf } from '../core/errors.ts';
import type { Models } from './plan/model-files.ts';

/** Something threw from a timer or a promise, where no step could catch it. */
export class StrayError extends Error {
  constructor(cause: unknown) {
    super(`thrown from a timer or a promise, outside any step: ${messageOf(cause)}`, { cause });
  }

  /** Whoever catches it may not have the models. */
  locate(models: Models): this {
    this.message += originText(models, this.cause);
    return this;
  }
}

/** Such as ` (chaser.ts:16)`; empty unless the error's trace passes through the models. */
export function originText(models: Models, error: unknown): string {
  const origin = models.originOf((error as Partial<Error> | undefined)?.stack ?? '');
  return origin ? ` (${origin.file}:${origin.line})` : '';
}
