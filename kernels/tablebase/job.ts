// The slice being solved and the memory for it, as src/tablebase/layout.ts lays them out.
// Nothing here is static data, which every new thread would write again.
import { board } from './board';

/** The state of the positions with one side to move. */
@unmanaged
export class Side {
  /** A cell for each position: its distance in moves or, until that is known, what its exits offer. */
  cells: usize;
  /** Attacker to move: legal and not yet won. Defender to move: not yet lost, though every exit is. */
  open: usize;
  /** For each word, then for each row: the next level at which one of its exits applies. */
  wordExitLevels: usize;
  rowExitLevels: usize;
  /** The length and checksum of each packed row. */
  directory: usize;
  seed: u32;
}

@unmanaged
class Job {
  phase: i32;
  level: i32;
  /** The last level that left work for the next. */
  busyAt: i32;
  /** The address of the shape of a source that failed its checksum. */
  damaged: usize;
  cellBytes: i32;
  groupRows: i32;
  /** Whether a level is one ply nearer to a capture, a pawn move or mate, and not one move nearer to mate. */
  zeroing: i32;
  /** The positions lost at the last level and at this one, by its parity. Only flagged rows mean anything. */
  evenLosses: usize;
  oddLosses: usize;
  evenFlags: usize;
  oddFlags: usize;
  /** For each row, whether the defender has to look at it again. Each group's flags start a vector. */
  dirty: usize;
  /** In a slice of bits: the set of the lowest binary digit of a loss's level plus 1, and how far apart such sets lie. */
  digits: usize;
  setBytes: usize;
  /** In a slice of bits: where the defender is stalemated, or 0 if that is not wanted. */
  stalemates: usize;
  /** In a slice of bits: up to this level the defender looks at every row, changed or not. */
  fullLevel: i32;
  /** In a slice of bits: which positions count as stalemate; see bit-levels.ts. */
  stalemateRule: i32;
  reports: usize;
  emptyRow: usize;
  firstScratch: usize;
  scratchBytes: usize;
  // The rest are offsets into a thread's scratch space.
  squares: usize;
  sourceSquares: usize;
  occupied: usize;
  list: usize;
  row: usize;
  otherRow: usize;
  reached: usize;
  touched: usize;
  wordCells: usize;
  codec: usize;
  caches: usize;
}

/** What is known of one group. */
@unmanaged
export class Report {
  /** The legal positions and the decided ones, with the attacker and with the defender to move. */
  attackerLegal: u32;
  defenderLegal: u32;
  won: u32;
  lost: u32;
  /** The last level that won a position, and that position's word and bit. */
  longest: i32;
  longestWord: i32;
  longestBit: i32;
  /** The lengths of the packed rows, which replace the group's cells. */
  attackerBytes: u32;
  defenderBytes: u32;
  zugzwangRows: i32;
  exitLevel: i32;
  evenLosses: i32;
  oddLosses: i32;

  @inline hasLosses(level: i32): bool {
    return (level & 1 ? this.oddLosses : this.evenLosses) != 0;
  }

  @inline setLosses(level: i32, any: bool): void {
    if (level & 1) this.oddLosses = <i32>any;
    else this.evenLosses = <i32>any;
  }
}

@inline export const DEFENDING_KING = -1;
@inline export const ABSENT = -1;

/** The exit that is being followed. */
@unmanaged
class Exit {
  byAttacker: i32;
  /** A man's number, or DEFENDING_KING. */
  mover: i32;
  /** A man's number, or ABSENT. */
  victim: i32;
  /** Where a pawn goes, or ABSENT. It is listed as the square of one more man. */
  to: i32;
  /** The square that a double step passes, or ABSENT. */
  passed: i32;
  /** How many pawns stand ready to take en passant. */
  replies: i32;
  /** Whether a task is all the groups with one canonical square, which read the same group of the source. */
  byCanonical: i32;
}

/** A set of one of the exit's sources that is being unpacked. */
@unmanaged
class Unpacking {
  source: i32;
  /** The packed set, or 0 for an empty one, and where it goes, or 0. */
  stream: usize;
  set: usize;
  /** Where the source's legal positions with the attacker to move go, or 0. */
  legal: usize;
  /** Whether the stream has the wins, so that the set is the legal positions without them. */
  holdsWins: i32;
}

@inline export const job = changetype<Job>(0x500);
@inline export const attacker = changetype<Side>(0x600);
@inline export const defender = changetype<Side>(0x640);
@inline export const exit = changetype<Exit>(0x680);
@inline export const unpacking = changetype<Unpacking>(0x6c0);
@inline export const REPORT_BYTES = 64;

export let scratch: usize = 0;

@inline export function setScratch(thread: i32): void {
  scratch = job.firstScratch + <usize>thread * job.scratchBytes;
}

@inline export function report(group: i32): Report {
  return changetype<Report>(job.reports + <usize>group * REPORT_BYTES);
}

@inline export function dirtyFlags(group: i32): usize {
  return job.dirty + <usize>(group * ((job.groupRows + 15) & ~15));
}

/** The address of a row in a bit set. */
@inline export function rowIn(set: usize, row: i32): usize {
  return set + ((<usize>(row * board.rowWords)) << 3);
}

@inline export function lossesAt(level: i32): usize {
  return level & 1 ? job.oddLosses : job.evenLosses;
}

@inline export function flagsAt(level: i32): usize {
  return level & 1 ? job.oddFlags : job.evenFlags;
}

@inline export function isSet(flags: usize, index: i32): bool {
  return load<u8>(flags + <usize>index) != 0;
}

@inline export function setFlag(flags: usize, index: i32, value: bool = true): void {
  store<u8>(flags + <usize>index, value);
}
