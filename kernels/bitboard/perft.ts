// Counts the lines of play of a given length. The last ply is counted without being made; nothing is cached.
import { charge, resume, stopped } from './meter';
import { countMoves, listMoves } from './moves';
import { ROOT, listOf, moveAt, play } from './position';

function countLines(p: usize, depth: i32): u64 {
  const end = listMoves(p);
  let lines: u64 = 0;
  charge(<i32>(end - listOf(p)) >> 2);
  for (let entry = listOf(p); entry < end && !stopped; entry += 4) {
    const next = play(p, moveAt(entry));
    lines += depth == 2 ? <u64>countMoves(next) : countLines(next, depth - 1);
  }
  return lines;
}

/** The lines of `depth` plies, at least one, from the root; -1 if the budget ended. */
export function perft(depth: i32): i64 {
  resume();
  const lines = depth == 1 ? <u64>countMoves(ROOT) : countLines(ROOT, depth);
  return stopped ? -1 : <i64>lines;
}
