import { WireError } from '../../core/control/wire-format.ts';
import { InputError, messageOf } from '../../core/errors.ts';
import { INTERRUPTED, type DriverOptions, type Outcome } from '../outcome.ts';
import type { Plan } from '../plan.ts';
import { agreeOnStart } from './agreed-start.ts';
import { GONE, unexpected, type Channel } from './channel.ts';
import { differences, withProtocol, type Manifest } from './manifest.ts';
import type { Ending, Message } from './messages.ts';
import { Results } from './results.ts';
import { call, type SocketSettings } from './sockets.ts';
import { Latch, within } from './waiting.ts';

/** A controller, as the gatherer is told of it. */
export interface Remote {
  readonly address: string | Promise<string>;
  /** If its process is watched from here: what became of that, as the end of a sentence that starts with its name. */
  readonly failure?: Promise<string>;
}

export interface GatherSettings extends SocketSettings, DriverOptions {
  /** A name for this run that no stranger can guess. */
  readonly run: string;
}

/** Why the gatherer stops waiting. */
type Cause =
  | { readonly kind: 'over' | 'interrupted' }
  | { readonly kind: 'fault'; readonly culprit: number; readonly reason: string }
  | { readonly kind: 'error'; readonly error: unknown };

/** How long the end of a run waits for any one thing: the last reports, the cause of a crash, the farewells. */
const GRACE_MS = 1000;

/**
 * Calls every controller, starts them together and collects their reports. No frame passes through here. Throws an
 * InputError if a controller was given another scenario.
 */
export function gather(
  plan: Plan,
  manifest: Manifest,
  remotes: readonly Remote[],
  settings: GatherSettings,
): Promise<Outcome> {
  return new Gatherer(plan, manifest, remotes, settings).run();
}

class Gatherer {
  readonly #names: readonly string[];
  readonly #manifest: Manifest;
  readonly #remotes: readonly Remote[];
  readonly #settings: GatherSettings;
  readonly #results: Results;
  readonly #channels = new Map<number, Channel>();
  /** By controller, once all have been welcomed. */
  readonly #lastReports = new Map<number, Latch>();
  readonly #cause = new Latch<Cause>();

  constructor({ world }: Plan, manifest: Manifest, remotes: readonly Remote[], settings: GatherSettings) {
    this.#names = world.settings.controllers.map(({ name }) => name);
    this.#manifest = withProtocol(manifest);
    this.#remotes = remotes;
    this.#settings = settings;
    this.#results = new Results(world, settings.pager);
  }

  async run(): Promise<Outcome> {
    const { signal } = this.#settings;
    const interrupt = (): void => this.#cause.open({ kind: 'interrupted' });
    if (signal?.aborted) interrupt();
    signal?.addEventListener('abort', interrupt);
    this.#remotes.forEach(({ failure }, controller) => this.#blameOn(failure, controller));
    this.#conduct().catch((error: unknown) => this.#cause.open({ kind: 'error', error }));
    const cause = await this.#cause.opened;
    signal?.removeEventListener('abort', interrupt);

    if (cause.kind === 'error') {
      const status = cause.error instanceof InputError ? 'refused' : 'failed';
      await this.#dismiss({ status, message: messageOf(cause.error) });
      throw cause.error;
    }
    const culprit = cause.kind === 'fault' ? cause.culprit : undefined;
    const [interruption] = await Promise.all([this.#interruptionOf(cause), this.#collectLastReports(culprit)]);
    await this.#dismiss(
      interruption ? { status: 'failed', message: interruption.message } : this.#results.ending,
      culprit,
    );
    return this.#results.outcome(interruption);
  }

  async #conduct(): Promise<void> {
    const addresses = await Promise.all(this.#remotes.map(async ({ address }, i) => this.#greet(await address, i)));
    if (this.#hasEnded()) return;
    const channels = Array.from(addresses.keys(), (i) => this.#channels.get(i) ?? []).flat();
    for (const controller of channels.keys()) this.#lastReports.set(controller, new Latch());
    await Promise.all(channels.map((channel) => channel.ask({ kind: 'meet', addresses }, 'ready')));
    // If a model failed while it was being made, nobody runs a step.
    if (this.#results.ending.status !== 'failed') {
      const readingsUs = await agreeOnStart(channels);
      if (this.#hasEnded()) return;
      channels.forEach((channel, i) => channel.send({ kind: 'start', readingUs: readingsUs[i] }));
      await Promise.all(Array.from(this.#lastReports.values(), ({ opened }) => opened));
    }
    this.#cause.open({ kind: 'over' });
  }

  #hasEnded(): boolean {
    return this.#cause.isOpen;
  }

  async #greet(address: string, controller: number): Promise<string> {
    if (this.#hasEnded()) return address;
    const channel = call(address, controller, this.#settings);
    this.#channels.set(controller, channel);
    channel.onMessage = (message) => this.#hear(controller, message);
    this.#blameOn(channel.loss.opened, controller);
    const { name, manifest } = await channel.ask({ kind: 'hello', run: this.#settings.run }, 'welcome');
    const expected = this.#names[controller];
    const reason =
      name === expected ? differences(manifest, this.#manifest) : `it is ${name} that listens at ${address}`;
    if (reason) throw new InputError(`controller ${expected} was refused: ${reason}`);
    return address;
  }

  #hear(controller: number, message: Message): void {
    if (message.kind === 'fault' && message.culprit < this.#names.length) return this.#cause.open(message);
    if (message.kind !== 'report') return unexpected(message);
    const report = { controller, chunk: message.chunk, summary: message.summary };
    try {
      this.#results.add(report);
      this.#settings.onReport?.(report);
      this.#settings.onProgress?.(this.#results.reachedUs);
    } catch (error) {
      if (error instanceof WireError) throw error;
      this.#cause.open({ kind: 'error', error });
    }
    if (message.isLast) this.#lastReports.get(controller)?.open();
  }

  #blameOn(failure: Promise<string> | undefined, culprit: number): void {
    void failure?.then((reason) => this.#cause.open({ kind: 'fault', culprit, reason }));
  }

  async #interruptionOf(cause: Cause): Promise<Outcome['interruption']> {
    if (cause.kind !== 'fault') return cause.kind === 'interrupted' ? INTERRUPTED : undefined;
    // A connection breaks a moment before the exit status is known, which says more.
    const { failure } = this.#remotes[cause.culprit];
    const exit = failure && cause.reason === GONE ? await within(GRACE_MS, failure) : undefined;
    // Ctrl-C reaches a whole group of processes, and in any order.
    if (this.#settings.signal?.aborted) return INTERRUPTED;
    const place = this.#names[cause.culprit];
    return { place, message: `controller ${place} ${exit ?? cause.reason}` };
  }

  async #collectLastReports(culprit: number | undefined): Promise<void> {
    const owed = [...this.#lastReports].filter(([controller, report]) => controller !== culprit && !report.isOpen);
    for (const [controller] of owed) this.#channels.get(controller)?.send({ kind: 'stop' });
    await within(GRACE_MS, Promise.all(owed.map(([, report]) => report.opened)));
  }

  /** A controller hangs up once it has heard the ending. */
  async #dismiss(ending: Ending, culprit?: number): Promise<void> {
    for (const channel of this.#channels.values()) channel.send({ kind: 'end', ending });
    const others = [...this.#channels].filter(([controller]) => controller !== culprit);
    await within(GRACE_MS, Promise.all(others.map(([, { loss }]) => loss.opened)));
    for (const channel of this.#channels.values()) channel.close();
  }
}
