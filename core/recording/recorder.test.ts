import test from 'ava';
import { actor, MS, ROUGH, run, source, SYNC_MODES, viewer } from '../../test-support/worlds.ts';
import { real, SimObject, string } from '../index.ts';
import { READ_KINDS } from '../signals/reader.ts';
import { columnOf } from './column.ts';
import { READ, Recording } from './recording.ts';

const Clock = source((time) => time);
const watching = (Source, Model, sketch = {}) => ({
  ...sketch,
  objects: { it: { Model: Source }, view: { Model, on: 'b', inputs: { value: 'it.value' } } },
  watch: ['view.value'],
});

test('a watch records what the model read, and the true samples of its source', (t) => {
  for (const sync of SYNC_MODES) {
    const { Model, seen } = viewer();
    const { recording } = run(watching(Clock, Model, { sync, network: ROUGH }));
    const column = (kind, name: string, index: number) => [...columnOf(recording.all(kind).get(name), index)];
    const kinds = seen.map(({ kind }) => READ_KINDS.indexOf(kind));
    const values = seen.flatMap(({ value }) => value ?? []);
    const samples = seen.map(({ timeUs }) => timeUs / 1e6);
    t.deepEqual(column('reads', 'view.value', READ.kind), kinds);
    t.deepEqual(column('values', 'view.value', 0), values);
    t.deepEqual(column('samples', 'it.value', 2), samples);
  }
});

test('a watch follows its input to an object made during the run', (t) => {
  class Seeker extends SimObject {
    value = this.input(real);

    step() {
      for (const name of this.find(Clock)) this.value.connect(`${name}.value`);
    }
  }
  const Maker = actor((self, { time }) => time === 0.2 && self.spawn(Clock));
  const objects = { maker: { Model: Maker }, seeker: { Model: Seeker, on: 'b' } };
  const { recording } = run({ objects, classes: { Clock }, watch: ['seeker.value'] });
  t.deepEqual(recording.all('sources').get('seeker.value').rows().texts, ['maker#1.value']);
  t.is(recording.all('samples').get('maker#1.value').get(0, 0), 220 * MS);
  t.like(JSON.parse(recording.all('births').get('maker#1').text(0)), { type: 'Clock', bornUs: 200 * MS + 1 });
});

test('a recording passed on in chunks is the same recording, texts included', (t) => {
  const sketch = watching(source(String, string), viewer().Model);
  const copy = new Recording();
  const { recording } = run(sketch);
  copy.append(recording.drain());
  copy.append(recording.drain());
  t.is(copy.all('values').get('view.value').length, 49);
  t.deepEqual(copy.drain(), run(sketch).recording.drain());
});
