/** The greatest common divisor of two integers. It is never negative. */
export function gcd(first: number, second: number): number {
  return second === 0 ? Math.abs(first) : gcd(second, first % second);
}
