import type { RunView } from '../experiments/run-view.ts';
import { renderPage, type ReportFiles } from './page/page.ts';
import { runPlots } from './plots/run-plots.ts';
import { behavioursSection } from './sections/behaviours.ts';
import { costSection } from './sections/cost.ts';
import { guaranteesSection } from './sections/guarantees.ts';
import { measuresSection } from './sections/measures.ts';
import { ownMeasuresSection } from './sections/own-measures.ts';
import { ownershipSection } from './sections/ownership.ts';
import { problemsSection, statusOf } from './sections/problems.ts';
import { setupSection } from './sections/setup.ts';
import { signalsSection } from './sections/signals.ts';
import { countOf, formatNumber } from './text.ts';

export interface ReportOptions {
  /** The command that repeats the run. */
  command: string;
  /** Opens the page zoomed on this moment. */
  focusSeconds?: number;
}

/**
 * The files of a run's report, by relative path: `report.html`, and `plots/NAME` as `.svg`, `.png`, `.csv` and
 * `.vl.json`. Writes nothing. A repeated run gives the same bytes.
 */
export async function renderReport(run: RunView, { command, focusSeconds }: ReportOptions): Promise<ReportFiles> {
  const { result } = run;
  const plots = runPlots(run);
  const behaviours = await behavioursSection(run);
  return renderPage({
    title: result.name,
    status: statusOf(result),
    summary: [
      `${formatNumber(result.simulatedSeconds, 6)} s simulated`,
      countOf(Object.keys(result.controllers).length, 'controller'),
      countOf(result.steps, 'object step'),
      `seed ${result.seed}`,
    ].join(' · '),
    plots: plots.all,
    focusSeconds,
    sections: (show) => [
      problemsSection(result),
      measuresSection(run, plots),
      ownMeasuresSection(result),
      signalsSection(run, plots, show),
      ownershipSection(run, plots, show),
      behaviours,
      guaranteesSection(result),
      costSection(run, plots, show),
      setupSection(run, command),
    ],
  });
}
