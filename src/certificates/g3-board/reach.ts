// Bounds the earliest move at which one player, the loser of a race, can change each square.
//
// The bound lets him make all his possible moves at once, and lets a square keep everything that it may ever have
// held. A real game is then always within it. His king and the rooks of his controllers are left out: `Stage` shows
// that they stay where they are. Squares are stepped by adding numbers, which at the edges only grants more moves.
import {
  BISHOP,
  type Board,
  COLORS,
  colorName,
  KING,
  KNIGHT,
  type Move,
  makePiece,
  PAWN,
  QUEEN,
  ROOK,
  type Role,
  type Square,
} from '../../chess/types.js';
import { knightSteps, refusalAt } from './stage.js';

/** What a square may hold. Bit `role` stands for one of the loser's men, and these for the rest. */
export const VACANT = 1;
export const PREY = 1 << 6;
/** The pawn here is a sentry, whose moves are listed by the caller. */
const SENTRY = 1 << 7;

/** Guards that last for ever: no man of the loser may come to a `CLOSED` square, nor to or from a `WALL`. */
export const CLOSED = 0xfffe;
export const WALL = 0xffff;

/** A square's chamber is the number, from 1, of the switch whose firing lets it change. `STRAY` and up: no switch's. */
export const STRAY = 0x8000;

/** The first move of one of the loser's knights. */
export interface Release {
  readonly time: number;
  readonly chamber: number;
}

export class Reach {
  readonly may: Uint8Array;
  /** The loser must not be able to enter a square within this many of his moves. */
  readonly guards: Uint16Array;
  readonly chambers: Uint16Array;
  /** By the square where each knight stood at first. */
  readonly releases = new Map<Square, Release>();
  /** No earlier move involves two chambers. Until then, a time also counts the moves made within one chamber. */
  mixedAt = Number.POSITIVE_INFINITY;
  private readonly forward: number;
  private readonly jumps: readonly number[];
  private readonly rays: readonly (readonly [step: number, role: Role])[];
  /** By time, pairs of a square and what it may hold from then on. */
  private readonly news: number[][] = [];
  /** The loser's accusations, by the square that they leave. Each is compared with the scripts by the caller. */
  private accusations: ReadonlyMap<Square, Square> = new Map();
  private time = 1;

  constructor(
    private readonly stage: Board,
    private readonly loser: number,
  ) {
    const { board, width } = stage;
    const start = new Uint8Array(16);
    start[0] = VACANT;
    for (let role = PAWN; role < KING; role++) {
      start[makePiece(COLORS[loser], role as Role)] = 1 << role;
      start[makePiece(COLORS[1 - loser], role as Role)] = PREY;
    }
    this.may = new Uint8Array(board.length);
    for (let square = 0; square < board.length; square++) this.may[square] = start[board[square]];
    this.guards = new Uint16Array(board.length);
    this.chambers = new Uint16Array(board.length);
    this.forward = loser ? -width : width;
    this.jumps = knightSteps(stage);
    const lines = [
      [1, ROOK],
      [width, ROOK],
      [width - 1, BISHOP],
      [width + 1, BISHOP],
    ] as const;
    this.rays = lines.flatMap(([step, role]) => [[step, role] as const, [-step, role] as const]);
  }

  guard(square: Square, moves: number): void {
    this.guards[square] = Math.max(this.guards[square], moves);
  }

  /** From the loser's move after `time` on, the square may hold `what`. */
  grant(square: Square, what: number, time: number): void {
    if ((this.may[square] & what) === what) return;
    this.news[time] ??= [];
    this.news[time].push(square, what);
  }

  holdSentry(square: Square): void {
    this.may[square] |= SENTRY;
  }

  /** Every move that the loser may have before any square has changed. */
  movesAtRest(): Move[] {
    const { may, forward } = this;
    const moves: Move[] = [];
    const list = (from: Square, to: Square): void => void moves.push({ from, to });
    for (let square = 0; square < may.length; square++) {
      const men = may[square] & ~(VACANT | PREY);
      const ahead = square + forward;
      const buried = men === 1 << PAWN && may[ahead] === men && may[ahead - 1] === men && may[ahead + 1] === men;
      if (men !== 0 && !buried) this.eachMove(square, men, list);
    }
    return moves;
  }

  /** Spreads the bound over the loser's first `horizon` moves, and refuses if he may break a guard or promote. */
  spread(accusations: readonly Move[], horizon: number): void {
    this.accusations = new Map(accusations.map(({ from, to }) => [from, to]));
    for (const { from, to } of accusations) this.move(from, to, PAWN, to - from);
    for (; this.time <= horizon; this.time++) {
      const news = this.news[this.time - 1] ?? [];
      this.news[this.time - 1] = [];
      for (let at = 0; at < news.length; at += 2) {
        news[at + 1] &= ~this.may[news[at]];
        this.may[news[at]] |= news[at + 1];
      }
      for (let at = 0; at < news.length; at += 2) {
        this.eachMove(news[at], news[at + 1], this.move);
        if (news[at + 1] & (VACANT | PREY)) this.wakeNeighbours(news[at]);
      }
    }
    // Nothing moves after the horizon, but what the last move reaches belongs to the bound.
    const last = this.news[horizon] ?? [];
    for (let at = 0; at < last.length; at += 2) this.may[last[at]] |= last[at + 1];
  }

  /** A slider further off needs no waking: it may also stand next to the square. */
  private wakeNeighbours(square: Square): void {
    const { may, forward } = this;
    for (let from = square - forward - 1; from <= square - forward + 1; from++) {
      if (may[from] & (1 << PAWN)) this.eachMove(from, 1 << PAWN, this.move);
    }
    for (const jump of this.jumps)
      if (may[square + jump] & (1 << KNIGHT)) this.eachMove(square + jump, 1 << KNIGHT, this.move);
    for (const [step, role] of this.rays) {
      const sliders = may[square + step] & ((1 << role) | (1 << QUEEN));
      if (sliders) this.eachMove(square + step, sliders, this.move);
    }
  }

  private eachMove(
    from: Square,
    men: number,
    visit: (from: Square, to: Square, role: Role, step: number) => void,
  ): void {
    const { may, forward } = this;
    if (men & (1 << PAWN) && !(may[from] & SENTRY)) {
      for (let step = forward - 1; step <= forward + 1; step++) {
        if (may[from + step] & (step === forward ? VACANT : PREY)) visit(from, from + step, PAWN, step);
      }
    }
    if (men & (1 << KNIGHT)) {
      for (const jump of this.jumps) if (may[from + jump] & (VACANT | PREY)) visit(from, from + jump, KNIGHT, jump);
    }
    if (!(men & ((1 << BISHOP) | (1 << ROOK) | (1 << QUEEN)))) return;
    for (const [step, line] of this.rays) {
      for (const role of [line, QUEEN] as const) {
        for (let to = from + step; men & (1 << role) && may[to] & (VACANT | PREY); to += step) {
          visit(from, to, role, step);
          if (!(may[to] & VACANT)) break;
        }
      }
    }
  }

  private readonly move = (from: Square, to: Square, role: Role, step: number): void => {
    const { stage, time, guards } = this;
    const promotes = role === PAWN && (to < stage.width || to >= this.may.length - stage.width);
    const trespasses = guards[to] >= time && !(role === PAWN && this.accusations.get(from) === to);
    if (promotes || trespasses || guards[from] === WALL) {
      const player = colorName(COLORS[this.loser]);
      const square = promotes || trespasses ? to : from;
      throw refusalAt(
        stage,
        square,
        (name) => `${player} may interfere with a race: he can change ${name} by his move ${time}.`,
      );
    }
    if (time < this.mixedAt) this.join(from, to, step);
    if (role === KNIGHT && stage.board[from] === makePiece(COLORS[this.loser], KNIGHT) && !this.releases.has(from)) {
      this.releases.set(from, { time, chamber: this.chambers[from] });
    }
    this.grant(from, VACANT, time);
    this.grant(to, 1 << role, time);
  };

  /** Puts all the squares of a move in one chamber. */
  private join(from: Square, to: Square, step: number): void {
    const { chambers } = this;
    let joined = 0;
    for (let square = from; square !== to + step; square += step) {
      const chamber = Math.min(chambers[square], STRAY);
      if (chamber !== 0 && joined !== 0 && chamber !== joined) this.mixedAt = this.time;
      joined ||= chamber;
    }
    for (let square = from; square !== to + step; square += step) chambers[square] = joined || STRAY;
  }
}
