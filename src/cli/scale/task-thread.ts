// The entry point of a thread of a pool. It answers each task with one message.
import { parentPort, workerData } from 'node:worker_threads';
import { checkShard } from '../../census/families.js';
import { ShardCounter } from '../../census/shard-counter.js';
import { describeFailure } from '../failure.js';
import type { Allowance, ShardOutcome, ShardTask, Task } from './task.js';

const allowance = workerData as Allowance;
let counter = new ShardCounter();
let hasTables = false;

async function countShard({ question, shard }: ShardTask): Promise<ShardOutcome> {
  try {
    if (question.family === 'zugzwangs' && !hasTables) {
      const { TableFolder } = await import('../../tablebase/folder.node.js');
      counter = new ShardCounter(new TableFolder());
      hasTables = true;
    }
    return await counter.count(checkShard(question, shard), shard, allowance);
  } catch (error) {
    return { failure: describeFailure(error) };
  }
}

parentPort?.on('message', async (task: Task) => {
  const work = task.kind === 'shard' ? countShard(task) : (await import('./lines.js')).answerLine(task, allowance);
  parentPort?.postMessage(await work);
});
