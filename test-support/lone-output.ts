import { Hash } from '../core/hash.ts';
import type { ValueType } from '../core/index.ts';
import { Ledger } from '../core/objects/ledger.ts';
import { OutputPort } from '../core/objects/output.ts';
import { Track } from '../core/objects/track.ts';

/** An output with no object around it. `seal` ends a step. */
export function loneOutput<T>(type: ValueType<T>, detectsJumps: boolean, Port = OutputPort) {
  const [output, ledger] = [new Port(type, {}), new Ledger()];
  output.open(new Track(type, detectsJumps), 0);
  ledger.add([output.history], new Hash());
  return { output, seal: (timeUs: number) => ledger.seal(1, timeUs), hash: () => ledger.hashOf(0) };
}
