// Quantified formulas as people type them, `exists x forall y: (x or not y) and (not x or y)`, turned into QDIMACS.
import { ZugzwangError } from 'zugzwang';

const SPELLINGS: Readonly<Record<string, RegExp>> = {
  exists: /^(exists|∃)$/i,
  forall: /^(forall|∀)$/i,
  not: /^(not|[!~¬-])$/i,
  or: /^(or|\|+|∨)$/i,
  and: /^(and|&+|∧)$/i,
  name: /^\p{L}/u,
};

class Words {
  private readonly words: RegExpExecArray[];
  private index = 0;

  constructor(text: string) {
    this.words = [...text.matchAll(/\p{L}[\p{L}\p{N}_]*|\|+|&+|[^\s,]/gu)];
  }

  /** The next word, if it is of that kind. The kind of a sign is the sign, and that of the end is empty. */
  take(kind: string): string | undefined {
    const word = this.words[this.index]?.[0] ?? '';
    if ((Object.keys(SPELLINGS).find((key) => SPELLINGS[key].test(word)) ?? word) !== kind) return undefined;
    this.index++;
    return word;
  }

  expect(kind: string, wanted: string): string {
    const word = this.take(kind);
    if (word !== undefined) return word;
    const next = this.words[this.index];
    const found = next ? `"${next[0].slice(0, 40)}" at character ${next.index + 1}` : 'its end';
    throw new ZugzwangError('formula-syntax', `The formula needs ${wanted} in place of ${found}.`);
  }
}

/** Variables are numbered in the order of their quantifiers. */
export function readFormula(text: string): { qdimacs: string; names: string[] } {
  const words = new Words(text);
  const numbers = new Map<string, number>();
  const prefix: string[] = [];
  for (;;) {
    const letter = (words.take('exists') && 'e') ?? (words.take('forall') && 'a');
    if (!letter) break;
    for (let name: string | undefined = words.expect('name', 'a variable'); name; name = words.take('name')) {
      if (numbers.has(name)) throw new ZugzwangError('formula-variable', `The variable ${name} is quantified twice.`);
      numbers.set(name, numbers.size + 1);
      prefix.push(`${letter} ${numbers.size} 0`);
    }
    words.take(':') ?? words.take('.');
  }
  if (prefix.length === 0) words.expect('exists', '"exists" or "forall"');
  const literal = (): number => {
    const sign = words.take('not') ? -1 : 1;
    const name = words.expect('name', 'a variable');
    const number = numbers.get(name);
    if (!number) throw new ZugzwangError('formula-variable', `The variable ${name} has no quantifier.`);
    return sign * number;
  };
  const clauses: string[] = [];
  do {
    const bracketed = words.take('(');
    const literals = [literal()];
    while (bracketed && words.take('or')) literals.push(literal());
    if (bracketed) words.expect(')', '"or" or ")"');
    clauses.push(`${literals.join(' ')} 0`);
  } while (words.take('and'));
  words.expect('', '"and" (a clause with "or" goes in brackets)');
  const qdimacs = [`p cnf ${numbers.size} ${clauses.length}`, ...prefix, ...clauses].join('\n');
  return { qdimacs, names: [...numbers.keys()] };
}
