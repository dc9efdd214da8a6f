// The arithmetic of Shitov's wheels: their sizes, the exact distance, and a good choice of periods for a board.
import { gcd } from '../../base/gcd.js';

/** The shortest bishop cycle with three corners in a row has 16 squares, and two of them hold rooks. */
export const FEWEST_BISHOPS = 14;
/** How many choices of the first wheel are each completed greedily. */
const FIRST_CHOICES = 12;

/** The factor by which one more period lengthens a common period. */
function gainOf(common: bigint, period: number): number {
  return period / gcd(period, Number(common % BigInt(period)));
}

export function leastCommonMultiple(periods: readonly number[]): bigint {
  return periods.reduce((common, period) => common * BigInt(gainOf(common, period)), 1n);
}

/** A wheel holds the least even multiple of its period that is large enough. */
export function bishopsOnWheel(period: number): number {
  const unit = period % 2 === 0 ? period : 2 * period;
  return unit * Math.ceil(FEWEST_BISHOPS / unit);
}

/** Twice White's moves in so many laps of the ring. Black moves the black bishops, at no cost in plies. */
export function pliesOfLaps(periods: readonly number[], laps: bigint): bigint {
  const ringSteps = 20 * periods.length - 4;
  const swaps = 6 * periods.length;
  let whiteMoves = laps * BigInt(ringSteps + swaps);
  for (const period of periods) {
    const [p, bishops] = [BigInt(period), BigInt(bishopsOnWheel(period))];
    // In a lap each bishop moves up one place, and the two that pass a rook's square move twice.
    const blackMoves = (laps * bishops) / p + (laps + p - 2n) / p + (laps + 1n) / p;
    whiteMoves += laps * (bishops + 2n) - blackMoves;
  }
  return 2n * whiteMoves;
}

/** Adds, wheel by wheel, the longest of the candidates that multiply the common period most. */
function completeGreedily(first: number, wheels: number, candidates: readonly number[]): number[] {
  const periods = [first];
  let common = BigInt(first);
  // A candidate's gain only falls as the common period grows, so its last value says whether to look again.
  const gains = [...candidates];
  while (periods.length < wheels) {
    let [best, bestGain] = [0, 0];
    for (let index = 0; index < candidates.length && candidates[index] > bestGain; index++) {
      if (gains[index] <= bestGain) continue;
      gains[index] = gainOf(common, candidates[index]);
      if (gains[index] > bestGain) [best, bestGain] = [candidates[index], gains[index]];
    }
    periods.push(best);
    common *= BigInt(bestGain);
  }
  return periods;
}

/** Periods for so many wheels of at most so many bishops, with a long distance. It need not be the longest. */
export function choosePeriods(wheels: number, mostBishops: number): number[] {
  // An odd period needs as many bishops as its double, so only even ones are worth having.
  const candidates: number[] = [];
  for (let period = mostBishops; period >= FEWEST_BISHOPS; period -= 2) candidates.push(period);
  const choices = candidates.slice(0, FIRST_CHOICES).map((first) => {
    const periods = completeGreedily(first, wheels, candidates);
    return { periods, plies: pliesOfLaps(periods, leastCommonMultiple(periods) / 2n) };
  });
  return choices.reduce((best, choice) => (choice.plies > best.plies ? choice : best)).periods;
}
