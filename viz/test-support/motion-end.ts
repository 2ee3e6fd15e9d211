import type { Page } from 'playwright-core';

/** Waits until what is under way in the viewer has arrived: by the simulated time drawn, which no slow machine changes. */
export const motionEnd = (page: Page): Promise<void> =>
  page.evaluate(async () => {
    const timer = document.querySelector('[role=timer]') as HTMLElement;
    for (let start: number | undefined, seconds = 0; start === undefined || seconds < start + 0.4; start ??= seconds) {
      await new Promise((resolve) =>
        new MutationObserver((_, self) => resolve(self.disconnect())).observe(timer, { childList: true }),
      );
      seconds = timer.textContent.split(':').reduce((minutes, rest) => 60 * minutes + Number(rest), 0);
    }
  });
