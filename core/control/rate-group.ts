import { Ledger } from '../objects/ledger.ts';
import type { Referential, Rota, Stepper } from '../objects/referential.ts';
import type { Step } from '../objects/sim-object.ts';
import { Ticker } from '../rate.ts';

/** In the place of a member that has left. */
const VACANT: Stepper = { step: () => undefined };

/** Objects that always step together. Scheduling these, not each object, keeps the queue out of the busiest path. */
export class RateGroup implements Rota {
  readonly rateHz: number;
  readonly level: number;
  readonly ticker: Ticker;
  steppedUs = -1;
  steppers: Stepper[] = [];
  ledger = new Ledger();
  #members: Referential[] = [];
  /** The `step` of each stepper. Called from here, it is not compiled into the loop, which would leave no room for its ports. */
  #methods: Stepper['step'][] = [];
  #vacancies = 0;
  /** The place whose turn it is, or the number of places once all have had theirs. */
  #turn = 0;

  constructor(rateHz: number, level: number, fromUs: number) {
    this.rateHz = rateHz;
    this.level = level;
    this.ticker = new Ticker(rateHz, fromUs);
  }

  get isEmpty(): boolean {
    return this.#members.length === this.#vacancies;
  }

  /** During `step`, or after it has thrown. */
  get running(): Referential {
    return this.#members[this.#turn < this.#members.length ? this.#turn : this.ledger.judged];
  }

  /** How many members the last `step` got through. */
  get stepped(): number {
    if (this.#turn === this.steppers.length) return this.#turn - this.#vacancies;
    return this.steppers.slice(0, this.#turn).filter((stepper) => stepper !== VACANT).length;
  }

  add(object: Referential): void {
    object.join(this, this.#members.length);
    this.#members.push(object);
    this.#methods.push(VACANT.step);
  }

  /** The others close ranks only once half of the places are vacant, so that a removal costs the same in any group. */
  remove(object: Referential): void {
    const place = object.leave();
    this.steppers[place] = VACANT;
    this.ledger.retire(place);
    if (2 * ++this.#vacancies > this.#members.length) this.#closeRanks();
  }

  step(step: Step): void {
    this.#turn = 0;
    try {
      this.#stepMembers(step);
    } finally {
      this.#seal(step.timeUs);
    }
    this.steppedUs = step.timeUs;
  }

  #stepMembers(step: Step): void {
    const { steppers } = this;
    const methods = this.#methods;
    for (let place = 0; place < steppers.length; this.#turn = ++place) {
      const stepper = steppers[place];
      if (methods[place] !== stepper.step) methods[place] = stepper.step;
      methods[place].call(stepper, step);
    }
  }

  /** If a member's draft cannot be judged, it is the one that failed, though those after it have stepped. */
  #seal(timeUs: number): void {
    try {
      this.ledger.seal(this.#turn, timeUs);
    } catch (error) {
      this.#turn = this.ledger.judged;
      throw error;
    }
  }

  #closeRanks(): void {
    const staying = this.#members.filter((_, place) => this.steppers[place] !== VACANT);
    for (const member of staying) member.leave();
    [this.#members, this.steppers, this.#methods, this.ledger, this.#vacancies] = [[], [], [], new Ledger(), 0];
    for (const member of staying) this.add(member);
  }
}
