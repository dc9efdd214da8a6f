// Checks a result, or a list of moves, by sets of king squares. The steps are base64 pieces of one coded stream, which
// holds the ranks of each strategy that the claim needs (sets/ranks.ts). A step that is a list has names of slices,
// which the checker solves, so that the strategies can end there (slices/listed.ts).
//
// {fen, result, plies?}: the result. A draw is two holds, first that of the side which is not to move.
// {fen, result, keep}: each of these moves keeps the result. It follows the claim of that result, and builds on it.
// {fen, result, only}: no other move does. After each, the opponent holds off a win, or wins in place of a draw.
import type { Claim, Step } from '../../base/certificate.js';
import { parseFen, positionKey } from '../../chess/fen.js';
import { play } from '../../chess/rules.js';
import { type Color, colorName, opposite, type Position } from '../../chess/types.js';
import { type OpenClaim, Refusal, requireWithin } from '../checker.js';
import { readMoveList } from '../move-list.js';
import { Coder, Model } from '../sets/coder.js';
import { codeRanks } from '../sets/ranks.js';
import { type Goal, Replay } from '../sets/replay.js';
import { MOST_SQUARES } from '../sets/squares.js';
import { ListedSlices } from '../slices/listed.js';

class SetsClaim implements OpenClaim {
  private readonly root: Position;
  private readonly pieces: string[] = [];
  /** The last strategy of a result, for a list of moves to build on. */
  private replay: Replay | undefined;
  private model = new Model();
  private slices = new ListedSlices();

  constructor(
    private readonly claim: Claim,
    previous?: OpenClaim,
  ) {
    const { fen, result, keep } = claim;
    if (typeof fen !== 'string') throw new Refusal('The claim names no position.');
    this.root = parseFen(fen);
    if (this.root.board.length > MOST_SQUARES) throw new Refusal(`The board has over ${MOST_SQUARES} squares.`);
    if (keep === undefined) return;
    if (
      !(
        previous instanceof SetsClaim &&
        previous.replay &&
        previous.claim.fen === fen &&
        previous.claim.result === result
      )
    )
      throw new Refusal('A list of moves that keep a result does not follow the claim of that result.');
    [this.replay, this.model, this.slices] = [previous.replay, previous.model, previous.slices];
  }

  add(step: Step): void {
    if (Array.isArray(step)) {
      if (this.claim.plies !== undefined) throw new Refusal('Listed slices do not bound the distance to mate.');
      if (step.some((name) => typeof name !== 'string')) throw new Refusal('The name of a slice is not text.');
      for (const name of step) this.slices.list(name);
      return;
    }
    if (typeof step !== 'string' || !/^[A-Za-z\d+/]*={0,2}$/.test(step) || step.length % 4 !== 0)
      throw new Refusal('A step is not base64.');
    this.pieces.push(atob(step));
  }

  check(): string {
    const { root, claim } = this;
    const { result, plies, keep, only } = claim;
    const coder = new Coder(this.model, this.pieces.splice(0).join(''));
    /** Returns the number of ranks. */
    const replayFrom = (replay: Replay, starts: readonly Position[]): number => {
      for (const start of starts) replay.enter(start);
      let ranks = 0;
      for (const _ of codeRanks(coder, replay, plies !== undefined)) ranks++;
      replay.finish();
      return ranks;
    };
    const begin = (side: Color, goal: Goal): Replay => new Replay(root, side, goal, this.slices);
    let sentence: string;
    if (keep !== undefined || only !== undefined) {
      if (plies !== undefined) throw new Refusal('A list of moves claims no distance.');
      const list = readMoveList(root, claim);
      const replay = this.replay ?? begin(opposite(root.turn), result === 'draw' ? 'win' : 'hold');
      this.replay = undefined;
      replayFrom(
        replay,
        list.moves.map((move) => play(root, move)),
      );
      sentence = list.sentence;
    } else if (result === 'draw' && plies === undefined) {
      replayFrom(begin(opposite(root.turn), 'hold'), [root]);
      this.replay = begin(root.turn, 'hold');
      replayFrom(this.replay, [root]);
      sentence = `${positionKey(root)} is a draw.`;
    } else if (result === 'white' || result === 'black') {
      this.replay = begin(result, 'win');
      const longest = 2 * replayFrom(this.replay, [root]) - Number(root.turn === result);
      requireWithin(longest, plies);
      const bound = plies === undefined ? '' : `, with mate within ${longest} plies`;
      sentence = `${colorName(result)} wins ${positionKey(root)}${bound}.`;
    } else throw new Refusal('The claim is neither a win nor a draw.');
    coder.finish();
    return sentence;
  }
}

/** Starts to read a claim. `previous` is the claim before it, which has been checked. */
export function open(claim: Claim, previous?: OpenClaim): OpenClaim {
  return new SetsClaim(claim, previous);
}
