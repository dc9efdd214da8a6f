// Answers requests on a worker, and holds each to `--time` and `--memory` from outside, whatever the command.
import { holdsMuchOf, watchProcess } from '../node/process-budget.js';
import { isOutOfMemory, WorkerHost } from '../node/worker-host.js';
import type { Event, Request } from './answer.js';
import type { Written } from './certify.js';
import { describeFailure, EXIT } from './failure.js';
import { finishReport, type Report } from './report.js';

type Limit = 'time' | 'memory';

function unknownEvent(stopped: Limit, { options }: Pick<Request, 'options'>, soFar?: Report['body']): Event {
  const budget = stopped === 'time' ? `${options.time} s` : `${options.memory} MB`;
  const cause = `the ${stopped} budget of ${budget} ran out. Raise it with --${stopped}.`;
  const text = soFar === undefined ? `Unknown: ${cause}` : `${soFar}\nThe answer is not whole: ${cause}`;
  const json = typeof soFar === 'object' ? soFar : { status: 'unknown' };
  const output = options.json ? JSON.stringify({ ...json, stopped }) : text;
  return { type: 'answered', output, exit: EXIT.unknown };
}

/** The last event of a request whose thread died. */
export function crashEvent(error: unknown, request: Pick<Request, 'options'>): Event {
  return isOutOfMemory(error) ? unknownEvent('memory', request) : { type: 'failed', failure: describeFailure(error) };
}

/**
 * Runs requests one after another. The first Ctrl-C asks the solver for what it knows; a second quits. A solver that
 * passes its budget loses its thread, and an answer that it had already given is still printed.
 */
export class SolverThread {
  interrupted = false;
  private host: WorkerHost<Request, void, Event> | undefined;

  /** With `keepsNothing`, no request needs what an earlier one has left in the thread. */
  constructor(private readonly options: { readonly keepsNothing?: boolean } = {}) {}

  async respond(request: Request, emit: (event: Event) => void): Promise<void> {
    const interrupt = (): void => {
      this.interrupted = true;
      this.host?.interrupt();
    };
    let [report, written, ended] = [undefined as Report | undefined, [] as Written[], false];
    let soFar: Report['body'] | undefined;
    process.once('SIGINT', interrupt);
    const overrun = await this.run(request, (event) => {
      if (event.type === 'report') report = event.report;
      else if (event.type === 'fallback') soFar = event.body;
      else if (event.type === 'certified') written.push(event.written);
      ended ||= event.type === 'answered' || event.type === 'failed';
      emit(event);
    });
    process.off('SIGINT', interrupt);
    if (!overrun || ended) return;
    if (!report) return emit(unknownEvent(overrun, request, soFar));
    const fates = report.subjects.map((_, index) => written[index] ?? { reason: overrun });
    emit({ type: 'answered', ...finishReport(report, fates, this.interrupted) });
  }

  /** Gives the limit for which the thread was ended, if any. */
  private async run(request: Request, emit: (event: Event) => void): Promise<Limit | undefined> {
    const { time: seconds, proofTime, memory: megabytes } = request.options;
    this.host ??= new WorkerHost(new URL('./answer.js', import.meta.url), 'respond', { megabytes });
    let endWatch = (): void => {};
    const overrun = await new Promise<Limit | undefined>((resolve) => {
      // The solver's clock starts once its code is loaded, and so does the clock that watches it.
      const hear = (event: Event): void => {
        if (event.type === 'loaded') endWatch = watchProcess({ seconds, megabytes }, resolve);
        else emit(event);
        if (event.type !== 'report' || !proofTime) return;
        endWatch();
        endWatch = watchProcess({ seconds: proofTime, megabytes }, resolve);
      };
      this.host?.run({ ...request, processMegabytes: megabytes }, hear).then(
        () => resolve(undefined),
        (error) => resolve(isOutOfMemory(error) ? 'memory' : void emit(crashEvent(error, request))),
      );
    });
    endWatch();
    // The memory of a kernel is freed late, and would count against the next request.
    const isLarge = this.options.keepsNothing && holdsMuchOf(megabytes);
    if (overrun || isLarge) await this.close();
    return overrun;
  }

  async close(): Promise<void> {
    await this.host?.close();
    this.host = undefined;
  }
}
