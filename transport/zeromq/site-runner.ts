import { Recording, type Chunk } from '../../core/recording/recording.ts';
import { ModelledHost } from '../modelled-host.ts';
import type { Plan } from '../plan.ts';
import { RealTimeHost, type RelativeDelivery } from '../real-time-host.ts';
import type { Delivery } from '../site.ts';
import type { Channel } from './channel.ts';
import type { ReportMessage, StepMessage } from './messages.ts';
import { PeerDates } from './peer-dates.ts';
import { wholeTurn } from './waiting.ts';

export type Clock = 'modelled' | 'real';

/** How long it may go without letting timers through. Messages come in whenever it waits for one. */
const SLICE_MS = 50;
/** A timer is good to a millisecond, so a shorter wait is made of turns of the event loop. */
const TIMER_GRAIN_US = 1000;
const LONGEST_SLEEP_MS = 1000;

/** Runs one site's steps, each as soon as its clock and the other controllers allow, and tells them of each. */
export class SiteRunner {
  readonly #recording = new Recording();
  readonly #host: ModelledHost | RealTimeHost;
  readonly #dates: PeerDates;
  readonly #reportedTables = new Set<string>();
  #isStopped = false;
  #wake: (() => void) | undefined;

  constructor(plan: Plan, index: number, clock: Clock) {
    this.#host = new (clock === 'real' ? RealTimeHost : ModelledHost)(plan, index, this.#recording);
    this.#dates = new PeerDates(plan.world, index);
  }

  get isOver(): boolean {
    const { nextUs } = this.#host;
    return this.#isStopped || nextUs === Infinity || nextUs > this.#dates.failedAtUs;
  }

  hear(peer: number, message: StepMessage): void {
    const { frame, arrivalsUs, isReliable, wanted, dateUs } = message;
    this.#dates.hear(peer, message);
    if (frame) this.#host.expect({ frame, arrivalsUs, isReliable });
    if (wanted.length > 0) this.#host.site.want(wanted, dateUs);
    this.#wake?.();
  }

  /** `originUs` is what this process's clock reads at host time 0. */
  async run(peers: ReadonlyMap<number, Channel>, originUs: number): Promise<void> {
    const host = this.#host;
    const isReal = host instanceof RealTimeHost;
    if (isReal) host.originUs = originUs;
    let sliceEndMs = 0;
    while (!this.isOver) {
      const hasHeardAll = this.#dates.haveReached(host.nextUs);
      const waitUs = isReal ? host.waitUs(hasHeardAll) : hasHeardAll ? 0 : Infinity;
      if (waitUs === 0) {
        this.#step(peers);
        // A peer that reads slowly holds this one back, and so nothing piles up.
        for (const channel of peers.values()) await channel.flushed;
      } else if (waitUs >= TIMER_GRAIN_US) {
        await this.#sleep(waitUs);
      }
      // Under the real clock, every frame that has come is read before the next step.
      if (isReal || performance.now() > sliceEndMs) {
        await wholeTurn();
        sliceEndMs = performance.now() + SLICE_MS;
      }
    }
  }

  stop(): void {
    this.#isStopped = true;
    this.#wake?.();
  }

  /** What was recorded since the last report. A step never yields, so this ends with a whole one. */
  report(): ReportMessage {
    const chunk = this.#recording.drain().filter((table) => this.#isNews(table));
    return { kind: 'report', chunk, summary: this.#host.site.summary(), isLast: this.isOver };
  }

  #step(peers: ReadonlyMap<number, Channel>): void {
    const host = this.#host;
    const dateUs = host.site.nextUs;
    const deliveries: readonly (Delivery & Partial<RelativeDelivery>)[] = host.advance();
    const wanted = host.site.takeWanted();
    if (wanted.length > 0) host.site.want(wanted, dateUs);
    const { nextUs } = host;
    const hasFailed = host.site.halt?.kind === 'model';
    for (const [peer, channel] of peers) {
      if (!this.#dates.isRunning(peer)) continue;
      const delivery = deliveries.find(({ to, arrivalsUs }) => to === peer && arrivalsUs.length > 0);
      const { frame, arrivalsUs = [], isReliable = false } = delivery ?? {};
      channel.send({ kind: 'step', dateUs, nextUs, hasFailed, wanted, arrivalsUs, isReliable, frame });
    }
  }

  /** A message ends it early, at times without a turn of the event loop. */
  async #sleep(waitUs: number): Promise<void> {
    let timer: NodeJS.Timeout | undefined;
    await new Promise<void>((resolve) => {
      this.#wake = resolve;
      if (waitUs < Infinity) timer = setTimeout(resolve, Math.min(Math.floor(waitUs / 1e3), LONGEST_SLEEP_MS));
    });
    clearTimeout(timer);
  }

  /** A table is reported once even if it is empty, since it then stands for a signal that was never read. */
  #isNews([kind, name, { numbers, texts }]: Chunk[number]): boolean {
    const isFirst = !this.#reportedTables.has(`${kind} ${name}`);
    if (isFirst) this.#reportedTables.add(`${kind} ${name}`);
    return isFirst || numbers.length > 0 || texts.length > 0;
  }
}
