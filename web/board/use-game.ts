// The game on a view's board, read from the address: `fen`, `moves`, `ply`, `flip`, `edit` and `title`.
import { useMemo } from 'preact/hooks';
import { fromSetup, type Move, makeFen, type Position, parseSetup, type Setup, sameMove } from 'zugzwang/chess';
import { countOf, go, type Patch, useRoute } from '../shell/route.js';
import { type Line, makeWords, type Ply, positionAfter, readWords } from './line.js';

export interface Game {
  /** The text that the game starts from. */
  readonly source: string;
  /** What stands on the board now, legal or not. */
  readonly setup: Setup;
  /** The three are absent unless the start is legal. */
  readonly start?: Position;
  readonly position?: Position;
  readonly fen?: string;
  readonly error?: string;
  readonly plies: readonly Ply[];
  readonly line: Line;
  readonly ply: number;
  readonly flip: boolean;
  readonly editing: boolean;
  readonly title: string;
  /** Plays on from the position shown, and stops after the first `shown` of the moves. */
  play(moves: readonly Move[], shown?: number): void;
  seek(ply: number): void;
}

/** The state in which a new position starts. */
export function startingAt(fen: string, title = ''): Patch {
  return { fen, title, moves: undefined, ply: undefined, side: undefined, from: undefined, at: undefined };
}

function readStart(source: string): Pick<Game, 'setup' | 'start' | 'error'> {
  let setup: Setup | undefined;
  try {
    setup = parseSetup(source);
    return { setup, start: fromSetup(setup) };
  } catch (error) {
    return { setup: setup ?? parseSetup('8/8/8/8/8/8/8/8'), error: (error as Error).message };
  }
}

export function useGame(firstFen: string, firstTitle = ''): Game {
  const { params } = useRoute();
  const [source, words] = [params.get('fen') ?? firstFen, params.get('moves') ?? ''];
  const { setup, start, error } = useMemo(() => readStart(source), [source]);
  const read = useMemo(() => (start ? readWords(start, words) : { plies: [] }), [start, words]);
  const line = useMemo(() => read.plies.map(({ move }) => move), [read]);
  const ply = countOf(params, 'ply', line.length, line.length);
  const position = useMemo(() => start && positionAfter(start, line.slice(0, ply)), [start, line, ply]);
  const seek = (to: number): void => go({ ply: to >= line.length ? undefined : Math.max(0, to) }, 'replace');
  return {
    source,
    setup: position ?? setup,
    start,
    position,
    fen: useMemo(() => position && makeFen(position), [position]),
    error: error ?? read.error,
    plies: read.plies,
    line,
    ply,
    flip: params.has('flip'),
    editing: params.has('edit') || !start,
    title: params.get('title') ?? (params.has('fen') ? '' : firstTitle),
    seek,
    play(moves, shown = moves.length) {
      const follows = moves.every((move, index) => line[ply + index] && sameMove(move, line[ply + index] as Move));
      if (follows) return seek(ply + shown);
      const played = makeWords(setup, [...line.slice(0, ply), ...moves]);
      go({ moves: played, ply: shown < moves.length ? ply + shown : undefined });
    },
  };
}
