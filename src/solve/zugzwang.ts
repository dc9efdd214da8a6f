// Positions with pieces in which every move outside some blocks of pawns loses (docs/star-two.md). The pawns' moves
// form a short game, whose value names the winner once the mate search has refuted every exit of every configuration.
import { type Budget, Meter, type StopReason } from '../base/budget.js';
import type { Certificate } from '../base/certificate.js';
import { ZugzwangError } from '../base/errors.js';
import { positionKey } from '../chess/fen.js';
import { victimSquare } from '../chess/rules.js';
import { fileOf, squareName } from '../chess/squares.js';
import { certifyStrategy } from '../chess/strategy.js';
import {
  COLORS,
  type Color,
  EMPTY,
  KING,
  type Move,
  opposite,
  PAWN,
  type Position,
  ROLE_NAMES,
  roleOf,
  type Square,
} from '../chess/types.js';
import { Game } from '../values/ruleset.js';
import type { Value } from '../values/value.js';
import { Values } from '../values/values.js';
import { type Configuration, type Exit, TempoMap } from './tempo-map.js';

export interface PawnConfiguration {
  /** Tempo moves that lead here from the given position, each with the position that it is made in. */
  readonly path: readonly { readonly position: Position; readonly move: Move }[];
  readonly choices: Configuration;
  readonly value: Value;
}

export interface ZugzwangVerdict {
  readonly result: Color;
  /** Every move that keeps a win, if the side to move has one. */
  readonly moves: readonly Move[];
  /** Undefined unless certificates were asked for and the budget lasts. */
  certificate(budget?: Budget): Certificate | undefined;
}

export interface ZugzwangAnalysis {
  /** The given one first; none if the budget ended before all were found. */
  readonly configurations: readonly PawnConfiguration[];
  readonly blocks: readonly { readonly squares: readonly Square[]; readonly value: Value }[];
  /** By the side to move. Undefined until every exit is refuted. */
  readonly verdicts?: Readonly<Record<Color, ZugzwangVerdict>>;
  readonly stopped?: StopReason;
}

const FIRST_SECONDS_AN_EXIT = 2;

function refusal(position: Position, reason: string): ZugzwangError {
  const officer = position.board.findIndex(
    (piece) => piece !== EMPTY && roleOf(piece) !== PAWN && roleOf(piece) !== KING,
  );
  const square = officer < 0 ? position.board.findIndex((piece) => roleOf(piece) === KING) : officer;
  const name = squareName(position, square);
  const message = `There is a ${ROLE_NAMES[roleOf(position.board[square])]} on ${name}, and ${reason}: \`solve\` takes any position.`;
  return new ZugzwangError('not-a-pawn-ending', message, { square: name });
}

/** The game of the tempo moves, or of those on some files only. */
function tempoGame(values: Values, isPlayed: (move: Move) => boolean = () => true): Game<Configuration> {
  const options = (color: Color) => (from: Configuration) =>
    from[color].tempi.filter(({ move }) => isPlayed(move)).map(({ to }) => to);
  return new Game(values, { left: options('white'), right: options('black'), key: (configuration) => configuration });
}

function listConfigurations(root: Configuration, game: Game<Configuration>): PawnConfiguration[] {
  const paths = new Map<Configuration, PawnConfiguration['path']>([[root, []]]);
  for (const [choices, path] of paths) {
    for (const { position, tempi } of Object.values(choices)) {
      for (const { move, to } of tempi) if (!paths.has(to)) paths.set(to, [...path, { position, move }]);
    }
  }
  return [...paths].map(([choices, path]) => ({ path, choices, value: game.value(choices) }));
}

/** The pawns that ever move or are taken, by runs of adjacent files; all in one block if those do not add up. */
function findBlocks(values: Values, configurations: readonly PawnConfiguration[]): ZugzwangAnalysis['blocks'] {
  const [{ choices: root, value }] = configurations;
  const start = root.white.position;
  const sides = configurations.flatMap(({ choices }) => Object.values(choices));
  const touched = sides.flatMap(({ position, tempi }) =>
    tempi.flatMap(({ move }) => [move.from, victimSquare(position, move)]),
  );
  const squares = [...new Set(touched)].filter((square) => start.board[square] !== EMPTY);
  squares.sort((a, b) => fileOf(start, a) - fileOf(start, b) || a - b);
  const runs: Square[][] = [];
  for (const [index, square] of squares.entries()) {
    if (index === 0 || fileOf(start, square) > fileOf(start, squares[index - 1]) + 1) runs.push([]);
    runs[runs.length - 1].push(square);
  }
  const blocks = runs.map((run) => {
    const files = new Set(run.map((square) => fileOf(start, square)));
    return { squares: run, value: tempoGame(values, ({ from }) => files.has(fileOf(start, from))).value(root) };
  });
  return values.sum(blocks.map((block) => block.value)) === value ? blocks : [{ squares, value }];
}

function judge(configurations: readonly PawnConfiguration[], game: Game<Configuration>, turn: Color): ZugzwangVerdict {
  const winning = (choices: Configuration, color: Color): Move[] =>
    choices[color].tempi
      .filter(({ to }) => game.values.winsMovingSecond(game.value(to), color === 'white' ? 'left' : 'right'))
      .map(({ move }) => move);
  const root = configurations[0].choices;
  const moves = winning(root, turn);
  const result = moves.length > 0 ? turn : opposite(turn);
  const certificate = (budget?: Budget): Certificate | undefined => {
    const tempi = new Map(
      configurations.map(({ choices }) => [positionKey(choices[result].position), winning(choices, result)]),
    );
    const mates = configurations.flatMap(({ choices }) =>
      choices[opposite(result)].exits.map(({ refutation }) => refutation?.strategy),
    );
    if (mates.includes(undefined)) return undefined;
    // Taking the first mate that knows a position cannot go round in circles: play only ever passes to an earlier one.
    const strategy = (position: Position): readonly Move[] => {
      const tempo = tempi.get(positionKey(position));
      return (tempo?.length ? tempo : mates.find((mate) => mate?.(position).length)?.(position)) ?? [];
    };
    return certifyStrategy(root[turn].position, { result }, strategy, new Meter(budget));
  };
  return { result, moves, certificate };
}

/** Gives each slow exit a turn, with twice the time in each round, so that one that cannot be refuted starves no other. */
async function refuteSlowExits(
  map: TempoMap,
  configurations: readonly PawnConfiguration[],
  meter: Meter,
): Promise<boolean> {
  let open: { position: Position; exit: Exit }[] = configurations
    .flatMap(({ choices }) => Object.values(choices))
    .flatMap(({ position, exits }) => exits.filter((exit) => !exit.refutation).map((exit) => ({ position, exit })));
  for (let seconds = FIRST_SECONDS_AN_EXIT; open.length > 0 && !meter.spent(); seconds *= 2) {
    for (const { position, exit } of open) {
      const report = await map.refute(position, exit.move, undefined, seconds);
      if (report.mate) exit.refutation = report;
      else if (report.status === 'proved') throw refusal(position, 'not every move of a piece loses');
      else if (report.stopped === 'memory') meter.stopped ??= 'memory';
    }
    open = open.filter(({ exit }) => !exit.refutation);
  }
  return open.length === 0;
}

/** Analyses a position for either side to move. It throws a `ZugzwangError` if the pieces are not in zugzwang. */
export async function analyzeZugzwang(
  position: Position,
  options: { readonly certificate?: boolean } = {},
  budget: Budget = {},
): Promise<ZugzwangAnalysis> {
  const meter = new Meter(budget);
  const map = new TempoMap(meter, options.certificate ?? false);
  const root = await map.explore(position);
  if (meter.stopped) return { configurations: [], blocks: [], stopped: meter.stopped };
  if (!root)
    throw refusal(position, 'this is neither a pawn ending nor a zugzwang in which only pawns can move safely');
  const game = tempoGame(new Values());
  const configurations = listConfigurations(root, game);
  const blocks = findBlocks(game.values, configurations);
  if (!(await refuteSlowExits(map, configurations, meter))) return { configurations, blocks, stopped: meter.stopped };
  const [white, black] = COLORS.map((turn) => judge(configurations, game, turn));
  return { configurations, blocks, verdicts: { white, black } };
}
