import test from 'ava';
import { real, run, SimObject } from '../index.ts';

class Clock extends SimObject {
  static migrates = true;
  state = {};
  value = this.output(real);

  step({ time }) {
    this.value.set(time * time);
  }
}

class Follower extends SimObject {
  static migrates = true;
  state = {};
  value = this.input(real, { immediate: true });

  step() {
    this.note('kind', this.value.reading().kind);
  }
}

/** The kinds of all reads in a second, once `maker` has spawned an object of this class. */
async function kindsRead(Made, scenario, universe = undefined) {
  class Maker extends SimObject {
    step({ time }) {
      if (time === 0) this.spawn(Made, { universe });
    }
  }
  const objects = { maker: { type: 'Maker', on: 'a' }, ...scenario.objects };
  const { result, notes, owners } = await run(
    { duration: '1s', ...scenario, objects },
    { models: { Maker, Made, Clock } },
  );
  return { status: result.status, kinds: [...new Set(notes.map(({ data }) => data))], owners };
}

test('immediate inputs of spawned parts are exact on the controller that their needs put them on', async (t) => {
  const needy = (Model) =>
    class extends Model {
      static needs = ['sound'];
    };
  const [NeedyClock, NeedyFollower] = [needy(Clock), needy(Follower)];
  class Whole extends SimObject {
    clock = this.part(NeedyClock);
    follower = this.part(NeedyFollower, { inputs: { value: this.clock.output('value') } });
    step() {}
  }
  const controllers = { a: {}, b: { capabilities: ['sound'] } };
  const { status, kinds } = await kindsRead(Whole, { controllers });
  t.deepEqual([status, kinds], ['finished', ['exact']]);
});

test('and so are those of a spawned object that has migrated', async (t) => {
  class Mover extends SimObject {
    static migrates = true;
    state = {};
    clock = this.part(Clock);
    value = this.input(real, { immediate: true, from: this.clock.output('value') });

    step({ timeUs }) {
      if (timeUs === 200_000) this.migrate({ site: 'b' });
      this.note('kind', this.value.reading().kind);
    }
  }
  const found = await kindsRead(Mover, { controllers: { a: {}, b: {} }, universes: { u: 'Active' } }, 'u');
  t.deepEqual([found.status, found.kinds], ['finished', ['exact']]);
  t.regex(JSON.stringify(found.owners), /"b"/);
});
