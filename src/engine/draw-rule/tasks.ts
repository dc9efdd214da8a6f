// The tasks that prove a result under a draw rule: those for endless play, the rule's own tables, and its search.
import { BudgetSpent, Meter, unlessSpent } from '../../base/budget.js';
import { COLORS, type Color, colorName, type Position } from '../../chess/types.js';
import { type Context, type Target, turnBudget } from '../methods/context.js';
import type { Methods } from '../methods/methods.js';
import { TableProof } from '../methods/table.js';
import { pausable, type Task } from '../scheduler.js';
import type { RuledResults } from './results.js';

/** With so few half-moves left, the search may decide a position that is open with endless play. */
const FEW_PLIES = 16;
const WEIGHTS = { timing: 200, nearTheLimit: 30, wide: 6, zeroing: 0.5 };
const GREATEST_WIDTH = 2000;
const [MEMORY_SHARE, UNDECIDED_BYTES, VISITS_A_POLL] = [0.3, 120, 16];

function searchTask({ entry, interest }: Target, side: Color, results: RuledResults, context: Context): Task {
  const [attack, endlessEntry] = [results.attacks[side], results.endlessEntryOf(entry)];
  let [width, wasWon, undecided] = [0, false, new Map<string, number>()];
  const weight = (): number => {
    if (interest(side) === 0 || !results.isOpen(entry, side)) return 0;
    if (endlessEntry.wins[side] && !wasWon) [width, wasWon, undecided] = [0, true, new Map()];
    const isNear = results.rule.pliesLeft(entry.position) <= FEW_PLIES;
    const own = wasWon && width === 0 ? WEIGHTS.timing : isNear ? WEIGHTS.nearTheLimit : wasWon ? WEIGHTS.wide : 0;
    return own * interest(side);
  };
  return pausable(`counting ${colorName(side)}'s moves against the draw rule`, weight, (seconds) => {
    const [meter, bytesBefore] = [new Meter(turnBudget(context, seconds, MEMORY_SHARE)), attack.bytes];
    let visits = 0;
    const onVisit = (): void => {
      const bytes = attack.bytes - bytesBefore + undecided.size * UNDECIDED_BYTES;
      // The turn's meter is polled only once the search has reached new positions, so that every turn makes progress.
      if (attack.bytes + undecided.size > start && ++visits % VISITS_A_POLL === 0 && meter.spent(bytes))
        throw new BudgetSpent();
      if (context.meter.spent()) throw new BudgetSpent();
    };
    const start = attack.bytes + undecided.size;
    const pass = { undecided, assume: results.assumerFor(side), onVisit };
    const ended = unlessSpent(() => [attack.search(entry.position, width, pass)]);
    if (ended) [width, undecided] = [Math.ceil(1.3 * width) || 1, new Map()];
    return width <= GREATEST_WIDTH && meter.stopped !== 'memory';
  });
}

/** Builds the rule's own tables. They are costly, so only for a win in endless play that nothing else has timed. */
function tableTask(
  { entry, interest }: Target,
  side: Color,
  results: RuledResults,
  methods: Methods,
  context: Context,
): Task {
  const { tables } = methods.table;
  const ruled = tables.underDrawRule(results.rule.moves);
  const builder = new TableProof(tables, {
    estimate: (position) => ruled.estimate(position, { side }),
    prepare: (position, budget) => ruled.prepare(position, budget, { side }),
  });
  const isOpen = (): boolean => results.endlessEntryOf(entry).wins[side] === true && results.isOpen(entry, side);
  const target = { entry, interest: (each: Color): number => (each === side && isOpen() ? interest(side) : 0) };
  return builder.task(target, context.profile.tableSeconds ?? Number.POSITIVE_INFINITY, context);
}

/** The tasks that carry what is known for endless play over to the rule. */
export function ownTasks(target: Target, results: RuledResults, methods: Methods, context: Context): Task[] {
  return COLORS.flatMap((side) => [
    tableTask(target, side, results, methods, context),
    searchTask(target, side, results, context),
  ]);
}

/** As `Methods.tasks`, for one target. */
export function ruledTasks(
  target: Target,
  root: Position,
  results: RuledResults,
  methods: Methods,
  context: Context,
): Task[] {
  const { entry, interest } = target;
  const endlessRoot =
    entry.position === root ? results.endlessEntryOf(entry).position : results.endless.entry(root).position;
  const tasksOf = (each: Target): Task[] => {
    const endlessEntry = results.endlessEntryOf(each.entry);
    const endlessTarget = {
      entry: endlessEntry,
      interest: (side: Color): number =>
        endlessEntry.exact && each.entry.wins[side] === undefined ? 0 : each.interest(side),
    };
    const endless = methods.tasks([endlessTarget], endlessRoot, { ...context, results: results.endless });
    return [...endless, ...ownTasks(each, results, methods, context)];
  };
  // When time is short, the result turns on the captures and pawn moves, which the proof for endless play may not have.
  const isShort = entry.position === root && results.rule.pliesLeft(root) <= FEW_PLIES && !context.profile.mateIn;
  const zeroing = isShort ? results.successors(entry).filter((next) => next.entry.position.halfmoves === 0) : [];
  const forMoves = zeroing.map(({ entry: next }): Target => {
    return { entry: next, interest: (side) => (next.wins[side] === undefined ? WEIGHTS.zeroing * interest(side) : 0) };
  });
  return [target, ...forMoves].flatMap(tasksOf);
}
