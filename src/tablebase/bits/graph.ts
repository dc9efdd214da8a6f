// Which slices of bits a bound rests on, and in what order they are solved.
import type { Square } from '../../chess/types.js';
import { ABSENT, type Destination, type Exit, exitsOf, justPromoted, newPieceOf } from '../exits.js';
import { makeMaterial } from '../material.js';
import { endingOfSlice, hasBareKing, type Slice } from '../slice.js';
import type { Mover } from '../store.js';
import { MIRROR_FILES, transformSquare } from '../symmetry.js';
import { type Bound, boundFor, solvesPromotion } from './bound.js';
import { Restriction } from './restriction.js';

/** A slice under a bound. */
export interface BitNode {
  /** Equal exactly for equal nodes. If the node `isStored`, it can name a file on any system. */
  readonly name: string;
  readonly slice: Slice;
  readonly bound: Bound;
  /**
   * Set if only this side's captures are followed, as in reply to a promotion that is left unsolved. Such a node is never
   * kept, and is solved with the one that leads to it.
   */
  readonly replier?: Mover;
  /** The square of the pawn whose move it replies to. */
  readonly moved?: Square;
}

/** Where an exit leads. In place of a node, the attacker may be known, or taken, to win every position or none. */
export interface Source {
  readonly destination: Destination;
  readonly node: BitNode | 'won' | 'unwon';
}

/** An exit, with a source for each of its destinations. */
export interface Link {
  readonly exit: Exit;
  readonly sources: readonly Source[];
}

/** The node of a slice under a bound. */
export function nodeOf(slice: Slice, wanted: Bound): BitNode {
  const bound = boundFor(slice, wanted);
  if (bound.isRestricted) return { name: `${slice.key} ${bound.kind} ${bound.concessions}`, slice, bound };
  const how = bound.kind === 'exact' ? [bound.kind] : [bound.kind, bound.attacker, bound.defender];
  const place = [makeMaterial(endingOfSlice(slice)), `${slice.width}x${slice.height}`];
  return { name: [...place, ...slice.pawns.map(({ square }) => square), ...how].join('-'), slice, bound };
}

/** Whether a node goes to the storage. A restricted one serves too few other endings. */
export function isStored({ bound, replier }: BitNode): boolean {
  return !replier && !bound.isRestricted;
}

function sourceOf(destination: Destination, bound: Bound): Source {
  return { destination, node: hasBareKing(destination.slice) ? 'unwon' : nodeOf(destination.slice, bound) };
}

function solvedLink(exit: Exit, bound: Bound): Link {
  return { exit, sources: exit.destinations.map((destination) => sourceOf(destination, bound)) };
}

function replierTo({ byAttacker }: Exit): Mover {
  return byAttacker ? 'defender' : 'attacker';
}

/** Where an exit leads if only the captures in reply are looked at. */
function replySource(exit: Exit, destination: Destination, bound: Bound, exposesPawn = false): Source {
  const { slice, mirrored } = destination;
  if (hasBareKing(slice)) return { destination, node: 'unwon' };
  const replier = replierTo(exit);
  const moved = exposesPawn ? transformSquare(slice, mirrored ? MIRROR_FILES : 0, exit.to) : undefined;
  const name = `${slice.key} ${[bound.kind, bound.attacker, bound.defender, bound.isRestricted, bound.concessions]} ${replier} ${moved}`;
  return { destination, node: { name, slice, bound, replier, moved } };
}

function restrictedLinks({ slice, bound, replier, moved }: BitNode): Link[] {
  const { kind, concessions } = bound;
  const wins = kind === 'lower';
  const restriction = new Restriction(slice, wins, concessions);
  const afterConcession = concessions ? { ...bound, concessions: concessions - 1 } : bound;
  return exitsOf(slice, true).flatMap((exit): Link | [] => {
    const treatment = replier && !restriction.isReply(exit, moved) ? 'redundant' : restriction.treatmentOf(exit);
    if (treatment === 'redundant') return [];
    if (treatment === 'solved') return solvedLink(exit, exit.byAttacker === wins ? bound : afterConcession);
    const piece = exit.victim === ABSENT && newPieceOf(slice, exit);
    const destination = piece ? justPromoted(slice, exit, piece) : exit.destinations[0];
    if (treatment === 'failure') return { exit, sources: [{ destination, node: wins ? 'unwon' : 'won' }] };
    if (treatment === 'standing') return { exit, sources: [sourceOf(destination, bound)] };
    const enPassant = exit.destinations.slice(1).map((next) => sourceOf(next, bound));
    return { exit, sources: [replySource(exit, destination, bound, restriction.exposesPawn(exit)), ...enPassant] };
  });
}

/** The exits that a node follows. */
export function linksOf(node: BitNode): Link[] {
  const { slice, bound, replier } = node;
  if (bound.isRestricted) return restrictedLinks(node);
  return exitsOf(slice).flatMap((exit): Link | [] => {
    if (replier && (exit.victim === ABSENT || replierTo(exit) === replier)) return [];
    const piece = exit.victim === ABSENT && newPieceOf(slice, exit);
    if (!piece || solvesPromotion(bound, piece)) return solvedLink(exit, bound);
    const destination = justPromoted(slice, exit, piece);
    if (exit.byAttacker === (bound.kind === 'upper')) return { exit, sources: [replySource(exit, destination, bound)] };
    // The defender's promotion is still a legal move, and so lifts a stalemate.
    return exit.byAttacker ? [] : { exit, sources: [{ destination, node: 'won' }] };
  });
}

/** The roots and all that they rest on, as far as they are not left out, each with its links and after its sources. */
export function* nodesFor(
  roots: readonly BitNode[],
  isLeftOut: (node: BitNode) => boolean,
): Generator<[node: BitNode, links: Link[]]> {
  const seen = new Set<string>();
  function* visit(node: BitNode): Generator<[BitNode, Link[]]> {
    seen.add(node.name);
    const links = linksOf(node);
    for (const { sources } of links) for (const source of sources) if (isNew(source.node)) yield* visit(source.node);
    if (!node.replier) yield [node, links];
  }
  const isNew = (node: Source['node']): node is BitNode =>
    typeof node !== 'string' && !seen.has(node.name) && !isLeftOut(node);
  for (const root of roots) if (isNew(root)) yield* visit(root);
}
