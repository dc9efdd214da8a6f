// Sets a chapter up, and hands out its exits level by level as they come due.
import { board, intAt, setInt, setWord, wordAt } from './board';
import { cellsOf, fill, never, nextLevel, NONE, splat, within, wordBytes } from './cells';
import { attacker, defender, job, report, REPORT_BYTES, rowIn, scratch, setFlag, Side } from './job';
import { writeAttackerLegal, writeDefenderLegal } from './legal';
import { placeShelf, shape } from './shape';
import { clear } from './vectors';

/** Before any exit is known, the attacker has no way to win and the defender none to last. */
export function clearCells<Cell>(chapter: i32): void {
  const words = job.chapterRows * board.rowWords;
  memory.fill(cellsOf<Cell>(attacker.cells, chapter * words), 0xff, <usize>words * wordBytes<Cell>());
  memory.fill(cellsOf<Cell>(defender.cells, chapter * words), 0, <usize>words * wordBytes<Cell>());
}

@inline export function rowWake(side: Side, row: i32): i32 {
  return load<u16>(side.rowWakes + ((<usize>row) << 1));
}

/** Forgets the exits of illegal positions and notes when the others come due. `side.open` holds the legal ones. */
function schedule<Cell>(side: Side, row: i32): void {
  const first = row * board.rowWords;
  const end = first + board.rowWords;
  const barred = splat<Cell>(never<Cell>());
  let soonest = NONE;
  for (let word = first; word < end; word++) {
    const cells = cellsOf<Cell>(side.cells, word);
    fill<Cell>(cells, ~wordAt(side.open, word), barred);
    if (side == defender) setWord(side.open, word, within<Cell>(cells, 0, 0));
    const wake = nextLevel<Cell>(cells, 0);
    store<u16>(side.wordWakes + ((<usize>word) << 1), wake);
    soonest = min(soonest, wake);
  }
  store<u16>(side.rowWakes + ((<usize>row) << 1), soonest);
}

export function start<Cell>(chapter: i32): void {
  clear(changetype<usize>(report(chapter)), REPORT_BYTES);
  const squares = scratch + job.squares;
  for (let index = 0; index < job.chapterRows; index++) {
    const row = chapter * job.chapterRows + index;
    if (placeShelf(shape, row / board.parts, squares)) {
      writeAttackerLegal(shape, squares, row % board.parts, rowIn(attacker.open, row));
      writeDefenderLegal(shape, squares, row % board.parts, rowIn(defender.open, row));
    } else {
      clear(rowIn(attacker.open, row), board.rowWords << 3);
      clear(rowIn(defender.open, row), board.rowWords << 3);
    }
    schedule<Cell>(attacker, row);
    schedule<Cell>(defender, row);
    setFlag(scratch + job.dirty, index);
  }
}

/** Adds to `target` the positions of a row whose exits are worth this level. */
export function release<Cell>(side: Side, row: i32, target: usize): void {
  const level = job.level;
  const words = board.rowWords;
  const wakes = side.wordWakes + ((<usize>(row * words)) << 1);
  const rowCells = cellsOf<Cell>(side.cells, row * words);
  const list = scratch + job.list;
  let count = 0;
  let soonest = NONE;
  for (let word = 0; word < words; word++) {
    const wake = <i32>load<u16>(wakes + ((<usize>word) << 1));
    setInt(list, count, word);
    count += <i32>(wake == level);
    soonest = min(soonest, select<i32>(NONE, wake, wake == level));
  }
  for (let index = 0; index < count; index++) {
    const word = intAt(list, index);
    const cells = cellsOf<Cell>(rowCells, word);
    setWord(target, word, wordAt(target, word) | within<Cell>(cells, level, level));
    const wake = nextLevel<Cell>(cells, level);
    store<u16>(wakes + ((<usize>word) << 1), wake);
    soonest = min(soonest, wake);
  }
  store<u16>(side.rowWakes + ((<usize>row) << 1), soonest);
}
