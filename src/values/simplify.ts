// The steps from any options to a canonical form: see whether a number fits, else bypass the reversible options.
import { type Dyadic, simplestBetween } from './dyadic.js';
import { type Form, leqByStops, type Order, optionsAgainst } from './order.js';
import { compareNumbers, type NumberUpStar, nimSum, numberOf, type Side, type Value } from './value.js';

/** The best stop that a side can move to: its own stop, unless the game is a number. */
export function bestStop(options: readonly Value[], side: Side): Value | undefined {
  let best: Value | undefined;
  for (const option of options) {
    const stop = side === 'left' ? option.rightStop : option.leftStop;
    if (!best || compareNumbers(stop, best) * (side === 'left' ? 1 : -1) > 0) best = stop;
  }
  return best;
}

/** The simplest number that no Left option reaches and no Right option undercuts, if there is one. */
export function fittingNumber(order: Order, left: readonly Value[], right: readonly Value[]): Dyadic | undefined {
  const [low, high] = [bestStop(left, 'left'), bestStop(right, 'right')];
  if (low && high && compareNumbers(low, high) > 0) return undefined;
  const lowEnd = low && { at: numberOf(low), included: !order.someAtLeast(left, low) };
  const highEnd = high && { at: numberOf(high), included: !order.someAtMost(right, high) };
  if (low && low === high && !(lowEnd?.included && highEnd?.included)) return undefined;
  return simplestBetween(lowEnd, highEnd);
}

/** Compares values with a non-number that has no id yet. Bypassing keeps its value, so one instance serves throughout. */
export class Bypass {
  /** Keyed by id for "is at most the form", and by its complement for "is at least". */
  private answers: Map<number, boolean> | undefined;

  constructor(
    private readonly order: Order,
    private readonly form: Form,
  ) {}

  /** Whether `h` is at most the form (`side` is Left) or at least it (Right): whether it reverses that side's move. */
  private reverses(h: Value, side: Side): boolean {
    const { form, order } = this;
    const forLeft = side === 'left';
    const quick = forLeft ? leqByStops(h, form) : leqByStops(form, h);
    if (quick !== undefined) return quick;
    if (forLeft ? order.someAtMost(form.right, h) : order.someAtLeast(form.left, h)) return false;
    if (h.isNumber) return true;
    const key = forLeft ? h.id : ~h.id;
    this.answers ??= new Map();
    let answer = this.answers.get(key);
    if (answer === undefined) {
      answer = this.reversal(h, side, forLeft ? 'right' : 'left') === undefined;
      this.answers.set(key, answer);
    }
    return answer;
  }

  private reversal(g: Value, replier: Side, side: Side): Value | undefined {
    for (const reply of optionsAgainst(g, replier, this.form)) if (this.reverses(reply, side)) return reply;
    return undefined;
  }

  /** A side's canonical options, given undominated ones. */
  options(side: Side): Value[] {
    const waiting = [...this.form[side]];
    const kept: Value[] = [];
    let seen: Set<Value> | undefined;
    for (const option of waiting) {
      const reply = this.reversal(option, side === 'left' ? 'right' : 'left', side);
      if (reply) {
        seen ??= new Set(waiting);
        for (const onward of reply[side]) if (!seen.has(onward) && seen.add(onward)) waiting.push(onward);
      } else if (seen) this.order.offer(kept, option, side);
      else kept.push(option);
    }
    return kept;
  }
}

function upsOver(base: Value, own: readonly Value[], other: readonly Value[], sign: number): NumberUpStar | undefined {
  if (other.length !== 1 || !own.includes(base)) return undefined;
  const { number, ups, nimber } = other[0].parts as NumberUpStar;
  if (own.length === 1) return ups * sign >= 0 ? { number, ups: ups + sign, nimber: nimSum(nimber, 1) } : undefined;
  const isUpStar = own.length === 2 && other[0] === base && own.some(({ parts }) => !parts?.ups && parts?.nimber === 1);
  return isUpStar ? { number, ups: sign, nimber: 1 } : undefined;
}

/** The closed form of a canonical non-number, if it has one. */
export function closedForm({ left, right, leftStop, rightStop }: Form): NumberUpStar | undefined {
  if (leftStop !== rightStop) return undefined;
  const isNear = (option: Value): boolean => option.parts !== undefined && option.leftStop === leftStop;
  if (!left.every(isNear) || !right.every(isNear)) return undefined;
  const isHeap = ({ parts }: Value): boolean => parts?.ups === 0 && parts.nimber < left.length;
  if (left.length === right.length && left.every(isHeap) && right.every(isHeap)) {
    return { number: numberOf(leftStop), ups: 0, nimber: left.length };
  }
  return upsOver(leftStop, left, right, 1) ?? upsOver(leftStop, right, left, -1);
}
