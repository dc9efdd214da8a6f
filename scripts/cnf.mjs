// Builds a formula in conjunctive normal form, as DIMACS lines.
export const TRUE = 1;

export class Cnf {
  variables = TRUE;
  clauses = ['1 0'];
  fresh = () => ++this.variables;
  add(...literals) {
    if (!literals.includes(TRUE)) this.clauses.push(`${literals.filter((each) => each !== -TRUE).join(' ')} 0`);
  }
  and(...literals) {
    const open = literals.filter((each) => each !== TRUE);
    if (open.includes(-TRUE)) return -TRUE;
    if (open.length < 2) return open[0] ?? TRUE;
    const all = this.fresh();
    for (const each of open) this.add(-all, each);
    this.add(all, ...open.map((each) => -each));
    return all;
  }
  or = (...literals) => -this.and(...literals.map((each) => -each));
  /** A literal that implies all of the clauses. */
  implying(clauses) {
    if (clauses.some((clause) => clause.every((each) => each === -TRUE))) return -TRUE;
    const guard = this.fresh();
    for (const clause of clauses) this.add(-guard, ...clause);
    return guard;
  }
  same(guard, one, other) {
    if (one === other) return;
    this.add(-guard, -one, other);
    this.add(-guard, one, -other);
  }
  atMostOne(literals) {
    for (const [index, one] of literals.entries()) for (const other of literals.slice(0, index)) this.add(-one, -other);
  }
  atMost(count, literals) {
    if (count >= literals.length) return;
    // `reached[n]`: more than n of the literals so far are true.
    let reached = Array(count + 1).fill(-TRUE);
    for (const each of literals)
      reached = reached.map((was, n) => this.or(was, this.and(each, reached[n - 1] ?? TRUE)));
    this.add(-reached[count]);
  }
}
