import type { Frame } from '../../core/control/frame.ts';
import type { Pager } from '../../core/recording/pager.ts';
import { Recording, SEEN, STEP, widthOf } from '../../core/recording/recording.ts';
import type { Table } from '../../core/recording/table.ts';
import type { Outcome } from '../outcome.ts';
import type { Plan } from '../plan.ts';
import { Site } from '../site.ts';

/** One controller, held to the steps that it ran and the frames that each of them saw. */
class JournalledHost {
  readonly site: Site;
  readonly #steps: Table;
  readonly #seen: Table;
  /** Checkers go by what each step saw, since the real clocks of two hosts need not agree. */
  readonly #seenAgain: Table;
  /** The step in which a model failed has no row. */
  readonly #failsAtUs: number | undefined;
  /** By sender and date: the frames that it is going to see, each filled in when its sender has made it again. */
  readonly #frames = new Map<string, Frame | undefined>();
  /** Rows of `seen` that have arrived, but are stamped too late to have been looked at yet. */
  #early: number[] = [];
  #step = 0;
  #seenRow = 0;
  #isCutOff = false;

  constructor(plan: Plan, index: number, journal: Recording, failsAtUs: number | undefined, recording: Recording) {
    const { name } = plan.world.settings.controllers[index];
    this.site = new Site(plan, index, recording);
    this.#steps = journal.table('steps', name, widthOf(STEP));
    this.#seen = journal.table('seen', name, widthOf(SEEN));
    this.#failsAtUs = failsAtUs;
    this.#seenAgain = recording.table('seen', name, widthOf(SEEN));
    for (let row = 0; row < this.#seen.length; row++) this.#frames.set(this.#keyOf(row), undefined);
  }

  get nextUs(): number {
    const { halt, nextUs } = this.site;
    const journalledUs = this.#step < this.#steps.length ? this.#steps.get(this.#step, STEP.timeUs) : this.#failsAtUs;
    return halt || this.#isCutOff || journalledUs !== nextUs ? Infinity : nextUs;
  }

  offer(frame: Frame): void {
    const key = `${frame.from} ${frame.dateUs}`;
    if (this.#frames.has(key)) this.#frames.set(key, frame);
  }

  advance(hosts: readonly JournalledHost[]): void {
    const { site } = this;
    const dateUs = site.nextUs;
    this.#isCutOff = !this.#receiveBefore(dateUs);
    const outgoing = this.#isCutOff ? undefined : site.step();
    if (!outgoing || this.#step === this.#steps.length) return;
    const [startUs, endUs, stalledUs] = [STEP.startUs, STEP.endUs, STEP.stalledUs].map((column) =>
      this.#steps.get(this.#step, column),
    );
    this.#step++;
    for (const { to, frame } of site.dispatch(outgoing, { startUs, endUs, stalledUs })) hosts[to].offer(frame);
    const wanted = site.takeWanted();
    if (wanted.length > 0) for (const host of hosts) host.site.want(wanted, dateUs);
  }

  /** False if the step saw a frame that cannot be made again, because its sender's journal ends before it. */
  #receiveBefore(dateUs: number): boolean {
    const seen = this.#seen;
    while (this.#seenRow < seen.length && seen.get(this.#seenRow, SEEN.timeUs) <= dateUs) {
      this.#seenAgain.add(seen.read(this.#seenRow, new Float64Array(seen.width)));
      this.#early.push(this.#seenRow++);
    }
    const due = this.#early.filter((row) => seen.get(row, SEEN.dateUs) < dateUs);
    this.#early = this.#early.filter((row) => seen.get(row, SEEN.dateUs) >= dateUs);
    // A duplicate changed nothing the first time round, and its key has gone with the original.
    for (const key of due.map((row) => this.#keyOf(row))) {
      const frame = this.#frames.get(key);
      if (this.#frames.delete(key) && !frame) return false;
      if (frame) this.site.receive(frame);
    }
    return true;
  }

  #keyOf(row: number): string {
    return `${this.#seen.get(row, SEEN.from)} ${this.#seen.get(row, SEEN.dateUs)}`;
  }
}

/**
 * Repeats a run that followed the real clock. The journal holds no frames, only which ones each step saw: a step
 * looks at earlier frames alone, so in order of simulated time each has been made again before it is needed.
 */
export class Playback {
  readonly #recording: Recording;
  readonly #hosts: JournalledHost[];

  /** `failuresUs` is, by controller, the date of the step in which a model failed. */
  constructor(plan: Plan, journal: Recording, failuresUs: readonly (number | undefined)[], pager?: Pager) {
    this.#recording = new Recording(pager);
    this.#hosts = plan.hosts.map(
      (_, index) => new JournalledHost(plan, index, journal, failuresUs[index], this.#recording),
    );
  }

  get nextUs(): number {
    return this.#hosts.reduce((earliestUs, host) => Math.min(earliestUs, host.nextUs), Infinity);
  }

  /** The journal's host times are those of several clocks, so it is paced by simulated time. */
  get wakeUs(): number {
    return this.nextUs;
  }

  get sites(): Site[] {
    return this.#hosts.map(({ site }) => site);
  }

  advance(): void {
    const { nextUs } = this;
    for (const host of this.#hosts) if (host.nextUs === nextUs) host.advance(this.#hosts);
  }

  outcome(interruption?: Outcome['interruption']): Outcome {
    return { sites: this.sites.map((site) => site.summary()), recording: this.#recording.joinEpochs(), interruption };
  }
}
