import { STEP } from '../../../core/recording/recording.ts';
import { Table } from '../../../core/recording/table.ts';
import { defaultRetryUs } from '../../../transport/links/link.ts';
import type { LinkSettings } from '../../../transport/links/settings.ts';
import { isOnRealClock, type Evidence } from './evidence.ts';

/** Above this share, a packet's retries may outlast the 2⁵³ microseconds that host time can count. */
const HOPELESS_LOSS = 1 - 1e-6;

/** Whether every reliable frame is sure to arrive in the end. Retries may keep hitting the lost probes of a loop. */
export const heals = ({ loss = 0, outages = [], pings }: LinkSettings): boolean =>
  loss < HOPELESS_LOSS && outages.every(({ untilUs }) => untilUs < Infinity) && !pings?.roundTripUs.some(Number.isNaN);

/** Infinity for a link with a queue, a trace, or jitter with no upper bound. */
function longestTravelUs(link: LinkSettings): number {
  const { delayUs = 0, jitterUs = 0, distribution = 'uniform', bitsPerSecond, capacity, pings } = link;
  const isBounded = (jitterUs === 0 || distribution === 'uniform') && !bitsPerSecond && !capacity && !pings;
  return isBounded && heals(link) ? Math.ceil(delayUs + jitterUs) : Infinity;
}

/** By when a frame must have taken effect, worked out from the settings and the recorded steps. */
export class Delivery {
  readonly #evidence: Evidence;
  readonly #declaredPeers = new Set<number>();
  readonly #arrivals = new Map<number, Table>();
  /** By date. Each is a pass over every pair of controllers, and many events ask for the same one. */
  readonly #seenByAll = new Map<number, number>();

  constructor(evidence: Evidence) {
    this.#evidence = evidence;
    if (evidence.settings.peers === 'all') return;
    evidence.plan.world.subscriptions.forEach((subscriptions, owner) => {
      for (const { subscriber } of subscriptions) {
        this.#declaredPeers.add(this.#keyOf(owner, subscriber)).add(this.#keyOf(subscriber, owner));
      }
    });
  }

  /** Whether two controllers are strangers at first: gated, but not waiting for each other until they have spoken. */
  areStrangers(a: number, b: number): boolean {
    const { isGated, settings } = this.#evidence;
    return isGated && settings.peers === 'mirrors' && a !== b && !this.#declaredPeers.has(this.#keyOf(a, b));
  }

  /**
   * The first step of `to` that must see a frame which `from` sent at its step `dateUs`, or Infinity if none must. The
   * frame is taken to be reliable or not lost, and the two not to be strangers.
   */
  seenByUs(from: number, to: number, dateUs: number): number {
    const evidence = this.#evidence;
    const { sync, latencyUs } = evidence.settings;
    if (from === to) return evidence.stepAfterUs(to, sync === 'lockstep' ? dateUs + latencyUs : dateUs);
    if (evidence.isGated) return evidence.stepAfterUs(to, dateUs + latencyUs);

    const row = evidence.steps[from].rowsUpTo(STEP.timeUs, dateUs - 1);
    const steps = evidence.steps[to];
    const arrivalsUs = this.#latestArrivalsUs(from, to);
    const arrivalUs = row < arrivalsUs.length ? arrivalsUs.get(row, 0) : Infinity;
    const first = Math.max(steps.rowsUpTo(STEP.startUs, arrivalUs), steps.rowsUpTo(STEP.timeUs, dateUs));
    return first < steps.length ? steps.get(first, STEP.timeUs) : Infinity;
  }

  /** The step by which every controller that is still there must have seen all reliable frames sent up to `dateUs`. */
  seenByAllUs(dateUs: number): number {
    const known = this.#seenByAll.get(dateUs);
    if (known !== undefined) return known;
    const { steps, settings } = this.#evidence;
    let latestUs = dateUs;
    for (const [from, own] of steps.entries()) {
      const row = own.rowsUpTo(STEP.timeUs, dateUs) - 1;
      for (const to of row < 0 ? [] : steps.keys()) {
        const seenUs = this.areStrangers(from, to) ? Infinity : this.seenByUs(from, to, own.get(row, STEP.timeUs));
        const { leavesUs } = settings.controllers[to];
        latestUs = Math.max(latestUs, leavesUs < settings.durationUs ? Math.min(seenUs, leavesUs) : seenUs);
      }
    }
    this.#seenByAll.set(dateUs, latestUs);
    return latestUs;
  }

  /** Whether all that a controller sent at this step got through, or was sent again until it did. */
  isLossless(from: number, dateUs: number): boolean {
    const steps = this.#evidence.steps[from];
    return this.#evidence.isGated || steps.get(steps.rowsUpTo(STEP.timeUs, dateUs) - 1, STEP.lost) === 0;
  }

  /** By step of the sender, in host time. Each packet lost may have cost a retry, and held back the frames behind it. */
  #latestArrivalsUs(from: number, to: number): Table {
    const known = this.#arrivals.get(this.#keyOf(from, to));
    if (known) return known;
    const { plan, recording, steps } = this.#evidence;
    const link = plan.link(from, to);
    const isQueued = plan.hosts[from].uplinkBitsPerSecond !== undefined;
    const travelUs = isQueued || isOnRealClock(recording) ? Infinity : longestTravelUs(link);
    const retryUs = Math.ceil(link.retryUs ?? defaultRetryUs(link));
    const arrivalsUs = new Table(1, recording.pager);
    for (let row = 0, leftUs = 0; row < steps[from].length; row++) {
      leftUs = Math.max(leftUs, steps[from].get(row, STEP.endUs) + steps[from].get(row, STEP.lost) * retryUs);
      arrivalsUs.add([leftUs + travelUs]);
    }
    this.#arrivals.set(this.#keyOf(from, to), arrivalsUs);
    return arrivalsUs;
  }

  #keyOf(from: number, to: number): number {
    return from * this.#evidence.sites.length + to;
  }
}
