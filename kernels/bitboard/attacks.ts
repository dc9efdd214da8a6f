// What men attack. Sliders use obstruction difference, which needs no table tied to the board's width.
import {
  BISHOP, HALF_LINES, KING, KNIGHT, ROOK,
  between, bit, first, forward, notFirstFile, notLastFile, pawnReach, reach,
} from './geometry';
import { diagonals, knights, ourKing, ours, pawns, straights, theirKing, theirs, turn } from './position';

@inline function alongLine(halves: usize, occupied: u64): u64 {
  const below = load<u64>(halves, HALF_LINES);
  const above = load<u64>(halves, HALF_LINES + 8);
  const blockersAbove = above & occupied;
  const nearestBelow = <u64>0x8000000000000000 >> clz((below & occupied) | 1);
  return (below | above) & (blockersAbove ^ (blockersAbove - nearestBelow));
}

@inline export function straightAttacks(square: i32, occupied: u64): u64 {
  return alongLine(square << 6, occupied) | alongLine((square << 6) + 16, occupied);
}

@inline export function diagonalAttacks(square: i32, occupied: u64): u64 {
  return alongLine((square << 6) + 32, occupied) | alongLine((square << 6) + 48, occupied);
}

/** The attacks of a knight, bishop, rook or queen. A constant role folds away. */
@inline export function pieceAttacks(role: i32, square: i32, occupied: u64): u64 {
  if (role == KNIGHT) return reach(KNIGHT, square);
  return (role == ROOK ? 0 : diagonalAttacks(square, occupied)) | (role == BISHOP ? 0 : straightAttacks(square, occupied));
}

@inline export function pawnAttacks(color: i32, set: u64): u64 {
  const step = forward(color);
  return rotl<u64>(set & notFirstFile, step - 1) | rotl<u64>(set & notLastFile, step + 1);
}

/** The sliders of either side that would attack a square on an empty board. */
@inline export function aimedAt(p: usize, square: i32): u64 {
  return (reach(BISHOP, square) & diagonals(p)) | (reach(ROOK, square) & straights(p));
}

/** The knights and pawns among `men` that attack a square on which a man of `color` stands. */
@inline export function leapersOn(p: usize, square: i32, color: i32, men: u64): u64 {
  return ((reach(KNIGHT, square) & knights(p)) | (pawnReach(color, square) & pawns(p))) & men;
}

/** Whether one of `men`, kings aside, attacks a man of `color` on a square. */
@inline export function isAttacked(p: usize, square: i32, color: i32, men: u64, occupied: u64): bool {
  if (leapersOn(p, square, color, men)) return true;
  for (let rest = aimedAt(p, square) & men; rest; rest &= rest - 1) {
    if (!(between(square, first(rest)) & occupied)) return true;
  }
  return false;
}

@inline export function inCheck(p: usize): bool {
  return isAttacked(p, ourKing(p), turn(p), theirs(p), ours(p) | theirs(p));
}

/** The squares of `zone` where the mover's king would not be attacked. */
@inline export function safeSquares(p: usize, zone: u64): u64 {
  const men = theirs(p);
  const occupied = (ours(p) | men) ^ bit(ourKing(p));
  let safe = zone & ~(reach(KING, theirKing(p)) | pawnAttacks(turn(p) ^ 1, pawns(p) & men));
  for (let rest = knights(p) & men; rest; rest &= rest - 1) safe &= ~reach(KNIGHT, first(rest));
  for (let rest = diagonals(p) & men; rest; rest &= rest - 1) {
    if (reach(BISHOP, first(rest)) & safe) safe &= ~diagonalAttacks(first(rest), occupied);
  }
  for (let rest = straights(p) & men; rest; rest &= rest - 1) {
    if (reach(ROOK, first(rest)) & safe) safe &= ~straightAttacks(first(rest), occupied);
  }
  return safe;
}
