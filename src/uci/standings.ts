// The moves of one position, ranked by what is proved about each, and by a guess where that leaves a tie.
import { positionKey } from '../chess/fen.js';
import { isMate, play } from '../chess/rules.js';
import { type Move, type Position, sameMove } from '../chess/types.js';
import { makeUci } from '../chess/uci.js';
import { type Arbiter, type Bounds, WORTH } from '../solve/arbiter.js';
import { winningLine } from '../solve/commentary.js';
import type { Solution } from '../solve/index.js';
import type { Game } from './command.js';
import type { Score, Variation } from './info.js';

/** A line to mate that starts with a move of the position. */
type Mate = Pick<Solution, 'line' | 'plies' | 'within'>;

export interface Standing extends Bounds {
  readonly move: Move;
  readonly next: Position;
  readonly mate?: Mate;
}

const OUTCOMES = ['loss', 'draw', 'win'] as const;
/** Of a proof that gives no distance. The rest would cost time and say little. */
const PLIES_OF_A_PROOF = 16;
const FAR = 1e9;

export class Standings {
  private readonly mates = new Map<string, Mate>();
  /** The position's own distance to mate, once a search has proved it. */
  plies: number | undefined;

  /** `moves` are in the order of the guess. */
  constructor(
    private readonly arbiter: Arbiter,
    private readonly game: Game,
    private readonly moves: readonly Move[],
  ) {}

  /** Keeps a line to mate, unless its first move has a better one. */
  addMate(mate: Mate): void {
    if (mate.line.length === 0) return;
    const key = makeUci(this.game.position, mate.line[0]);
    const known = this.mates.get(key);
    if (known?.plies === undefined && (mate.plies !== undefined || (mate.within ?? FAR) <= (known?.within ?? FAR)))
      this.mates.set(key, mate);
  }

  private standingOf(move: Move): Standing {
    const { position } = this.game;
    const next = play(position, move);
    const after = isMate(next) ? 0 : this.arbiter.probe(next)?.plies;
    const mate = after === undefined ? this.mates.get(makeUci(position, move)) : { line: [], plies: after + 1 };
    return { move, next, mate, ...this.arbiter.bounds(next, position.turn) };
  }

  /** Lower is better, term by term. */
  private keyOf({ move, next, least, most, mate }: Standing, planned: readonly Move[]): number[] {
    const distance = mate?.plies ?? mate?.within ?? FAR;
    const unplanned = Number(!planned.some((other) => sameMove(other, move)));
    // A move that is proved to lose comes after those that only may.
    if (most === WORTH.loss) return [1, unplanned, -distance];
    if (least < WORTH.win) return [-least, unplanned, -most];
    // A mate that is not the shortest is found anew at each move, and could lead in a circle.
    const circles = mate?.plies === undefined && unplanned === 1 && this.game.history.includes(positionKey(next));
    return [-least, Number(circles), distance, unplanned];
  }

  /** The best move's score is read as the position's, so its distance is exact only if no other could do better. */
  private asBest(best: Standing, others: readonly Standing[]): Standing {
    const { line = [], plies } = best.mate ?? {};
    if (plies === undefined || plies === 1 || plies === this.plies) return best;
    if (others.every(({ most, mate }) => most < best.least || mate?.plies !== undefined)) return best;
    return { ...best, mate: best.least === WORTH.win ? { line, within: plies } : { line } };
  }

  /** `planned` are the moves of a proof, or failing that the likeliest. They go first among equals. */
  ranked(planned: readonly Move[]): Standing[] {
    const standings = this.moves.map((move) => this.standingOf(move));
    // Where every distance is known, a plan could only shorten the resistance.
    const plan = standings.every(({ mate }) => mate?.plies !== undefined) ? [] : planned;
    const keyed = standings.map((it) => ({ it, key: this.keyOf(it, plan) }));
    const compare = (a: number[], b: number[]): number => a.map((term, n) => term - b[n]).find(Boolean) ?? 0;
    const [best, ...others] = keyed.sort((a, b) => compare(a.key, b.key)).map(({ it }) => it);
    return [this.asBest(best, others), ...others];
  }

  variation({ move, next, least, most, mate }: Standing): Variation {
    if (least < most) return { moves: [move] };
    const score: Score = { outcome: OUTCOMES[least], plies: mate?.plies, within: mate?.within };
    if (mate && mate.line.length > 0) return { moves: mate.line, score };
    return {
      moves: [move, ...winningLine(this.arbiter, next, mate?.plies ?? mate?.within ?? PLIES_OF_A_PROOF)],
      score,
    };
  }
}
