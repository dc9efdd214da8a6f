// What the Endings view shows of a position: both verdicts, the explanation, every move's result, and the king map.
import { type Budget, Meter } from 'zugzwang';
import {
  COLORS,
  type Color,
  inCheck,
  KING,
  legalMoves,
  type Move,
  makePiece,
  makeSan,
  opposite,
  type Position,
  parseFen,
  play,
  type Square,
  sameMove,
} from 'zugzwang/chess';
import {
  analyzeEnding,
  type Core,
  type Correspondence,
  type Explanation,
  isPawnEnding,
  type Judgement,
} from 'zugzwang/pawns';
import { renderEnding, renderKingMap } from 'zugzwang/render';
import { solvePosition } from 'zugzwang/solve';
import { Tablebase } from 'zugzwang/tablebase';
import { formatValue, type Value } from 'zugzwang/values';
import { certificateFile, verify } from './files.js';
import { playerFrom } from './player.js';

export interface Verdict extends Judgement {
  readonly plies?: number;
}

export interface RatedMove extends Verdict {
  readonly move: Move;
  readonly san: string;
}

/** An explanation with its values as text. */
export interface Reading {
  readonly core: Core | null;
  readonly blocks: readonly { readonly squares: readonly Square[]; readonly value: string | undefined }[];
  readonly sum: string | undefined;
  readonly expected: Explanation['expected'];
}

export interface Report {
  /** Absent while it is sought, and null for a side that cannot be to move. */
  verdicts: Partial<Record<Color, Verdict | null>>;
  reading?: Reading;
  plan?: readonly { readonly move: Move; readonly reason?: string }[];
  moves?: RatedMove[];
  svg?: string;
}

type Show<Result> = (result: Result) => void;
type Judge = (position: Position, budget: Budget, prove: boolean) => Promise<Verdict>;

const UNKNOWN: Verdict = { status: 'unknown', result: null, assumptions: [] };
const LONGEST_VALUE = 60;
const LONGEST_PLAN = 400;
const MOST_SQUARES_RATED = 4096;
const SHARE_FOR_VERDICTS = 0.7;
/** Every move gets a glance first, so that one hard move does not hold up the rest. Assumptions are removed last. */
const PASSES = [
  { status: 'unknown', seconds: 0.4 },
  { status: 'unknown', seconds: Number.POSITIVE_INFINITY },
  { status: 'conditional', seconds: 2 },
];
const SECONDS_FOR_A_FIRST_MAP = 2;
const MOST_TABLE_MEGABYTES = 400;

let tables = new Tablebase();

/** A value as the books print it. */
function withArrows(value: Value): string {
  return formatValue(value, LONGEST_VALUE).replaceAll('^', '↑').replaceAll('v', '↓');
}

function readingOf({ core, blocks, sum, expected }: Explanation): Reading {
  return {
    core,
    blocks: blocks.map(({ squares, value }) => ({ squares, value: value && withArrows(value) })),
    sum: sum ? withArrows(sum) : undefined,
    expected,
  };
}

async function solve(position: Position, budget: Budget): Promise<Verdict & { line?: readonly Move[] }> {
  if (tables.megabytes > MOST_TABLE_MEGABYTES) tables = new Tablebase();
  const found = await solvePosition(position, { tables, verify }, budget);
  if (found.status !== 'proved') return UNKNOWN;
  return { status: 'proved', result: found.result, assumptions: [], plies: found.plies, line: found.line };
}

async function rateMoves(position: Position, moves: RatedMove[], judge: Judge, meter: Meter, show: () => void) {
  for (const { status, seconds } of PASSES) {
    const open = [...moves.entries()].filter(([, move]) => move.status === status);
    for (const [done, [index, { move, san }]] of open.entries()) {
      if (meter.spent()) return;
      show();
      const share = meter.share(1 / (open.length - done), seconds);
      const { plies, ...verdict } = await judge(play(position, move), share, status === 'conditional');
      if (verdict.result === null) continue;
      moves[index] = { ...verdict, plies: plies === undefined ? undefined : plies + 1, move, san };
    }
  }
}

/** `root` is an earlier position of the same game, from which proofs are kept. */
export async function analyse(
  { fen, root }: { fen: string; root: string },
  budget: Budget,
  show: Show<Report>,
): Promise<Report> {
  const position = parseFen(fen);
  const { turn } = position;
  const meter = new Meter(budget);
  const report: Report = { verdicts: inCheck(position) ? { [opposite(turn)]: null } : {} };
  const add = (part: Partial<Report>): void => show(Object.assign(report, part));
  const tell = (side: Color, verdict: Verdict): void => add({ verdicts: { ...report.verdicts, [side]: verdict } });
  let winning: readonly Move[] = [];
  let judge: Judge = solve;
  if (isPawnEnding(position)) {
    const onExplanation = (explanation: Explanation): void => add({ reading: readingOf(explanation) });
    const analysis = await analyzeEnding(position, { onExplanation, onResult: tell }, meter.share(SHARE_FOR_VERDICTS));
    winning = analysis.verdicts[turn]?.moves ?? [];
    add({ plan: analysis.verdicts[turn]?.plan, svg: renderEnding(position, analysis) });
    judge = async (next, share, prove) => (await playerFrom(root, meter.share())).judge(next, { prove }, share);
  } else {
    const { line, ...verdict } = await solve(position, meter.share(SHARE_FOR_VERDICTS / 2));
    report.plan = line?.slice(0, LONGEST_PLAN).map((move) => ({ move }));
    tell(turn, verdict);
    const passed = { ...position, turn: opposite(turn), enPassant: undefined };
    if (!inCheck(position)) tell(passed.turn, await solve(passed, meter.share(SHARE_FOR_VERDICTS / 2)));
  }
  if (position.board.length > MOST_SQUARES_RATED) return report;
  const { status, result, assumptions } = report.verdicts[turn] ?? UNKNOWN;
  report.moves = legalMoves(position).map((move) => {
    const keeps = result === opposite(turn) || winning.some((other) => sameMove(move, other));
    return { ...(keeps ? { status, result, assumptions } : UNKNOWN), move, san: makeSan(position, move) };
  });
  await rateMoves(position, report.moves, judge, meter, () => show(report));
  return report;
}

export interface KingView {
  /** The result with this king on each square, the other where it stands, and the same side to move. */
  readonly cells: readonly { readonly square: Square; readonly judgement: Judgement }[];
  readonly svg: string;
}

export interface MapReport {
  readonly status: Judgement['status'];
  readonly assumptions: readonly string[];
  readonly kings: Readonly<Record<Color, KingView>>;
  readonly corresponding: readonly Correspondence[];
}

async function mapWithin(position: Position, budget: Budget): Promise<MapReport> {
  const { map } = await analyzeEnding(position, { map: true }, budget);
  if (!map) throw new Error('The analysis has no map.');
  const [white, black] = COLORS.map((king): KingView => {
    const other = opposite(king);
    const standing = position.board.indexOf(makePiece(other, KING));
    const cells = map.entries.flatMap(({ kings, verdicts: { [position.turn]: judgement } }) =>
      judgement && kings[other] === standing ? { square: kings[king], judgement } : [],
    );
    return { cells, svg: renderKingMap(position, map, king) };
  });
  const assumed = map.entries.flatMap(({ verdicts }) => COLORS.flatMap((side) => verdicts[side]?.assumptions ?? []));
  return {
    status: map.status,
    assumptions: [...new Set(assumed)],
    kings: { white, black },
    corresponding: map.corresponding,
  };
}

/** A map with one hard corner would take the whole time, so a quick one is shown first. */
export async function mapKings({ fen }: { fen: string }, budget: Budget, show: Show<MapReport>): Promise<MapReport> {
  const [position, meter] = [parseFen(fen), new Meter(budget)];
  const first = await mapWithin(position, meter.share(1, SECONDS_FOR_A_FIRST_MAP));
  if (first.status === 'proved') return first;
  show(first);
  return mapWithin(position, meter.share());
}

export async function certifyPosition({ fen }: { fen: string }, budget: Budget): Promise<Blob> {
  const position = parseFen(fen);
  if (isPawnEnding(position)) {
    return certificateFile((await analyzeEnding(position, {}, budget)).certificate(position.turn));
  }
  const found = await solvePosition(position, { certificate: true, verify }, budget);
  return certificateFile(found.status === 'proved' ? found.certificate : undefined);
}
