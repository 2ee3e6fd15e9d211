import { tickStep } from 'd3-array';
import { numberAt, rowsBelow, type Column } from '../../core/recording/column.ts';
import type { ControllerView } from '../../experiments/run-view.ts';

const MAX_BINS = 2000;
/** With fewer, a rate that does not divide the bin's width would look like a ripple in the traffic. */
const STEPS_PER_BIN = 10;

/** Equal stretches of host time. The last ends with the run. */
export class Bins {
  readonly widthSeconds: number;
  /** Where each bin starts, and then where the last one ends. */
  readonly edgesSeconds: Float64Array;
  private readonly count: number;

  constructor(endSeconds: number, steps: number) {
    this.widthSeconds = tickStep(0, endSeconds, Math.max(1, Math.min(steps / STEPS_PER_BIN, MAX_BINS)));
    this.count = Math.max(1, Math.round(endSeconds / this.widthSeconds));
    this.edgesSeconds = Float64Array.from({ length: this.count + 1 }, (_, bin) =>
      bin < this.count ? tidy(bin * this.widthSeconds) : endSeconds,
    );
  }

  /** The amounts that fall in each bin, per second. */
  rates({ startSeconds }: ControllerView, amounts: Column, scale: number): Float64Array {
    const totals = new Float64Array(this.count + 1);
    for (let step = 0; step < amounts.length; step++) {
      totals[this.binAt(numberAt(startSeconds, step))] += numberAt(amounts, step);
    }
    return this.perSecond(totals, scale);
  }

  /** A wait is spread over the time it lasted, so a long stall shows as wide as it was. */
  stalledPercent({ startSeconds, stalledMs }: ControllerView): Float64Array {
    const totals = new Float64Array(this.count + 1);
    for (let step = 0; step < stalledMs.length; step++) {
      const waitMs = numberAt(stalledMs, step);
      const until = numberAt(startSeconds, step);
      const from = until - waitMs / 1000;
      for (let bin = this.binAt(from); waitMs > 0 && bin <= this.binAt(until); bin++) {
        totals[bin] += Math.max(
          0,
          Math.min(until, this.edgesSeconds[bin + 1]) - Math.max(from, this.edgesSeconds[bin]),
        );
      }
    }
    return this.perSecond(totals, 100);
  }

  /** At each edge, for how long the controller's next step has been due. NaN once it has run its last. */
  secondsBehind({ startSeconds, timeSeconds }: ControllerView): Float64Array {
    return this.edgesSeconds.map((edge) =>
      tidy(Math.max(0, edge - (timeSeconds.at(rowsBelow(startSeconds, edge)) ?? NaN))),
    );
  }

  /** Ends a line with the bin of the controller's last step. */
  endWith({ startSeconds }: ControllerView, values: Float64Array): Float64Array {
    const last = this.binAt(numberAt(startSeconds, -1));
    return values.fill(values[last], last + 1).fill(NaN, last + 2);
  }

  private binAt(seconds: number): number {
    return Math.max(0, Math.min(Math.floor(seconds / this.widthSeconds + 1e-9), this.count - 1));
  }

  /** The last value is repeated at the last edge, to close the line. */
  private perSecond(totals: Float64Array, scale: number): Float64Array {
    return totals.map((_, edge) => {
      const bin = Math.min(edge, this.count - 1);
      return tidy((scale * totals[bin]) / (this.edgesSeconds[bin + 1] - this.edgesSeconds[bin]));
    });
  }
}

/** Without the noise that adding up leaves in the last digits. */
const tidy = (value: number): number => Number(value.toPrecision(9));
