import { fork, type ChildProcess } from 'node:child_process';
import { createRequire } from 'node:module';
import { availableParallelism } from 'node:os';
import { dirname, join } from 'node:path';
import { InputError } from '../../core/errors.ts';
import type { MemberSettings } from '../../transport/zeromq/member.ts';
import type { Ending } from '../../transport/zeromq/messages.ts';
import { Latch, SilenceWatch } from '../../transport/zeromq/waiting.ts';
import { SELDOM_COLLECTING } from '../engine-flags.ts';
import type { Experiment } from '../experiment.ts';

/** From the parent. It goes by a pipe, so that no secret shows in a list of processes. */
export interface Orders {
  readonly content: object;
  readonly folder: string;
  readonly settings: MemberSettings;
}

/** From the child. */
export type News =
  | { readonly kind: 'pulse' }
  | { readonly kind: 'listening'; readonly address: string }
  | { readonly kind: 'bad-input' | 'stray'; readonly message: string }
  | { readonly kind: 'ending'; readonly ending: Ending };

/** A pipe that carries nothing: the child lives as long as it is open. */
export const LIFELINE_FD = 4;
const STANDARD_ERROR = 2;

const childPath = (): string =>
  join(dirname(createRequire(import.meta.url).resolve('mirrorlab/package.json')), 'dist', 'site.js');

/** A controller in a child process. Whatever its models do, this process stays free to say so and to end it. */
export class SiteProcess {
  /** Where it listens. It is rejected with an InputError if it cannot. */
  readonly address: Promise<string>;
  readonly #failure = new Latch<string>();
  readonly #ending = new Latch<Ending>();
  readonly #exit = new Latch();
  readonly #child: ChildProcess;
  readonly #silence: SilenceWatch;

  /** `processes` is how many of these its parent starts. */
  constructor({ document: { content, folder } }: Experiment, settings: MemberSettings, processes = 1) {
    // What a model prints goes to standard error, since standard output is for the result.
    const child = fork(childPath(), {
      stdio: ['ignore', STANDARD_ERROR, STANDARD_ERROR, 'ipc', 'pipe'],
      serialization: 'advanced',
      // Where they share cores, a pause of one is a turn for another, and not worth the memory.
      execArgv: processes <= availableParallelism() ? SELDOM_COLLECTING : [],
    });
    this.#child = child;
    this.#silence = new SilenceWatch(settings.timeoutSeconds, (reason) => this.#failure.open(reason));
    this.address = new Promise((resolve, reject) => {
      child.on('message', (news: News) => {
        this.#silence.hear();
        if (news.kind === 'listening') resolve(news.address);
        if (news.kind === 'bad-input') reject(new InputError(news.message));
        if (news.kind === 'stray') this.#failure.open(`failed: an error was ${news.message}`);
        if (news.kind === 'ending') this.#ending.open(news.ending);
      });
    });
    child.on('error', ({ message }) => this.#exited(`could not be started: ${message}`));
    child.on('exit', (status, signal) =>
      this.#exited(`crashed: its process ${signal ? `was ended by ${signal}` : `exited with status ${status ?? 0}`}`),
    );
    // If the orders cannot be sent, the exit tells why.
    if (child.connected) child.send({ content, folder, settings } satisfies Orders, () => undefined);
  }

  /** What became of it, as the end of a sentence that starts with its name. */
  get failure(): Promise<string> {
    return this.#failure.opened;
  }

  /** How it was told that the run ended. */
  get ending(): Promise<Ending> {
    return this.#ending.opened;
  }

  /** It has nothing to save, and may be past asking. */
  async kill(): Promise<void> {
    this.#child.kill('SIGKILL');
    await this.#exit.opened;
  }

  #exited(reason: string): void {
    this.#silence.stop();
    this.#failure.open(reason);
    this.#exit.open();
  }
}
