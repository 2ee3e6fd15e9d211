import { EMPTY_DIGEST } from '../../core/control/fingerprint.ts';
import { WireError } from '../../core/control/wire-format.ts';
import type { World } from '../../core/control/world.ts';
import type { Pager } from '../../core/recording/pager.ts';
import { Recording } from '../../core/recording/recording.ts';
import type { Outcome, SiteReport, SiteSummary } from '../outcome.ts';
import { noTraffic } from '../outlet.ts';
import type { Ending } from './messages.ts';

/** The results so far: every report, put together. */
export class Results {
  readonly #world: World;
  readonly #recording: Recording;
  readonly #sites: SiteSummary[];

  constructor(world: World, pager?: Pager) {
    this.#recording = new Recording(pager);
    this.#world = world;
    this.#sites = world.firstStepsUs.map((nextUs) => ({
      nextUs,
      halt: undefined,
      digest: EMPTY_DIGEST,
      objectSteps: 0,
      peakMirrors: 0,
      traffic: noTraffic(),
      deliveredBytes: [],
      spaceBytes: [],
    }));
  }

  get reachedUs(): number {
    return Math.min(this.#world.settings.durationUs, ...this.#sites.map(({ nextUs }) => nextUs));
  }

  get ending(): Ending {
    const halts = this.#sites.flatMap(({ halt }) => halt ?? []);
    const failure = halts.find((halt) => halt.kind === 'model');
    if (failure) return { status: 'failed', message: failure.message };
    if (halts.length > 0) return { status: 'blocked', message: `the run is blocked at ${this.reachedUs / 1e6} s` };
    return { status: 'finished', message: 'the run has finished' };
  }

  /** Throws a WireError if the report does not fit those before it. */
  add({ controller, chunk, summary }: SiteReport): void {
    const awaited = summary.halt?.kind === 'blocked' ? summary.halt.awaited : [];
    const fits =
      awaited.every((other) => other < this.#sites.length) &&
      chunk.every(([kind, name, { width }]) => this.#recording.table(kind, name, width).width === width);
    if (!fits) throw new WireError('its report is not of this run');
    this.#recording.append(chunk);
    this.#sites[controller] = summary;
  }

  outcome(interruption: Outcome['interruption']): Outcome {
    return { sites: this.#sites, recording: this.#recording.joinEpochs(), interruption };
  }
}
