// The certificates of a proved entry, from whichever proofs cover the positions on the way.
import { type Strategies, type Strategy, streamVerdict, type VerdictCertificates } from '../chess/strategy.js';
import type { Position, Result } from '../chess/types.js';
import { followPositions } from '../king-sets/positions.js';
import type { SetStrategies, SetStrategy } from '../king-sets/strategy.js';
import { suitsSets, writeSets } from '../king-sets/write.js';
import { SmallEndings } from '../tablebase/bits/small-endings.js';
import { certifyUnderRule } from './draw-rule/certify.js';
import { RuledResults } from './draw-rule/results.js';
import type { Entry } from './entry.js';
import { homewardOrder } from './methods/fortress.js';
import type { TableProof } from './methods/table.js';
import type { Goal, Proof } from './proof.js';
import type { Results } from './results.js';
import { type Verdict, verdictOf } from './verdict.js';

/** `first` is asked before the engine's other proofs. Play never leaves it again, so a win cannot go round in a circle. */
function strategiesOf(results: Results, table: TableProof, root: Position, first?: Proof): Strategies {
  const moves = results.strategy();
  const homeward = homewardOrder(root);
  const toward = (goal: Goal): Strategy => {
    return (position) => {
      const own = first?.moves(position, goal) ?? [];
      if (own.length > 0) return own;
      const kept = moves(position, goal);
      return table.value(position) ? homeward(position, kept) : kept;
    };
  };
  return { win: toward('win'), hold: toward('hold') };
}

/** The proofs that know whole sets come before those that know single positions, which all end in them or in mate. */
function setStrategiesOf(proofs: readonly Proof[], strategies: Strategies, first?: Proof): SetStrategies {
  return (side, goal) => {
    const bySets = (aim: Goal): SetStrategy[] => proofs.flatMap((proof) => proof.sets?.(side, aim) ?? []);
    const ofFirst =
      first &&
      followPositions(
        (position) => first.moves(position, goal),
        (position) => first.plies?.(position, side),
      );
    // The tables come last in a hold, since their draws reach the most positions.
    const ofSets = goal === 'win' ? bySets('win') : [...bySets('hold').toReversed(), ...bySets('win')];
    return [...(ofFirst ? [ofFirst] : []), new SmallEndings(side, goal), ...ofSets, followPositions(strategies[goal])];
  };
}

/** The moves that keep a proved result from `root` on: the winner's, or in a draw those of both sides. */
export function provedStrategy(results: Results, table: TableProof, root: Position, result: Result): Strategy {
  return strategiesOf(results, table, root)[result === 'draw' ? 'hold' : 'win'];
}

/** For the result and the moves that `verdict` gives; undefined unless it is proved. The steps are worked out as they are read. */
export function certify(
  results: Results,
  table: TableProof,
  entry: Entry,
  verdict: Verdict,
): VerdictCertificates | undefined {
  const { position: root, solution, successors } = entry;
  const { result, moves, undecidedMoves, ratings } = verdict;
  if (!result || verdict.status !== 'proved') return undefined;
  // A king hunt's own certificate shows that White only ever moves pawns, so it serves under any rule.
  if (results instanceof RuledResults && solution?.method !== 'king-hunt') {
    const endlessEntry = results.endlessEntryOf(entry);
    // A draw with endless play is one under any rule, and its own certificate is the shorter.
    if (endlessEntry.result !== 'draw') return { result: certifyUnderRule(results, root, result) };
    const ofEndlessPlay = certify(results.endless, table, endlessEntry, verdictOf(results.endless, endlessEntry));
    return ofEndlessPlay && { result: ofEndlessPlay.result };
  }
  const own = solution?.certify?.();
  if (own) return { result: own };
  const { proof } = solution?.provedBy ?? {};
  const plies = result === 'draw' ? undefined : proof ? solution?.provedBy?.plies : table.plies(root, result);
  // On a very large board, or with `only`, some moves are not rated at all.
  const keep = ratings.length === successors?.length ? moves : [];
  const claim = { result, ...(plies !== undefined && { plies }) };
  const lists = { keep, undecided: undecidedMoves };
  const strategies = strategiesOf(results, table, root, proof);
  // A search's mate is short, and can be read move by move.
  if (!suitsSets(root) || proof?.method === 'mate-search') return streamVerdict(root, claim, lists, strategies);
  return writeSets(root, claim, lists, setStrategiesOf(results.proofs, strategies, proof), results.bytes);
}
