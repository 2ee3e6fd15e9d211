#!/usr/bin/env node
import { CommanderError } from 'commander';
import { InputError } from '../core/errors.ts';
import { keepHeapSmall, optimiseLate, optimiseSetUpLightly } from '../experiments/engine-flags.ts';
import { StrayError } from '../experiments/stray-error.ts';
import { startLayoutThread } from '../viz/figures/layout-thread.ts';
import { programFor } from './program.ts';
import { printable } from './terminal.ts';

const FAILED = 1;
const BAD_INPUT = 2;

const [word] = process.argv.slice(2);
if (word === 'run') {
  optimiseLate();
  optimiseSetUpLightly();
  keepHeapSmall();
  // A short run is over before Vega has loaded, so the two start together.
  startLayoutThread();
}
const program = await programFor(word);

// A reader that has seen enough, such as `head`, is no error.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof InputError || error instanceof StrayError) console.error(printable(`error: ${error.message}`));
  else if (!(error instanceof CommanderError)) throw error;
  else if (error.exitCode !== 0) {
    const hint = await (await import('./hints.ts')).hintFor(error, word);
    if (hint) console.error(printable(hint));
  }
  process.exitCode =
    error instanceof CommanderError && error.exitCode === 0 ? 0 : error instanceof StrayError ? FAILED : BAD_INPUT;
}

// A timer that a model left running would keep the process alive.
process.stdout.write('', () => setTimeout(() => process.exit()).unref());
