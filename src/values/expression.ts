// The grammar of expressions (docs/values.md): CGSuite's notation, and everything that `formatValue` writes.
import { quote, ZugzwangError } from '../base/errors.js';
import { FUNCTIONS } from './functions.js';
import { type Lazy, readNimber, readNumber, readUps } from './literals.js';
import type { Scanner } from './scanner.js';
import type { Value } from './value.js';
import type { Values } from './values.js';

const MOST_NESTING = 1000;

/** The lists of options between braces, and the run of bars after each but the last. */
interface Braces {
  readonly lists: readonly (readonly Lazy[])[];
  readonly bars: readonly { readonly width: number; readonly at: number }[];
}

const force = (lazy: Lazy): Value => lazy();

export function functionNamed(name: string): string | undefined {
  return Object.keys(FUNCTIONS).find((known) => known.toLowerCase() === name.toLowerCase());
}

export class ExpressionReader {
  private depth = 0;

  constructor(
    private readonly scanner: Scanner,
    private readonly values: Values,
    private readonly variables: ReadonlyMap<string, Lazy> = new Map(),
  ) {}

  sum(): Lazy {
    const { scanner } = this;
    const terms = [this.term()];
    // `1+-1` is 1 plus a switch, so that sign is left for the term.
    for (let sign = scanner.take(/(?=\+-)|[-+]/y); sign; sign = scanner.take(/(?=\+-)|[-+]/y)) {
      terms.push(sign[0] === '-' ? this.negated(this.term()) : this.term());
    }
    return this.added(terms);
  }

  private added(terms: readonly Lazy[]): Lazy {
    return terms.length === 1 ? terms[0] : () => this.values.sum(terms.map(force));
  }

  private negated(term: Lazy): Lazy {
    return () => this.values.negate(term());
  }

  private term(): Lazy {
    const { scanner } = this;
    const outer = this.depth;
    this.descend();
    let term = this.operand();
    for (let method = scanner.take(/\./y); method; method = scanner.take(/\./y)) {
      this.descend();
      const at = scanner.here;
      term = this.call(scanner.expect(/[a-z]+/iy, 'the name of a function')[0], at, [term]);
    }
    this.depth = outer;
    return term;
  }

  private descend(): void {
    if (this.depth++ <= MOST_NESTING) return;
    throw this.scanner.error(
      'value-too-deep',
      `The nesting passes the limit of ${MOST_NESTING} levels`,
      this.scanner.here,
    );
  }

  private operand(): Lazy {
    const { scanner, values } = this;
    if (scanner.take(/\+-/y)) return this.plusMinus();
    if (scanner.take(/\+/y)) return this.term();
    if (scanner.take(/-(?!\d)/y)) return this.negated(this.term());
    if (scanner.take(/\{/y)) return this.game(this.braces());
    if (scanner.take(/\(/y)) {
      const inner = this.sum();
      scanner.expect(/\)/y, '")"');
      return inner;
    }
    // Side by side means added, and the sign belongs to the number alone: -1/2^*3, 2Tiny(1).
    const number = readNumber(scanner, values);
    const middle = readUps(scanner, values) ?? this.word(number ? /Tiny|Miny/iy : /[a-z_]\w*/iy);
    const parts = [number, middle, readNimber(scanner, values)].filter((part) => part !== undefined);
    return parts.length > 0 ? this.added(parts) : scanner.unexpected('a game');
  }

  private word(pattern: RegExp): Lazy | undefined {
    const at = this.scanner.here;
    const name = this.scanner.take(pattern)?.[0];
    if (name === undefined) return undefined;
    const variable = this.variables.get(name);
    if (!variable) return this.call(name, at, []);
    // `g*2` would read as a sum, where a product may be meant.
    return this.scanner.take(/(?=\*)/y) ? this.scanner.unexpected('"+" between a variable and a nimber') : variable;
  }

  private call(word: string, at: number, given: readonly Lazy[]): Lazy {
    const { scanner } = this;
    const name = functionNamed(word);
    if (!name) throw scanner.error('unknown-name', `There is no function or variable ${quote(word)}`, at);
    const args = [...given, ...(scanner.take(/\(/y) ? this.closedList() : [])];
    const apply = FUNCTIONS[name];
    if (args.length !== apply.length) {
      const cause = `${name} takes ${apply.length} argument${apply.length > 1 ? 's' : ''}, but is given ${args.length}`;
      throw scanner.error('bad-argument', cause, at);
    }
    return () => {
      const operands = args.map(force);
      try {
        return apply(...operands);
      } catch (error) {
        if (!(error instanceof ZugzwangError)) throw error;
        throw scanner.error(error.code, `${error.message.slice(0, -1)}, in the call`, at);
      }
    };
  }

  private list(): Lazy[] {
    if (this.scanner.take(/(?=[|})])/y)) return [];
    const items = [this.sum()];
    while (this.scanner.take(/,/y)) items.push(this.sum());
    return items;
  }

  private closedList(): Lazy[] {
    const items = this.list();
    this.scanner.expect(/\)/y, '"," or ")"');
    return items;
  }

  private plusMinus(): Lazy {
    const { scanner, values } = this;
    const braces = scanner.take(/\{/y) ? this.braces() : undefined;
    let options: readonly Lazy[];
    if (braces) options = braces.bars.length > 0 ? [this.game(braces)] : braces.lists[0];
    else options = scanner.take(/\(/y) ? this.closedList() : [this.term()];
    if (options.length === 0) throw scanner.error('value-syntax', 'Expected a game after "+-"', scanner.here - 1);
    return () => {
      const left = options.map(force);
      return values.game(
        left,
        left.map((option) => values.negate(option)),
      );
    };
  }

  private braces(): Braces {
    const { scanner } = this;
    const lists = [this.list()];
    const bars: { width: number; at: number }[] = [];
    while (!scanner.take(/\}/y)) {
      bars.push({ at: scanner.here, width: scanner.expect(/\|+/y, '",", "|" or "}"')[0].length });
      lists.push(this.list());
    }
    return { lists, bars };
  }

  /** The widest run of bars divides Left's options from Right's. */
  private game({ lists, bars }: Braces): Lazy {
    const { scanner, values } = this;
    if (bars.length === 0)
      throw scanner.error('value-syntax', 'The braces have no "|" before they close', scanner.here - 1);
    const widest = bars.reduce((most, { width }) => Math.max(most, width), 0);
    const [middle, rival] = bars.flatMap(({ width }, index) => (width === widest ? [index] : []));
    if (rival !== undefined) {
      throw scanner.error(
        'value-syntax',
        'One run of bars must be the widest, but a second as wide stands',
        bars[rival].at,
      );
    }
    const side = (part: Braces): readonly Lazy[] => (part.bars.length === 0 ? part.lists[0] : [this.game(part)]);
    const left = side({ lists: lists.slice(0, middle + 1), bars: bars.slice(0, middle) });
    const right = side({ lists: lists.slice(middle + 1), bars: bars.slice(middle + 1) });
    return () => values.game(left.map(force), right.map(force));
  }
}
