// Names nodes as the slices of a certificate (certificates/slices/), each with all that it rests on. The checker follows
// every move between listed slices, so it shows at least what the nodes do.
import { byPlace, MOVERS, sliceName } from '../../certificates/slices/slice.js';
import { fitsWord } from '../../certificates/slices/words.js';
import { BLACK_BIT, type Color } from '../../chess/types.js';
import { transformMen } from '../slice.js';
import { MIRROR_FILES, MIRROR_RANKS } from '../symmetry.js';
import { coversLesserPieces } from './bound.js';
import { type BitNode, linksOf } from './graph.js';

interface Source {
  readonly node: BitNode;
  readonly mirrored: boolean;
}

export class SliceList {
  private readonly sources = new Map<string, readonly Source[]>();
  private readonly admitted = new Map<string, boolean>();
  private readonly added = new Set<string>();
  private readonly names: string[] = [];

  constructor(
    private readonly prover: Color,
    private readonly attacker: Color,
  ) {}

  private sourcesOf(of: BitNode): readonly Source[] {
    const sources =
      this.sources.get(of.name) ??
      linksOf(of)
        .flatMap((link) => link.sources)
        .flatMap(({ node, destination: { mirrored } }) => (typeof node === 'string' ? [] : { node, mirrored }));
    this.sources.set(of.name, sources);
    return sources;
  }

  /** Whether the checker can solve a node, and all that it rests on. */
  admits(node: BitNode): boolean {
    const { name, slice, bound } = node;
    if (!fitsWord(slice) || slice.movers.length > MOVERS) return false;
    const admitted =
      this.admitted.get(name) ?? (bound.isRestricted || this.sourcesOf(node).every((it) => this.admits(it.node)));
    this.admitted.set(name, admitted);
    return admitted;
  }

  /** `symmetry` takes the board to the node's slice. */
  add(node: BitNode, symmetry: number): void {
    const { prover, attacker } = this;
    const { slice, bound, replier } = node;
    const mirror = slice.pawns.length === 0 ? 0 : symmetry;
    const key = `${node.name} ${mirror}`;
    if (this.added.has(key)) return;
    this.added.add(key);
    for (const source of this.sourcesOf(node)) this.add(source.node, source.mirrored ? mirror ^ MIRROR_FILES : mirror);
    // The checker looks at the captures in reply wherever play leaves the list.
    if (replier) return;
    const [swap, flip] = attacker === 'black' ? [BLACK_BIT, MIRROR_RANKS] : [0, 0];
    const standing = transformMen(slice, mirror ^ flip, slice.pawns).map((man) => ({
      ...man,
      piece: man.piece ^ swap,
    }));
    const pieces = slice.movers.slice(1).map((piece) => piece ^ swap);
    const coversLesser = coversLesserPieces(slice, bound);
    this.names.push(
      sliceName(slice, { prover, attacker, pieces: pieces.sort(byPlace(attacker)), standing, coversLesser }),
    );
  }

  /** The names that have been added since the last call. */
  take(): string[] {
    return this.names.splice(0);
  }
}
