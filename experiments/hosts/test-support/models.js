// eslint-disable-next-line no-restricted-imports -- this is loaded as a user's model file
import { real, SimObject, vec3 } from 'mirrorlab';

/** Depends on everything that it reads and is told, so that any difference between two runs reaches the fingerprint. */
export class Mixer extends SimObject {
  other = this.input(real);
  value = this.output(real);
  position = this.output(vec3);
  #x = 0;

  onEvent({ data }) {
    this.#x += data;
  }

  step({ dt, random }) {
    this.#x += ((this.other.read() ?? 0) - this.#x + random()) * dt;
    this.value.set(this.#x);
    if (random() < 0.5) this.position.set({ x: 2 * random(), y: this.#x, z: 0 });
    if (this.params.tells && random() < 0.2) this.send(this.params.tells, 'nudge', random());
  }
}

export class Spark extends SimObject {
  value = this.output(real);

  step({ random }) {
    this.value.set(random());
    if (random() < 0.1) this.remove();
  }
}

/** Makes sparks, and follows the newest that it knows of, wherever that is. */
export class Juggler extends SimObject {
  other = this.input(real);
  value = this.output(real);

  step({ random }) {
    if (random() < 0.15) this.spawn(Spark);
    const spark = this.find(Spark).at(-1);
    if (spark) this.other.connect(`${spark}.value`);
    this.value.set(this.other.read() ?? 0);
  }
}

/** From the time `at` on, it does what `act` names. */
export class Trouble extends SimObject {
  value = this.output(real);

  step({ time }) {
    this.value.set(time);
    if (time >= this.params.at) ACTS[this.params.act]();
  }
}

const ACTS = {
  throw() {
    throw new Error('out of order');
  },
  stray: () => void Promise.reject(new Error('late')),
  exit: () => process.exit(3),
  print: () => process.stdout.write('chatter\n'),
  loop() {
    process.stderr.write(`looping in ${process.pid}\n`);
    for (;;);
  },
};

let made = 0;

/** It fails once the scenario has been checked, which makes one: when its controller is being made. */
export class Stillborn extends SimObject {
  constructor() {
    super();
    if (++made > 1) throw new Error('not again');
  }

  step() {}
}

/** In a controller's own process, it ends that process or never lets it start. */
export class NonStarter extends SimObject {
  constructor() {
    super();
    if (process.send) ACTS[this.params.act]();
  }

  step() {}
}
