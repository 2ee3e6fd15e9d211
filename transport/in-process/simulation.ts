import { Nursery } from '../../core/control/nursery.ts';
import type { Pager } from '../../core/recording/pager.ts';
import { Recording } from '../../core/recording/recording.ts';
import { ModelledHost } from '../modelled-host.ts';
import type { Outcome } from '../outcome.ts';
import type { Plan } from '../plan.ts';
import { Site } from '../site.ts';

/**
 * Every controller of a run, in one thread. A step sees only frames stamped before it, so running steps in order of
 * simulated time is enough, whatever their host times turn out to be.
 */
export class Simulation {
  /** The next instant at which any controller steps; Infinity when the run is over. */
  nextUs = 0;
  readonly #recording: Recording;
  readonly #hosts: ModelledHost[];

  constructor(plan: Plan, pager?: Pager) {
    this.#recording = new Recording(pager);
    const nursery = new Nursery(plan.world.objects);
    const sites = plan.hosts.map((_, index) => new Site(plan, index, this.#recording, nursery));
    this.#hosts = sites.map((site) => new ModelledHost(plan, site.index, this.#recording, site));
    this.#findNext();
  }

  get sites(): Site[] {
    return this.#hosts.map(({ site }) => site);
  }

  /** Runs one instant. A model's failure ends the run when the other controllers have run that instant too. */
  advance(): void {
    const hosts = this.#hosts;
    for (const host of hosts) {
      if (host.nextUs !== this.nextUs) continue;
      for (const delivery of host.advance()) hosts[delivery.to].expect(delivery);
      const wanted = host.site.takeWanted();
      if (wanted.length > 0) for (const { site } of hosts) site.want(wanted, this.nextUs);
    }
    this.#findNext();
  }

  outcome(interruption?: Outcome['interruption']): Outcome {
    return { sites: this.sites.map((site) => site.summary()), recording: this.#recording.joinEpochs(), interruption };
  }

  #findNext(): void {
    let nextUs = Infinity;
    let hasFailed = false;
    for (const host of this.#hosts) {
      nextUs = Math.min(nextUs, host.nextUs);
      hasFailed ||= host.site.halt?.kind === 'model';
    }
    this.nextUs = hasFailed ? Infinity : nextUs;
  }
}

/** Runs a plan to its end without a pause. */
export function simulate(plan: Plan, pager?: Pager): Outcome {
  const simulation = new Simulation(plan, pager);
  while (simulation.nextUs < Infinity) simulation.advance();
  return simulation.outcome();
}
