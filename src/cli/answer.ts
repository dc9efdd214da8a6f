// What a command that answers one input at a time provides, and what it is given.
import picocolors from 'picocolors';
import { type Budget, Meter, type Progress } from '../base/budget.js';
import { memorySignal } from '../node/process-budget.js';
import { type CertificateSource, type Written, writeProof } from './certify.js';
import { describeFailure, EXIT, type Failure } from './failure.js';
import { type CommonOptions, solverMegabytes } from './options.js';
import { PNG_COST } from './picture.js';
import { finishReport, isList, type Report, type Subject } from './report.js';

/** Functions that colour text, or leave it plain. */
export type Colors = ReturnType<typeof picocolors.createColors>;

/** What a command's `answer` returns. */
export interface Answer {
  /** Printed with `--json`. */
  readonly json: object;
  /** Printed otherwise; it is not called with `--json`. */
  readonly text: () => string;
  /** One of `EXIT`; `answered` by default. */
  readonly exit?: number;
  /** Fields of `json` that change if a proof given to `certify` is not written after all. */
  readonly ifUncertified?: object;
}

/** What a command's `answer` may use. */
export interface Context {
  readonly budget: Budget;
  readonly colors: Colors;
  /** Prints for a person at once, while the work goes on. Silent with `--json`. */
  print(text: string): void;
  /** Gives the answer so far. It is printed if the thread has to be ended for passing its budget. */
  fallBackOn(answer: Answer): void;
  /**
   * Adds a proof to the file named by `--certificate`, if there is one. It is made and written after the answer, in
   * what is left of the budget. The answer then says which subjects are covered; the default is its result.
   */
  certify(proof: CertificateSource, subject?: Subject): void;
  /** Writes the files named by `--svg` and `--png`; `draw` is called only if there is one. */
  picture(draw: () => string | Promise<string>): Promise<void>;
  /** Adds games to the file named by `--pgn`, if there is one. */
  writePgn(text: string): void;
}

/** The `answer` that a command's module exports. */
export type Answerer<Options = CommonOptions> = (input: string, options: Options, context: Context) => Promise<Answer>;

interface CommandModule {
  readonly answer: Answerer;
  /** Imports a large solver before the clocks start, so that the watch does not count time which the solver has not had. */
  readonly load?: (options: CommonOptions) => Promise<unknown>;
}

/** One input to answer. */
export interface Request {
  /** The URL of the command's module, which exports `answer`. */
  readonly module: string;
  readonly input: string;
  readonly line?: number;
  readonly options: CommonOptions;
  readonly color: boolean;
  /** The draft of the certificate, to append to. */
  readonly draft?: string;
  /** Solvers are stopped when the whole process holds more megabytes. Unset where it answers several inputs at once. */
  readonly processMegabytes?: number;
}

/** What is heard of a request. `report` comes before the proofs are written, and then `certified` for each. */
export type Event =
  | { readonly type: 'loaded' }
  | { readonly type: 'text'; readonly text: string }
  | { readonly type: 'progress'; readonly progress: Progress }
  | { readonly type: 'file'; readonly flag: string; readonly data: string }
  | { readonly type: 'picture'; readonly svg: string }
  | { readonly type: 'fallback'; readonly body: Report['body'] }
  | { readonly type: 'report'; readonly report: Report }
  | { readonly type: 'certified'; readonly written: Written }
  | { readonly type: 'answered'; readonly output: string; readonly exit: number }
  | { readonly type: 'failed'; readonly failure: Failure };

type Emit = (event: Event) => void;
type Proofs = { readonly proof: CertificateSource; readonly subject: Subject }[];

/** A solver may spend all of `--time`. This much more is left for its proof, within the tenth and the second allowed. */
const PROOF_GRACE = { share: 0.03, seconds: 0.3 };

function makeContext({ options, color }: Request, budget: Budget, proofs: Proofs, emit: Emit): Context {
  return {
    budget,
    colors: picocolors.createColors(color),
    print(text) {
      if (!options.json) emit({ type: 'text', text });
    },
    fallBackOn({ json, text }) {
      emit({ type: 'fallback', body: options.json ? json : text() });
    },
    certify(proof, subject = { part: 'result' }) {
      if (options.certificate !== undefined) proofs.push({ proof, subject });
    },
    async picture(draw) {
      if (options.svg === undefined && options.png === undefined) return;
      const svg = await draw();
      emit({ type: 'picture', svg });
    },
    writePgn(data) {
      if (options.pgn !== undefined) emit({ type: 'file', flag: 'pgn', data });
    },
  };
}

async function writeProofs({ draft, options }: Request, proofs: Proofs, meter: Meter, emit: Emit): Promise<Written[]> {
  const all: Written[] = [];
  /** Why the last result, or the file, was given up. */
  let failed: Written | undefined = draft === undefined ? { reason: 'file' } : undefined;
  for (const [index, { proof, subject }] of proofs.entries()) {
    if (!isList(subject) && failed?.reason !== 'file') failed = undefined;
    // A list must leave time for the results after it.
    const share = isList(subject)
      ? 1 / (1 + proofs.slice(index).filter((later) => !isList(later.subject)).length * 2)
      : 1;
    const written: Written =
      failed ?? (await writeProof(proof, draft as string, options.certificate as string, meter.share(share)));
    if (written.reason && (written.reason === 'file' || !isList(subject))) failed = { reason: written.reason };
    emit({ type: 'certified', written });
    all.push(written);
  }
  return all;
}

async function answerRequest(request: Request, interrupt: Budget['signal'], emit: Emit): Promise<Event> {
  const { options, processMegabytes } = request;
  const kept = options.png === undefined ? { seconds: 0, megabytes: 0 } : PNG_COST;
  const budget: Budget = {
    seconds: options.time && Math.max(options.time / 2, options.time - kept.seconds),
    megabytes: solverMegabytes(options.memory && options.memory - kept.megabytes),
    threads: options.threads,
    signal: processMegabytes === undefined ? interrupt : memorySignal(processMegabytes, interrupt),
    onProgress: (progress) => emit({ type: 'progress', progress }),
  };
  const seconds = (budget.seconds ?? Number.POSITIVE_INFINITY) * (1 + PROOF_GRACE.share) + PROOF_GRACE.seconds;
  const proofs: Proofs = [];
  const { answer, load } = (await import(request.module)) as CommandModule;
  await load?.(options);
  emit({ type: 'loaded' });
  const sharedMeter = new Meter({ ...budget, seconds });
  const answered = await answer(request.input, options, makeContext(request, budget, proofs, emit));
  const { exit = EXIT.answered, ifUncertified } = answered;
  const body = options.json ? answered.json : answered.text();
  const report: Report = { body, exit, ifUncertified, subjects: proofs.map(({ subject }) => subject) };
  if (proofs.length > 0) emit({ type: 'report', report });
  else if (options.certificate !== undefined && exit === EXIT.answered)
    return {
      type: 'answered',
      ...finishReport({ ...report, subjects: [{ part: 'result' }] }, [{ reason: 'uncovered' }]),
    };
  const proofMeter = options.proofTime ? new Meter({ ...budget, seconds: options.proofTime }) : sharedMeter;
  const written = await writeProofs(request, proofs, proofMeter, emit);
  return { type: 'answered', ...finishReport(report, written, interrupt?.aborted) };
}

/** Answers one request, on whichever thread calls it. The last event is `answered` or `failed`. */
export async function respond(request: Request, signal: Budget['signal'], emit: Emit): Promise<void> {
  try {
    emit(await answerRequest(request, signal, emit));
  } catch (error) {
    emit({ type: 'failed', failure: describeFailure(error) });
  }
}
