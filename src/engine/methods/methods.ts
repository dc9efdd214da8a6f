// Which methods are tried on a position, and with what weights.
import { countMen } from '../../chess/count-men.js';
import { COLORS, type Color, type Position } from '../../chess/types.js';
import { isPawnEnding } from '../../pawns/ending.js';
import { GOALS } from '../../pawns/proof/question.js';
import { GRADE } from '../../pawns/proof/staged-proof.js';
import { hasFewMen } from '../../tablebase/few-men.js';
import type { Tablebase } from '../../tablebase/tablebase.js';
import type { Entry } from '../entry.js';
import type { Proof } from '../proof.js';
import type { Task } from '../scheduler.js';
import { BareKingProof, sideAgainstBareKing } from './bare-king.js';
import type { Context, Target } from './context.js';
import { graphTask, looksLocked } from './graph.js';
import { GuidedSearch } from './guided-search.js';
import { mateTask } from './mate.js';
import type { Outside } from './outside.js';
import { PawnProof, suitsPawnSolver } from './pawns.js';
import { ProofSearches } from './proof-search.js';
import { ResultProof } from './result-table.js';
import { SweepProof, suitsSweep } from './sweep.js';
import { SweepTask } from './sweep-task.js';
import { TableProof } from './table.js';

/** What the pawn solver cannot prove in a pawn ending, the general searches seldom can. */
const WEIGHTS = {
  explanation: 200,
  pawnsWithPiece: 12,
  bareKing: 60,
  graph: 3,
  mate: 4,
  soughtMate: 100,
  attack: 2,
  fortress: 1,
};
/** Of the search and of the sweep in a pawn ending, by which of them leads. */
const LEADS = {
  search: { search: 1500, sweep: 30 },
  neither: { search: 200, sweep: 100 },
  sweep: { search: 200, sweep: 3000 },
  /** A sweep serves all moves at once, so it joins in on those of a small ending that the search has proved. */
  both: { search: 400, sweep: 3000 },
};
type Lead = (typeof LEADS)['search'];
/**
 * For how many seconds the search leads, by the passes that it has won: none, one, or more. With a sketch of the proof by
 * two passes, or by a sum of spare moves, it mostly finishes. Without one it seldom does.
 */
const PATIENCE = { withManyMen: [1.5, 3.5, 20], otherwise: [1, 1, 3] };
const SKETCHED = 2;
/** Of the sweep's weight, once it goes on during the turns of the others. */
const SHARE_BESIDE_A_WORKER = 0.25;
/** From this many men on, the search proves about as many real endings as the sweep. */
const MANY_MEN = 12;
/** For the mate search, once the estimator has seen a mate. */
const WEIGHT_OF_A_LIKELY_MATE = 400;
/** Of the free memory. The mate kernel does not give its memory back. */
const MEMORY_SHARES = { mate: 0.35, search: 0.3, besidePawns: 0.04 };

function weighted({ entry, interest }: Target, weight: (side: Color) => number): Target {
  return { entry, interest: (side) => weight(side) * interest(side) };
}

/** The methods that keep a proof of their own from one position to the next. */
export class Methods {
  readonly table: TableProof;
  readonly pawns: PawnProof;
  readonly sweep = new SweepProof();
  private readonly resultTable: ResultProof;
  private readonly bareKing: BareKingProof;

  constructor(
    tables: Tablebase,
    private readonly outside: Outside,
  ) {
    this.table = new TableProof(tables);
    this.resultTable = new ResultProof(tables);
    this.pawns = new PawnProof(tables, outside.leaves());
    this.bareKing = new BareKingProof(tables);
  }

  get proofs(): Proof[] {
    return [this.table, this.resultTable, ...this.outside.proofs, this.pawns, this.sweep, this.bareKing];
  }

  /** Every task asks for it at every turn, and it changes only with the time spent. */
  private leadFor(root: Position, context: Context): () => Lead {
    const entry = context.results.entry(root);
    let [lead, seconds] = [LEADS.neither, -1];
    return () => {
      if (seconds !== entry.seconds) [lead, seconds] = [this.findLead(root, entry), entry.seconds];
      return lead;
    };
  }

  private findLead(root: Position, { seconds, result }: Entry): Lead {
    const [grade, isLedBySum] = [this.pawns.gradeOf(root), this.pawns.isLedBySum(root)];
    const hasManyMen = countMen(root) >= MANY_MEN;
    if (result && grade !== GRADE.proved) return LEADS.sweep;
    if (result && !hasManyMen) return LEADS.both;
    if (result || hasFewMen(root)) return isLedBySum ? LEADS.search : LEADS.neither;
    const progress = isLedBySum ? SKETCHED : Math.min(grade, SKETCHED);
    if (seconds > PATIENCE[hasManyMen ? 'withManyMen' : 'otherwise'][progress]) return LEADS.sweep;
    return progress === SKETCHED ? LEADS.search : LEADS.neither;
  }

  /** The tasks that could prove the targets of a phase: `root`, or some positions that follow it. */
  tasks(targets: readonly Target[], root: Position, context: Context): Task[] {
    const sweeping = new SweepTask(this.sweep, root, context);
    const lead = this.leadFor(root, context);
    return targets.flatMap((target) => this.tasksFor(target, root, sweeping, lead, context));
  }

  private tasksFor(target: Target, root: Position, sweeping: SweepTask, lead: () => Lead, context: Context): Task[] {
    const { entry } = target;
    const { position } = entry;
    const { tableSeconds = Number.POSITIVE_INFINITY, mateIn } = context.profile;
    const by = (weight: number): Target => weighted(target, () => weight);
    const onlyPawns = isPawnEnding(position);
    const { mate, search, besidePawns } = MEMORY_SHARES;
    const [mateShare, searchShare] = onlyPawns ? [besidePawns, besidePawns] : [mate, search];
    const sought = context.profile.seeksMate && position === root ? position.turn : undefined;
    const forMate = weighted(target, (side) => {
      if (entry.likelyMater === side || Number.isFinite(entry.within)) return WEIGHT_OF_A_LIKELY_MATE;
      return side === sought ? WEIGHTS.soughtMate : WEIGHTS.mate;
    });
    const byResults = !mateIn && this.resultTable.suits(root);
    // Distances are then only read, where they are on disk.
    const table = this.table.task(target, byResults ? 0 : tableSeconds, context);
    if (mateIn) return [table, mateTask(forMate, position.turn, mate, context)];

    const tasks = [table];
    const forSearch = weighted(target, () => (onlyPawns ? lead().search : WEIGHTS.pawnsWithPiece));
    const forSweep = weighted(target, () => (isPawnEnding(root) ? lead().sweep : WEIGHTS.pawnsWithPiece));
    if (suitsPawnSolver(position)) tasks.push(this.pawns.task(forSearch, root, context));
    // After a promotion to a lesser piece, the other side's goals still suit it.
    const sweeps = suitsSweep(isPawnEnding(root) ? root : position);
    const onThisThread = weighted(forSweep, () => (this.sweep.hasWorker ? SHARE_BESIDE_A_WORKER : 1));
    if (sweeps) tasks.push(sweeping.taskFor(onThisThread));
    if (onlyPawns && position === root) tasks.push(this.pawns.explanationTask(target, WEIGHTS.explanation));
    const stronger = sideAgainstBareKing(position);
    const hasNoQuickerWay = !onlyPawns && !stronger && !entry.likelyMater;
    if (byResults) tasks.push(this.resultTable.task(target, tableSeconds, hasNoQuickerWay, context));
    if (stronger && !onlyPawns) tasks.push(this.bareKing.task(by(WEIGHTS.bareKing), stronger, context));
    if (looksLocked(position))
      tasks.push(graphTask(by(WEIGHTS.graph), this.outside.leaves(position), searchShare, context));
    const searches = new ProofSearches(target, this.table, this.outside.leaves(position), searchShare, context);
    for (const side of COLORS.filter((color) => countMen(position, color) > 1)) {
      tasks.push(mateTask(forMate, side, mateShare, context));
      tasks.push(searches.fortressTask(side, WEIGHTS.fortress), searches.attackTask(side, WEIGHTS.attack));
    }
    if (!sweeps) return tasks;
    const guided = new ProofSearches(forSweep, this.table, this.outside.leaves(position), searchShare, context);
    for (const side of COLORS) tasks.push(...GOALS.map((goal) => GuidedSearch.task(guided, side, goal, sweeping)));
    return tasks;
  }
}
