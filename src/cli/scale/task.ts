// The two kinds of work that threads and the queue carry. Both are plain data: neither names a module or a file.
import type { Question, Shard } from '../../census/family.js';
import type { ShardResult } from '../../census/shard-counter.js';
import type { Event } from '../answer.js';
import type { Failure } from '../failure.js';

export interface ShardTask {
  readonly kind: 'shard';
  readonly question: Question;
  readonly shard: Shard;
}

/** One line of a batch. */
export interface LineTask {
  readonly kind: 'line';
  /** Such as `solve` or `tablebase/probe`. */
  readonly command: string;
  /** Each as `--name` or `--name=value`. */
  readonly flags: readonly string[];
  readonly input: string;
  readonly color: boolean;
}

export type Task = ShardTask | LineTask;

/** What a shard or a line comes to. A line's last event is `answered` or `failed`. */
export type ShardOutcome = ShardResult | { readonly failure: Failure };
export type LineOutcome = readonly Event[];
export type Outcome<Kind extends Task> = Kind extends ShardTask ? ShardOutcome : LineOutcome;

/** Threads of this process, or a queue's workers. */
export interface Executor {
  /** How many tasks to have under way at once. */
  readonly width: number;
  run<Kind extends Task>(task: Kind): Promise<Outcome<Kind>>;
  /** Abandons the tasks that are under way. */
  close(): Promise<void>;
}

/** What one task may use. */
export interface Allowance {
  readonly megabytes: number;
  readonly threads: number;
}
