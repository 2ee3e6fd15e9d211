import { Nursery } from '../../core/control/nursery.ts';
import { Recording } from '../../core/recording/recording.ts';
import { ModelledHost } from '../modelled-host.ts';
import type { Outcome } from '../outcome.ts';
import type { Plan } from '../plan.ts';
import { Site, type Delivery } from '../site.ts';
import { Conditions, type Access } from './conditions.ts';
import { LiveOutlet } from './live-outlet.ts';

/**
 * Every controller of a run, in one thread and in order of host time, so that it can be paced against a clock and its
 * links changed on the way. Left alone, it gives the result of a `Simulation`.
 */
export class LiveSimulation {
  readonly sites: Site[];
  readonly conditions: Conditions;
  readonly recording = new Recording();
  readonly #hosts: ModelledHost[];
  readonly #outlets: LiveOutlet[];
  #next: ModelledHost | undefined;

  constructor(plan: Plan) {
    this.conditions = new Conditions(plan);
    this.#outlets = plan.hosts.map((_, index) => new LiveOutlet(plan, index, this.conditions));
    const nursery = new Nursery(plan.world.objects);
    this.sites = this.#outlets.map((outlet, index) => new Site(plan, index, this.recording, nursery, outlet));
    this.#hosts = this.sites.map((site) => new ModelledHost(plan, site.index, this.recording, site));
    this.#findNext();
  }

  /** The host time of the next thing to happen. Infinity if nothing will, unless a cut heals. */
  get wakeUs(): number {
    return this.#next?.wakeUs ?? Infinity;
  }

  get isOver(): boolean {
    return this.#hasFailed || this.#hosts.every(({ nextUs }) => nextUs === Infinity);
  }

  /** Lets the controller that is first to wake try its step. */
  advance(): void {
    const host = this.#next;
    if (!host) return;
    const dateUs = host.nextUs;
    this.#deliver(host.attempt(host.wakeUs) ?? []);
    const wanted = host.site.takeWanted();
    if (wanted.length > 0) for (const site of this.sites) site.want(wanted, dateUs);
    this.#findNext();
  }

  /** For the frames that leave from `nowUs` on, which must not be after `wakeUs`. */
  setAccess(controller: number, access: Access, nowUs: number): void {
    this.conditions.accesses[controller] = access;
    for (const { index: other } of this.sites) {
      if (other === controller) continue;
      this.#deliver(this.#outlets[controller].relink(other, nowUs));
      this.#deliver(this.#outlets[other].relink(controller, nowUs));
    }
    this.#findNext();
  }

  /** Heals every cut, and ends the run as soon as each controller can have kept its promises. Returns its new length. */
  windUp(nowUs: number): number {
    const endUs = 1 + Math.max(0, ...this.#hosts.map(({ nextUs }) => nextUs).filter(Number.isFinite));
    const lengthUs = Math.max(endUs, ...this.sites.map(({ dateUs }) => dateUs + 1));
    for (const { controller } of this.sites) controller?.endAt(lengthUs);
    this.conditions.accesses.forEach((access, index) => {
      if (access.isCut) this.setAccess(index, { ...access, isCut: false }, nowUs);
    });
    return lengthUs;
  }

  outcome(interruption?: Outcome['interruption']): Outcome {
    return { sites: this.sites.map((site) => site.summary()), recording: this.recording.joinEpochs(), interruption };
  }

  get #hasFailed(): boolean {
    return this.sites.some(({ halt }) => halt?.kind === 'model');
  }

  #deliver(deliveries: readonly Delivery[]): void {
    for (const delivery of deliveries) this.#hosts[delivery.to].expect(delivery);
  }

  #findNext(): void {
    this.#next = undefined;
    if (this.#hasFailed) return;
    let earliestUs = Infinity;
    for (const host of this.#hosts) {
      const wakeUs = host.nextUs < Infinity ? host.wakeUs : Infinity;
      if (wakeUs < earliestUs) [this.#next, earliestUs] = [host, wakeUs];
    }
    if (this.#next || this.conditions.accesses.some(({ isCut }) => isCut)) return;
    // With nothing more to come, this halts them as blocked.
    for (const host of this.#hosts) if (host.nextUs < Infinity) host.advance();
  }
}
