// SQUID positions and their file format (docs/domineering.md).
import { quote, ZugzwangError } from '../../base/errors.js';

/** A graph whose vertices are blue, red or green. */
export interface SquidGraph {
  /** One of B, R and G for each vertex. */
  readonly colors: string;
  readonly edges: readonly (readonly [number, number])[];
}

/** A path or a cycle, by its colours in order. */
export interface Chain {
  readonly word: string;
  readonly closed: boolean;
}

const MOST_VERTICES = 1_000_000;

export function chainEdges({ word, closed }: Chain, first = 0): [number, number][] {
  const length = word.length;
  return Array.from({ length: closed ? length : length - 1 }, (_, index) => [
    first + index,
    first + ((index + 1) % length),
  ]);
}

class Reader {
  colors = '';
  readonly edges: [number, number][] = [];
  line = 1;
  private readonly names = new Map<string, number>();

  fail(cause: string, code = 'squid-syntax'): never {
    throw new ZugzwangError(code, `${cause}, in line ${this.line} of the SQUID position.`, { line: this.line });
  }

  private makeRoom(count: number): void {
    if (this.colors.length + count <= MOST_VERTICES) return;
    this.fail(`The graph passes the limit of ${MOST_VERTICES} vertices`, 'squid-too-large');
  }

  chain(text: string, closed: boolean): void {
    let word = '';
    for (const [, color, digits] of text.matchAll(/(\S)\s*(\d*)/gu)) {
      if (!/[BRG]/i.test(color)) this.fail(`${quote(color)} is not one of the colours B, R and G`);
      const count = Number(digits || 1);
      if (count === 0) this.fail(`The count after ${color} is 0`);
      this.makeRoom(word.length + count);
      word += color.toUpperCase().repeat(count);
    }
    if (word.length < (closed ? 3 : 1)) this.fail(closed ? 'A cycle needs three vertices' : 'A path needs a vertex');
    for (const edge of chainEdges({ word, closed }, this.colors.length)) this.edges.push(edge);
    this.colors += word;
  }

  vertex(name: string, color: string): void {
    if (this.names.has(name)) this.fail(`The vertex ${quote(name)} is declared twice`);
    if (!/^[BRG]$/i.test(color)) this.fail(`${quote(color)} is not one of the colours B, R and G`);
    this.makeRoom(1);
    this.names.set(name, this.colors.length);
    this.colors += color.toUpperCase();
  }

  edge(ends: readonly string[]): void {
    const [a, b] = ends.map((name) => this.names.get(name) ?? this.fail(`The vertex ${quote(name)} is not declared`));
    if (a === b) this.fail(`An edge joins ${quote(ends[0])} to itself`);
    this.edges.push([a, b]);
  }

  statement(text: string): void {
    // A fourth word is enough to refuse a vertex or an edge.
    const [word, ...rest] = text.split(/\s+/, 4);
    const keyword = word.toLowerCase();
    if (keyword === 'path' || keyword === 'cycle') this.chain(text.slice(word.length), keyword === 'cycle');
    else if (keyword !== 'vertex' && keyword !== 'edge') this.fail(`${quote(word)} is not path, cycle, vertex or edge`);
    else if (rest.length !== 2)
      this.fail(keyword === 'edge' ? 'An edge needs two names' : 'A vertex needs a name and a colour');
    else if (keyword === 'edge') this.edge(rest);
    else this.vertex(rest[0], rest[1]);
  }
}

/** Reads statements `path`, `cycle`, `vertex` and `edge`, each ended by a line's end or `;`. */
export function parseSquid(text: string): SquidGraph {
  const reader = new Reader();
  // Piece by piece, since a list of all the lines of a wrong file may not fit in memory.
  for (const [, lineEnd, statement] of text.matchAll(/(\r\n?|\n)|#[^\r\n]*|([^\s;#][^\r\n;#]*)/g)) {
    if (lineEnd) reader.line++;
    else if (statement) reader.statement(statement.trim());
  }
  return { colors: reader.colors, edges: reader.edges };
}

/** Each vertex's neighbours, without repeats. */
export function adjacency({ colors, edges }: SquidGraph): number[][] {
  const near = Array.from(colors, (): number[] => []);
  for (const [a, b] of edges) {
    near[a].push(b);
    near[b].push(a);
  }
  return near.map((vertices) => (vertices.length > 1 ? [...new Set(vertices)] : vertices));
}

/** The connected parts of some vertices, each in the order in which it was reached. */
export function components(near: readonly (readonly number[])[], vertices: Iterable<number>): number[][] {
  const unseen = new Set(vertices);
  const parts: number[][] = [];
  for (const start of unseen) {
    const part = [start];
    unseen.delete(start);
    for (const vertex of part) for (const next of near[vertex]) if (unseen.delete(next)) part.push(next);
    parts.push(part);
  }
  return parts;
}

/** A connected set of vertices as a chain, if none has more than two neighbours in it. */
export function asChain(
  colors: string,
  near: readonly (readonly number[])[],
  part: readonly number[],
): Chain | undefined {
  const inside = new Set(part);
  const within = (vertex: number): number[] => near[vertex].filter((other) => inside.has(other));
  if (part.some((vertex) => within(vertex).length > 2)) return undefined;
  const end = part.find((vertex) => within(vertex).length < 2);
  let word = '';
  for (let vertex: number | undefined = end ?? part[0]; vertex !== undefined; vertex = within(vertex)[0]) {
    word += colors[vertex];
    inside.delete(vertex);
  }
  return { word, closed: end === undefined };
}

/** A graph in the file format: paths and cycles as such, and other components vertex by vertex. */
export function makeSquid(graph: SquidGraph): string {
  const near = adjacency(graph);
  const statements = components(near, near.keys()).flatMap((part) => {
    const chain = asChain(graph.colors, near, part);
    const runs = chain?.word.match(/B+|R+|G+/g)?.map((run) => run[0] + (run.length > 1 ? run.length : ''));
    if (runs) return [`${chain?.closed ? 'cycle' : 'path'} ${runs.join(' ')}`];
    const edges = part.flatMap((a) => near[a].filter((b) => b > a).map((b) => `edge v${a} v${b}`));
    return [...part.map((vertex) => `vertex v${vertex} ${graph.colors[vertex]}`), ...edges];
  });
  return statements.join('; ');
}
