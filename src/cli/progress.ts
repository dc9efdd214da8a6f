import cliProgress from 'cli-progress';
import type { Progress } from '../base/budget.js';

/** One line of progress on standard error. Off a terminal it prints nothing. */
export class ProgressLine {
  private bar: cliProgress.SingleBar | undefined;

  show({ stage, done, total }: Progress): void {
    if (!process.stderr.isTTY) return;
    if (!this.bar) {
      this.bar = new cliProgress.SingleBar({
        clearOnComplete: true,
        format: (options, { progress }, { label, bounded }) =>
          bounded
            ? `${cliProgress.Format.BarFormat(progress, options)} ${Math.floor(progress * 100)}% ${label}`
            : label,
        ...{ barsize: 24, barCompleteChar: '█', barIncompleteChar: '░' },
      });
      this.bar.start(1, 0, { label: stage });
    }
    const label = total === undefined && done !== undefined ? `${stage}: ${done.toLocaleString('en')}` : stage;
    this.bar.update(total ? (done ?? 0) / total : 0, { label, bounded: total !== undefined });
  }

  clear(): void {
    this.bar?.stop();
    this.bar = undefined;
  }
}
