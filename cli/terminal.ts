import { StrayError } from '../experiments/stray-error.ts';
import { withThousands } from '../experiments/thousands.ts';

/**
 * Runs `work` with a signal that Ctrl-C aborts, so that it can keep what it has; a stray error does the same, and is
 * thrown afterwards. Meanwhile, what models print goes to standard error, since standard output is the result's alone.
 */
export async function interruptibly<T>(work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const interruption = new AbortController();
  const abort = (): void => interruption.abort();
  const strays: StrayError[] = [];
  const onStray = (error: unknown): void => {
    strays.push(new StrayError(error));
    interruption.abort(strays[0]);
  };
  process.once('SIGINT', abort).once('SIGTERM', abort).on('uncaughtException', onStray);
  process.stdout.write = process.stderr.write.bind(process.stderr);
  try {
    const result = await work(interruption.signal);
    if (strays.length === 0) return result;
    throw strays[0];
  } finally {
    Reflect.deleteProperty(process.stdout, 'write');
    process.off('SIGINT', abort).off('SIGTERM', abort).off('uncaughtException', onStray);
  }
}

/** Users' text must not steer the terminal. */
export const printable = (text: string): string => text.replace(/(?!\n)\p{Cc}/gu, '\uFFFD');

/** Columns of text: the first flush left, the others flush right. */
export function table(rows: readonly (readonly string[])[]): string[] {
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  return rows.map((row) =>
    row.map((cell, i) => (i === 0 ? cell.padEnd(widths[i]) : cell.padStart(widths[i]))).join('  '),
  );
}

/** Three significant digits, or all the digits of a large whole part. */
export function figure(value: number | null): string {
  if (value === null) return '-';
  if (value !== 0 && (Math.abs(value) < 1e-4 || Math.abs(value) >= 1e12)) return value.toExponential(1);
  if (Math.abs(value) < 1000) return String(Number(value.toPrecision(3)));
  return withThousands(Math.round(value));
}
