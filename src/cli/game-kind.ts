// What `game solve` and `reduce` need from a kind of game. Each kind is one file, games/NAME.ts, that exports
// `kind`. NAME is the `game` field of its JSON files, and the stage that `reduce --to` names.
import type { Status } from '../base/budget.js';
import { quote, ZugzwangError } from '../base/errors.js';
import type { Context } from './answer.js';
import { loadPlugin, pluginNames } from './plugins.js';

type Eventually<Value> = Value | Promise<Value>;

export interface Solved {
  readonly json: {
    readonly status: Status;
    readonly winner: string | null;
    readonly moves: readonly unknown[];
    readonly [field: string]: unknown;
  };
  readonly text: () => string;
}

export interface Written {
  /** The game as `reduce --json` prints it. */
  readonly json: object;
  /** The game's file, where that is not its JSON. */
  readonly file?: () => string;
  /** What the game is, in a sentence or two. */
  readonly summary: string;
}

/** A game in progress against a person. Moves are the words that the person types. */
export interface Match {
  readonly sides: readonly string[];
  show(): string;
  turn(): string;
  moves(): readonly string[];
  /** The program's move for the side whose turn it is. */
  best(): string;
  play(move: string): void;
  /** How the game has ended, as a sentence; undefined while it goes on. */
  ending(): string | undefined;
}

export interface SolveRequest {
  /** `--strategy`: put the winner's whole strategy in the answer. */
  readonly strategy?: boolean;
  /** `--certificate` names a file, so a proof is worth the work; hand it to `context.certify`. */
  readonly certificate?: string;
}

export interface GameKind<Game> {
  /** Validates the parsed JSON of a file. */
  read(json: unknown): Eventually<Game>;
  write(game: Game): Eventually<Written>;
  solve(game: Game, context: Context, request: SolveRequest): Eventually<Solved>;
  /** An SVG picture. */
  draw?(game: Game): Eventually<string>;
  play?(game: Game, context: Context): Eventually<Match>;
  /** By the name of the kind that each gives; `reduce` takes the shortest chain. For `chess`, a `CompiledBoard`. */
  readonly reductions?: Readonly<Record<string, (game: Game, context: Context) => Eventually<unknown>>>;
}

export interface LoadedGame {
  readonly name: string;
  readonly kind: GameKind<unknown>;
  readonly game: unknown;
}

export function kindNames(): string[] {
  return pluginNames('games');
}

async function loadKind(name: string): Promise<GameKind<unknown>> {
  return (await loadPlugin<{ kind: GameKind<unknown> }>('games', name)).kind;
}

/** Reads a game file: JSON whose `game` field names its kind, or else QDIMACS. */
export async function readGame(text: string): Promise<LoadedGame> {
  if (!/^\s*[{[]/.test(text)) {
    if (/^\s*[^\scp;]/.test(text) && text.includes('{')) {
      const message = `The game starts with ${quote(text.trim())}, where JSON has "{" and QDIMACS has its header.`;
      throw new ZugzwangError('qdimacs-header', message, { line: 1 });
    }
    const { parseQdimacs } = await import('../games/qbf/format.js');
    return { name: 'qbf', kind: await loadKind('qbf'), game: parseQdimacs(text) };
  }
  const { jsonError, parseJson } = await import('../games/json-format.js');
  const json = parseJson(text);
  const name = (json as { game?: unknown }).game;
  if (typeof name !== 'string' || !kindNames().includes(name)) {
    const found = typeof name === 'string' ? `${quote(name)} is no kind of game` : 'the kind of game is missing';
    throw jsonError('unknown-game', ['game'], `${found}; choose from ${kindNames().join(', ')}`);
  }
  const kind = await loadKind(name);
  return { name, kind, game: await kind.read(json) };
}

/** The kinds on a shortest chain of reductions, without the first. */
async function findChain(from: string, to: string): Promise<string[]> {
  const chains = new Map<string, string[]>([[from, []]]);
  for (const [name, chain] of chains) {
    for (const next of Object.keys((await loadKind(name)).reductions ?? {})) {
      if (!chains.has(next)) chains.set(next, [...chain, next]);
    }
    const found = chains.get(to);
    if (found) return found;
  }
  const stages = [...chains.keys()].slice(1).join(', ');
  const advice = stages === '' ? 'it reduces to nothing' : `choose from ${stages}`;
  throw new ZugzwangError('no-reduction', `No reduction leads from ${from} to ${quote(to)}: ${advice}.`, {
    path: '--to',
  });
}

export async function reduceGame(from: LoadedGame, to: string, context: Context): Promise<LoadedGame> {
  let stage = from;
  for (const name of await findChain(from.name, to)) {
    const game = await stage.kind.reductions?.[name](stage.game, context);
    stage = { name, kind: await loadKind(name), game };
  }
  return stage;
}

export async function drawGame({ name, kind, game }: LoadedGame): Promise<string> {
  if (!kind.draw) throw new ZugzwangError('usage', `There is no picture of a game of kind ${name}.`);
  return kind.draw(game);
}
