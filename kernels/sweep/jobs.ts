// The order of the phases. A job's state is in shared memory, so that any thread can go on with it.
//
//   a sweep    proves the slices that the guesses are taken from, lists the structures, and solves them
//   a proof    plans, repairs and plans again while a question is hopeful, and then proves the plan
import { LAYERS, MOST_QUESTIONS, QUESTIONS, control } from './layout';
import {
  IS_STALE, NO_NODE, Node, SWEPT, TO_LIST, TO_PLAN, TO_PROVE, TO_REPAIR, TO_UPDATE, fillBatch, isHopefulIn, nextLayer, openLayer,
} from './nodes';

/** The stages. src/pawns/sweep/kernel.ts repeats those with which a job starts. */
export const IDLE = 0;
export const GUESSES = 1;
export const FIRST_PLAN = 2;
export const SWEEP_AGAIN = 3;
export const LIST = 4;
export const SWEEP = 5;
export const UPDATE = 6;
export const REPAIR = 7;
export const PLAN = 8;
export const ABANDON = 9;
export const LAST_UPDATE = 10;
export const PROVE = 11;

const LEAST_REPAIRS = 2000;

@unmanaged
class Question {
  node: Node;
  turn: i32;
  index: i32;
  column: i32;
}

@inline function questionAt(index: i32): Question {
  return changetype<Question>(QUESTIONS + index * offsetof<Question>());
}

/** The next proof goes on while one of its questions is hopeful. Without any, or with too many, it goes on to the end. */
export function addQuestion(node: Node, turn: i32, index: i32, column: i32): void {
  if (++control.questions > MOST_QUESTIONS) return;
  const question = questionAt(control.questions - 1);
  question.node = node;
  question.turn = turn;
  question.index = index;
  question.column = column;
}

function isAnyHopeful(): bool {
  if (control.questions == 0 || control.questions > MOST_QUESTIONS) return true;
  for (let index = 0; index < control.questions; index++) {
    const question = questionAt(index);
    if (isHopefulIn(question.node, question.turn, question.index, question.column)) return true;
  }
  return false;
}

function queueOf(stage: i32): i32 {
  if (stage == LIST) return TO_LIST;
  if (stage == SWEEP || stage == SWEEP_AGAIN) return SWEPT;
  if (stage == UPDATE || stage == LAST_UPDATE) return TO_UPDATE;
  if (stage == REPAIR) return TO_REPAIR;
  return stage == GUESSES || stage == PROVE ? TO_PROVE : TO_PLAN;
}

@inline function goesDown(queue: i32): bool {
  return queue == TO_LIST || queue == TO_PLAN;
}

/** Repairs keep up plans that nobody needs any more, so after many of them the work starts again from the top. */
function stageAfter(stage: i32, visits: i32): i32 {
  if (stage == GUESSES) return LIST;
  if (stage == LIST) {
    control.listed = visits;
    return visits > 0 ? SWEEP : IDLE;
  }
  if (stage == FIRST_PLAN) control.repairsLeft = 2 * visits + <i32>(control.nodes / 4) + LEAST_REPAIRS;
  if (stage == PLAN || stage == REPAIR) control.repairsLeft -= visits;
  if (stage == FIRST_PLAN || stage == PLAN) return nextLayer(TO_REPAIR, 0, 1) >= 0 ? UPDATE : ABANDON;
  if (stage == REPAIR) {
    control.isBroken = <i32>(control.repairsLeft < 0 || !isAnyHopeful());
    return control.isBroken ? ABANDON : PLAN;
  }
  if (stage == PROVE) {
    control.questions = 0;
    return control.isBroken && control.repairsLeft < 0 ? SWEEP_AGAIN : IDLE;
  }
  return stage == SWEEP || stage == SWEEP_AGAIN ? IDLE : stage + 1;
}

function enter(stage: i32): void {
  control.stage = stage;
  control.stageVisits = 0;
  control.cursor = changetype<usize>(NO_NODE);
  control.layer = goesDown(queueOf(stage)) ? LAYERS : -1;
}

export function startJob(stage: i32): void {
  control.isBroken = 0;
  enter(stage);
}

/** Fills the batch with at most this many nodes of one layer, and returns their number: 0 once the job is done. */
export function nextBatch(most: i32): i32 {
  while (control.stage != IDLE) {
    const queue = queueOf(control.stage);
    const size = fillBatch(queue, control.stage == SWEEP ? IS_STALE : 0, most);
    control.visits += size;
    control.stageVisits += size;
    if (size > 0) return size;
    const step = goesDown(queue) ? -1 : 1;
    control.layer = nextLayer(queue, control.layer + step, step);
    if (control.layer >= 0) openLayer(queue, control.layer);
    else enter(stageAfter(control.stage, control.stageVisits));
  }
  return 0;
}
