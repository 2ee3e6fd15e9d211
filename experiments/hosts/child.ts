// The process of one controller. It is started by SiteProcess, which also ends it.
import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { InputError } from '../../core/errors.ts';
import { takePart } from '../../transport/zeromq/member.ts';
import { PULSE_MS } from '../../transport/zeromq/waiting.ts';
import { collectAlone, keepHeapSmall, optimiseSetUpLightly, settingUp } from '../engine-flags.ts';
import { prepare } from '../experiment.ts';
import type { Scenario } from '../scenario/schema.ts';
import { StrayError } from '../stray-error.ts';
import { manifestOf } from './manifest.ts';
import { LIFELINE_FD, type News, type Orders } from './site-process.ts';

/** The pipe closes however the parent dies. A thread of its own notices that even while a model is in an endless loop. */
const DIE_WITH_PARENT = `
  const die = () => process.kill(process.pid, 'SIGKILL');
  import('node:net').then(({ Socket }) => new Socket({ fd: ${LIFELINE_FD} }).on('error', die).on('close', die).resume());
`;

const tell = (news: News): void => void process.send?.(news, undefined, undefined, () => undefined);

keepHeapSmall();
collectAlone();
optimiseSetUpLightly();
new Worker(DIE_WITH_PARENT, { eval: true });
// Ctrl-C reaches the parent too, which then asks for the results so far.
process.on('SIGINT', () => undefined);
setInterval(() => tell({ kind: 'pulse' }), PULSE_MS);

const [{ content, folder, settings }] = (await once(process, 'message')) as [Orders];
try {
  const experiment = await prepare(content as Scenario, { folder }, 'disk');
  process.on('uncaughtException', (error) => {
    tell({ kind: 'stray', message: new StrayError(error).locate(experiment.models).message });
  });
  const manifest = manifestOf(experiment, settings.clock);
  const onListening = (address: string): void => tell({ kind: 'listening', address });
  // The controller is made before anything is awaited, and steps after.
  const ending = await settingUp(() => takePart(experiment.plan, manifest, settings, onListening));
  tell({ kind: 'ending', ending });
} catch (error) {
  process.removeAllListeners('uncaughtException');
  if (!(error instanceof InputError)) throw error;
  tell({ kind: 'bad-input', message: error.message });
}
