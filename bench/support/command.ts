import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import type { RunResult } from '../../experiments/result.ts';
import { CLI } from './built.ts';
import { scratch } from './scratch.ts';
import { timedNode, type TimedNode } from './timing.ts';

export interface TimedRun extends TimedNode {
  readonly result: RunResult;
}

/** `mirrorlab run` as a whole command, with its report. */
export function timedRun(scenario: string, ...options: string[]): TimedRun {
  const out = join(scratch, 'out');
  const done = timedNode([CLI, 'run', scenario, ...options, '--json', '--out', out]);
  rmSync(out, { recursive: true });
  return { ...done, result: JSON.parse(done.stdout) as RunResult };
}

/** Seconds from the start of `mirrorlab run` until it first shows its progress, which it does only after a step. */
export async function secondsUntilRunning(scenario: string): Promise<number> {
  const out = join(scratch, 'out');
  const beganMs = performance.now();
  const child = spawn(process.execPath, [CLI, 'run', scenario, '--out', out], { stdio: ['ignore', 'ignore', 'pipe'] });
  const exit = once(child, 'exit');
  const said = String(await Promise.race([once(child.stderr, 'data'), exit]));
  const seconds = (performance.now() - beganMs) / 1e3;
  child.kill('SIGKILL');
  await exit;
  rmSync(out, { recursive: true, force: true });
  if (!said.startsWith('running: ')) throw new Error(`${scenario} showed no progress: ${said}`);
  return seconds;
}

/** The smallest world worth a run: a sine, and a probe that reads it over a network. */
export const PAIR = {
  duration: '10s',
  objects: { wave: { type: 'Sine', on: 'a' }, view: { type: 'Probe', on: 'b', inputs: { value: 'wave.value' } } },
  network: { delay: '90ms', jitter: '5ms' },
};
