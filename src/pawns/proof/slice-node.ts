// One slice as a node of the search: its legal cells, and for each exit the cells in which it can be taken.
// All of it lives on the scratch stack.
import { KING } from '../../chess/types.js';
import type { Goal } from '../../king-sets/strategy.js';
import { ANYWHERE, type Exit, listExits, onlyMover } from './exits.js';
import type { KingRoutes } from './king-routes.js';
import { ADVISED_PUSH, type ExitPolicy, ODD_PROMOTION, policyOf, QUEENING, runOf } from './policy.js';
import type { Cells } from './sets.js';
import { BLACK, type Shape, shapeOf, type Turn, WHITE } from './slices.js';
import type { Workspace } from './workspace.js';

/** The cells in which the sum of the blocks recommends a white pawn move, if there are any. */
export type Advice = (shape: Shape, exit: Exit) => Cells | undefined;

export interface ProofContext {
  readonly space: Workspace;
  readonly routes: KingRoutes;
  readonly goal: Goal;
  readonly advice?: Advice;
}

/** An exit, or the part of one that is tried under the same policy. */
export interface Edge {
  readonly exit: Exit;
  readonly policy: ExitPolicy;
  /** Where the exit is legal: the cells left by a `move` or a `promotion`, and otherwise the cells arrived at. */
  readonly domain: Cells;
  /** The part of the domain that the current attractor counts as won. */
  readonly good: Cells;
}

export function isStep({ route }: Exit): boolean {
  return route === 'step' || route === 'recapture';
}

export class SliceNode {
  /** By turn. A side that never moves in this slice has no cells. */
  readonly legal: readonly [Cells, Cells];
  readonly free: Cells;
  /** In the order in which they are opened. */
  readonly edges: Edge[] = [];
  /** Where Black to move has lost if all of its moves lose. */
  readonly losable: Cells;
  /** Where White to move has reached its goal by having no move. */
  readonly stalemates: Cells;

  constructor(
    private readonly context: ProofContext,
    readonly shape: Shape,
  ) {
    const { space, routes } = context;
    const mover = onlyMover(space, shape);
    const white = this.legalIn(shape, WHITE);
    const black = this.legalIn(shape, BLACK);
    this.legal = [mover === BLACK ? space.none : white, mover === WHITE ? space.none : black];
    this.free = space.scratch();
    space.sets.freeRows(this.free, shape.white.mask, shape.black.mask, shape.king);
    for (const exit of listExits(space, shape, routes.steps(shape))) this.addEdges(exit);
    this.edges.sort((a, b) => a.policy.order - b.policy.order);
    this.losable = this.findLosable(white);
    const allListed = shape.freePiece === KING && mover === undefined;
    this.stalemates = context.goal === 'hold' && allListed ? this.findStalemates() : space.none;
  }

  private legalIn({ white, black, king, freePiece }: Shape, turn: Turn): Cells {
    const { space } = this.context;
    const cells = space.scratch();
    space.sets.legal(cells, white.mask, black.mask, king, freePiece, turn === WHITE);
    return cells;
  }

  /** A move is legal exactly when the position after it is, and nothing stands on a square that it passes. */
  private domainOf({ mover, route, child, from, to }: Exit): Cells {
    const { space } = this.context;
    const { sets } = space;
    const after = route === 'promotion' ? shapeOf(child.white, child.black) : child;
    const domain = this.legalIn(after, mover === WHITE ? BLACK : WHITE);
    if (route === 'recapture') sets.rowToDiagonal(domain, domain, this.shape.king);
    else if (route === 'step') {
      if (to === ANYWHERE) return domain;
      sets.assign(domain, domain, mover === WHITE ? space.freePieceNear(to) : space.blackKingNear(to), space.none);
    } else {
      const doubleStep = Math.abs(space.rankOf(to) - space.rankOf(from)) === 2;
      const crossed = doubleStep ? (from + to) / 2 : to;
      sets.assign(domain, domain, this.legal[mover], space.freePieceNear(crossed));
      if (doubleStep || route === 'promotion') space.remove(domain, space.blackKingNear(crossed));
    }
    return domain;
  }

  private addEdges(exit: Exit): void {
    const { space, advice } = this.context;
    const domain = this.domainOf(exit);
    let policy = policyOf(space, this.shape, exit);
    const advised = exit.mover === WHITE && exit.route === 'move' ? advice?.(this.shape, exit) : undefined;
    const run = runOf(space, this.shape, exit);
    if (policy === QUEENING) {
      const safe = space.scratch();
      space.sets.safeQueen(safe, exit.child.white.mask, exit.child.black.mask, exit.to);
      this.splitOff(exit, policy, domain, safe, space.none);
      policy = ODD_PROMOTION;
    } else if (run) this.splitOff(exit, run.policy, domain, space.all, run.caught);
    else if (advised !== undefined) this.splitOff(exit, ADVISED_PUSH, domain, advised, space.none);
    if (!space.covers(space.none, domain)) this.edges.push({ exit, policy, domain, good: space.scratch() });
  }

  private splitOff(exit: Exit, policy: ExitPolicy, rest: Cells, inside: Cells, outside: Cells): void {
    const { space } = this.context;
    const domain = space.scratch();
    if (!space.sets.assign(domain, rest, inside, outside)) return;
    space.remove(rest, domain);
    this.edges.push({ exit, policy, domain, good: space.scratch() });
  }

  /** Where a side has some legal move. */
  private findMobile(mover: Turn): Cells {
    const { space } = this.context;
    const arrivals = space.scratch();
    const mobile = space.scratch();
    space.copy(arrivals, this.legal[1 - mover]);
    for (const { exit, domain } of this.edges)
      if (exit.mover === mover && isStep(exit)) space.include(arrivals, domain);
    if (mover === WHITE) space.sets.freePieceSteps(mobile, arrivals, this.free, this.shape.freePiece);
    else space.sets.blackSteps(mobile, arrivals);
    for (const { exit, domain } of this.edges) if (exit.mover === mover && !isStep(exit)) space.include(mobile, domain);
    return mobile;
  }

  /** `unchecked` holds the cells in which the black king is not attacked. */
  private findLosable(unchecked: Cells): Cells {
    const { space, goal } = this.context;
    const losable = space.scratch();
    space.copy(losable, this.legal[BLACK]);
    if (goal === 'win') {
      const stalemated = this.findMobile(BLACK);
      space.sets.assign(stalemated, unchecked, unchecked, stalemated);
      space.remove(losable, stalemated);
    }
    // White never leaves its piece to be taken by a pawn.
    for (const square of this.shape.freePiece === KING ? [] : this.shape.black.attacked) {
      space.remove(losable, space.freePieceNear(square));
    }
    return losable;
  }

  /** A cell that is legal with either side to move has no king in check. */
  private findStalemates(): Cells {
    const cells = this.findMobile(WHITE);
    this.context.space.sets.assign(cells, this.legal[WHITE], this.legal[BLACK], cells);
    return cells;
  }
}
