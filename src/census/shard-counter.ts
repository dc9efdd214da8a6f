// Counts one shard after another within a memory budget: when the caches fill it, they are dropped.
import { type Budget, Meter, type StopReason } from '../base/budget.js';
import { familyOf } from './families.js';
import type { Count, Counter, Question, Shard, Tables } from './family.js';

export type ShardResult = Count | { readonly stopped: StopReason };

export class ShardCounter {
  private warm: { readonly key: string; readonly count: Counter } | undefined;

  constructor(private readonly tables?: Tables) {}

  async count(question: Question, shard: Shard, budget: Budget): Promise<ShardResult> {
    const meter = new Meter(budget);
    const key = JSON.stringify(question);
    const known = this.warm?.key === key ? this.warm.count : undefined;
    // A counter that is stopped half way is not used again.
    this.warm = undefined;
    const count = known ?? (await familyOf(question).counter(question, meter.bytes, this.tables));
    const result = await count(shard, meter);
    if (result) this.warm = { key, count };
    else if (known && meter.stopped === 'memory') return this.count(question, shard, meter.share());
    return result ?? { stopped: meter.stopped ?? 'memory' };
  }
}
