// Solves one slice of an endgame table: where, and how fast, the attacker mates. See docs/tablebases.md.
// Work is cut into tasks that write to different groups, so threads need no locks.
import { attack } from './attack';
import { followExitInBits } from './bit-exits';
import { levelInBits, startBits } from './bit-levels';
import { unpackGroup } from './bit-sets';
import { NONE } from './cells';
import { defend } from './defend';
import { followExit } from './exits';
import { compress, recall, sampleRow } from './filing';
import { finish, packDefender } from './finish';
import { job, report, setScratch } from './job';
import { occupyPawns } from './shape';
import { clearCells, start } from './start';

export { gatherLosses, packSet, unpackSetRow } from './bit-sets';
export { checksum, unpackBlock } from './codec';
export { decodeBlock } from './compress';
export { fillByteTables } from './vectors';

enum Phase {
  Clear,
  Exit,
  Start,
  Level,
  Finish,
  StartBits,
  ExitBits,
  LevelBits,
  Sample,
  Compress,
  Recall,
  PackDefender,
  UnpackBits,
}

function runPhase<Cell>(task: i32): void {
  if (job.phase == Phase.Clear) clearCells<Cell>(task);
  else if (job.phase == Phase.Exit) followExit<Cell>(task);
  else if (job.phase == Phase.Finish) finish<Cell>(task);
  else if (job.phase == Phase.Sample) sampleRow<Cell>(task);
  else if (job.phase == Phase.Compress) compress<Cell>(task);
  else if (job.phase == Phase.Recall) recall<Cell>(task);
  else if (job.phase == Phase.PackDefender) packDefender<Cell>(task);
  else {
    occupyPawns();
    if (job.phase == Phase.Start) start<Cell>(task);
    else if (!job.zeroing) attack<Cell>(task);
    defend<Cell>(task);
    // Where levels are plies, the defender answers the wins of the level before, and so goes first.
    if (job.zeroing && job.phase == Phase.Level) attack<Cell>(task);
    const known = report(task);
    const unanswered = job.zeroing != 0 && known.longest == job.level;
    if (unanswered || known.hasLosses(job.level) || known.exitLevel != NONE) job.busyAt = job.level;
  }
}

/** Does one task of the job's current phase, in the scratch space of `thread`. */
export function runTask(task: i32, thread: i32): void {
  setScratch(thread);
  if (job.phase == Phase.StartBits) startBits(task);
  else if (job.phase == Phase.UnpackBits) unpackGroup(task);
  else if (job.phase == Phase.ExitBits) followExitInBits(task);
  else if (job.phase == Phase.LevelBits) levelInBits(task);
  else if (job.cellBytes == 1) runPhase<u8>(task);
  else runPhase<u16>(task);
}
