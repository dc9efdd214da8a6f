// Streams a PGN file through the review. This thread reads and writes; only games with an ending go to the solver's.

import { closeSync, fstatSync, openSync, type Stats, statSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import picocolors from 'picocolors';
import { ZugzwangError } from '../base/errors.js';
import { makePgn, type PgnGame } from '../chess/pgn.js';
import { type PgnEntry, readPgn } from '../chess/pgn-read.js';
import { annotateGame, type GameReview, puzzleGame } from '../review/index.js';
import { NO_ENDING } from '../review/report.js';
import { pliesToEnding } from '../review/reviewer.js';
import type { Event } from './answer.js';
import { describeFailure, EXIT, type Failure } from './failure.js';
import { readLines } from './input.js';
import type { CommonOptions } from './options.js';
import { writeLines } from './output.js';
import { brokenGamePgn, reviewJson, reviewText, Summary } from './print/review.js';
import { ProgressLine } from './progress.js';
import { useColor } from './run.js';
import { SolverThread } from './solver-thread.js';

export interface ReviewFlags extends CommonOptions {
  readonly output?: string;
  readonly puzzles?: string;
  readonly thorough?: boolean;
  readonly encoding?: string;
}

const LONGEST_GAME = 4_000_000;
const [STDIN, STDOUT] = [0, 1];

function isSameFile(a: Stats | undefined, b: Stats | undefined): boolean {
  return a?.isFile() === true && a.dev === b?.dev && a.ino === b.ino;
}

/** Links and redirections count, since writing to the input would destroy it or never end. */
function refuseOverwriting(path: string, { output, puzzles }: ReviewFlags): void {
  const input = path === '-' ? fstatSync(STDIN) : statSync(path);
  const [games, keys] = [output, puzzles].map((file) => (file ? statSync(file, { throwIfNoEntry: false }) : undefined));
  if ([games, keys, fstatSync(STDOUT)].some((target) => isSameFile(input, target)))
    throw new ZugzwangError('usage', 'The review would overwrite the file that it reads: name another to write to.');
  if (isSameFile(games, keys) || (output && puzzles && resolve(output) === resolve(puzzles)))
    throw new ZugzwangError('usage', '--output and --puzzles name the same file.');
}

class FileReview {
  readonly summary = new Summary();
  readonly thread = new SolverThread();
  readonly progress = new ProgressLine();
  exit: number = EXIT.answered;
  private readonly gamesFile: number | undefined;
  private readonly puzzlesFile: number | undefined;
  private toldOfEncoding = false;

  constructor(
    private readonly flags: ReviewFlags,
    private readonly module: string,
  ) {
    [this.gamesFile, this.puzzlesFile] = [flags.output, flags.puzzles].map((file) => {
      return file === undefined ? undefined : openSync(file, 'w');
    });
  }

  private warn(message: string): void {
    this.progress.clear();
    console.error(message);
  }

  private async writeGame(pgn: () => string): Promise<void> {
    if (this.gamesFile !== undefined) writeFileSync(this.gamesFile, `${pgn()}\n`);
    else if (!this.flags.json) await writeLines([pgn()]);
  }

  /** The review of a game, or why there is none. */
  private async solve(game: PgnGame, { line, text = '' }: PgnEntry): Promise<GameReview | Failure> {
    if (pliesToEnding(game) === undefined) return NO_ENDING;
    let last: Event | undefined;
    const request = { module: this.module, input: text, options: { ...this.flags, json: true }, color: false };
    this.progress.show({ stage: `game ${this.summary.games}, at line ${line}` });
    await this.thread.respond(request, (event) => {
      last = event;
    });
    this.progress.clear();
    if (last?.type === 'failed') return { ...last.failure, message: `Line ${line}: ${last.failure.message}` };
    const { review, warning } = last?.type === 'answered' ? JSON.parse(last.output) : NO_ENDING;
    if (warning) this.warn(warning);
    const message = `Line ${line}: the memory ran out on this game. Raise it with --memory.`;
    return review ?? { code: 'out-of-memory', message, exit: EXIT.unknown };
  }

  private async fail({ code, message, place, exit }: Failure, { line }: PgnEntry): Promise<void> {
    this.summary.failed++;
    this.exit = Math.max(this.exit, exit);
    if (!this.flags.json) this.warn(message);
    else await writeLines([JSON.stringify({ game: this.summary.games, error: { code, message, line, ...place } })]);
  }

  private async skip(reason: string, entry: PgnEntry): Promise<void> {
    this.summary.skipped++;
    await this.writeGame(() => `${entry.text}\n`);
    if (!this.flags.json) this.warn(`${reason} The game is copied as it is.`);
    else await writeLines([JSON.stringify({ ...reviewJson(this.summary.games, entry), status: 'skipped', reason })]);
  }

  private async report(game: PgnGame, review: GameReview, entry: PgnEntry): Promise<void> {
    const { flags, summary, puzzlesFile } = this;
    summary.add(review);
    if (review.undecided.length > 0) this.exit = Math.max(this.exit, EXIT.unknown);
    await this.writeGame(() => makePgn(annotateGame(game, review)));
    if (puzzlesFile !== undefined)
      for (const puzzle of review.puzzles) writeFileSync(puzzlesFile, `${makePgn(puzzleGame(game, puzzle))}\n`);
    if (flags.json) await writeLines([JSON.stringify(reviewJson(summary.games, entry, review))]);
    else if (flags.output !== undefined && review.ending)
      await writeLines([reviewText(summary.games, game, review, picocolors.createColors(useColor()))]);
  }

  async take(entry: PgnEntry): Promise<void> {
    const { game, error, line, text } = entry;
    this.summary.games++;
    if (!this.toldOfEncoding && text?.includes('\uFFFD')) {
      this.toldOfEncoding = true;
      const lost = `bytes that are not ${this.flags.encoding ?? 'UTF-8'} are replaced with \uFFFD, here and from here on`;
      this.warn(`Line ${line}: ${lost}. To keep them, name the file's encoding, as in --encoding windows-1252.`);
    }
    if (error?.code === 'pgn-variant') return this.skip(error.message, entry);
    if (error) {
      await this.writeGame(() => brokenGamePgn(entry, error.message));
      return this.fail(describeFailure(error), entry);
    }
    const review = await this.solve(game, entry);
    if ('mistakes' in review) return this.report(game, review, entry);
    await this.writeGame(() => makePgn(game));
    return this.fail(review, entry);
  }

  async close(): Promise<void> {
    for (const file of [this.gamesFile, this.puzzlesFile]) if (file !== undefined) closeSync(file);
    await this.thread.close();
  }
}

/** Reviews every game of a file, and gives the exit status. `module` exports the `answer` for one game. */
export async function reviewFile(path: string, flags: ReviewFlags, module: string): Promise<number> {
  refuseOverwriting(path, flags);
  const run = new FileReview(flags, module);
  let interrupted = false;
  const interrupt = (): void => {
    interrupted = true;
    if (path === '-') process.stdin.destroy();
  };
  process.once('SIGINT', interrupt);
  try {
    for await (const entry of readPgn(readLines(path, flags.encoding), { mostCharacters: LONGEST_GAME })) {
      await run.take(entry);
      if (interrupted) break;
    }
  } catch (error) {
    if (!interrupted) throw error;
  } finally {
    process.off('SIGINT', interrupt);
    await run.close();
  }
  if (interrupted) console.error(`Interrupted after game ${run.summary.games}. The rest of the file is not written.`);
  if (!flags.json) (flags.output === undefined ? console.error : console.log)(run.summary.text(flags.puzzles));
  return interrupted ? EXIT.unknown : run.exit;
}
