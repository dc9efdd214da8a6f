// Has workers answer the lines of a batch, many at once, and hands the answers on in the order of the lines.
import type { Event } from '../answer.js';
import { EXIT } from '../failure.js';
import type { Input } from '../input.js';
import { openQueue } from './queue-client.js';
import type { LineTask } from './task.js';

export async function answerByQueue(
  common: Omit<LineTask, 'kind' | 'input'>,
  inputs: AsyncIterable<Input>,
  handle: (event: Event, line?: number) => void,
): Promise<void> {
  const queue = await openQueue();
  const interrupt = async (): Promise<void> => {
    console.error('Interrupted: the remaining lines are not answered.');
    await queue.close();
    process.exit(EXIT.unknown);
  };
  process.once('SIGINT', interrupt);
  // Each line's turn comes after that of the line before.
  const turns: Promise<void>[] = [];
  const feed = async (fail: (error: unknown) => void): Promise<void> => {
    try {
      for await (const { text, line } of inputs) {
        const turn = Promise.all([queue.run({ kind: 'line', ...common, input: text }), turns.at(-1)]).then(
          ([events]) => {
            for (const event of events) handle(event, line);
          },
        );
        turn.catch(fail);
        if (turns.push(turn) > queue.width) await turns.shift();
      }
    } finally {
      // The lines before one that cannot be read are still answered.
      await turns.at(-1);
    }
  };
  try {
    await new Promise((resolve, reject) => feed(reject).then(resolve, reject));
  } finally {
    process.off('SIGINT', interrupt);
    await queue.close();
    // After a failure, input that is still awaited must not keep the process alive.
    if (turns.length > 0) process.stdin.destroy();
  }
}
