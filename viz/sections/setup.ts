import type { FaultSpan, InputFile } from '../../experiments/result.ts';
import type { RunView } from '../../experiments/run-view.ts';
import { html, type Content } from '../page/html.ts';
import { facts, table, type Section } from '../page/parts.ts';
import { formatNumber } from '../text.ts';

/** What was run, and how to run it again. */
export function setupSection({ result, settings, faults }: RunView, command: string): Section {
  return {
    id: 'setup',
    title: 'How to repeat it',
    body: [
      html`<pre class="command">${command}</pre>`,
      facts([
        ...settings,
        ['Seed', result.seed],
        ['Fingerprint', html`<code>${result.fingerprint}</code>`],
        ['Version', `mirrorlab ${result.version}`],
      ]),
      faults.length > 0 && faultTable(faults),
      result.inputs.length > 0 && inputTable(result.inputs),
    ],
  };
}

function faultTable(faults: readonly FaultSpan[]): Content {
  const time = (seconds: number): string => (Number.isFinite(seconds) ? formatNumber(seconds, 9) : 'never heals');
  return table(faults, [
    { heading: 'Fault', isText: true, cell: ({ label }) => label },
    { heading: 'From', unit: 's, host time', cell: ({ fromSeconds }) => time(fromSeconds) },
    { heading: 'Until', unit: 's, host time', cell: ({ untilSeconds }) => time(untilSeconds) },
  ]);
}

function inputTable(inputs: readonly InputFile[]): Content {
  return table(inputs, [
    { heading: 'Input file', isText: true, cell: ({ path }) => html`<code>${path}</code>` },
    { heading: 'Role', isText: true, cell: ({ role }) => role },
    { heading: 'Read as', isText: true, cell: ({ notes }) => notes.map((phrase) => html`<div>${phrase}</div>`) },
    { heading: 'SHA-256', cell: ({ sha256 }) => html`<code title="${sha256}">${sha256.slice(0, 12)}…</code>` },
  ]);
}
