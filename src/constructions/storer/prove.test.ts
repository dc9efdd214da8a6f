import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { check } from '../../certificates/kinds/king-hunt.js';
import { MOVE_LETTERS, PawnChecks } from '../../certificates/pawn-checks.js';
import { verifyCertificate } from '../../certificates/verify.js';
import { INITIAL_FEN, makeFen, parseFen } from '../../chess/fen.js';
import { copyPosition, inCheck, isLegal, isMate, legalMoves, play, playInPlace } from '../../chess/rules.js';
import { fromSetup } from '../../chess/setup.js';
import { casePath, readCases } from '../../testing/cases.js';
import { placeMen } from '../gadgets/gadget.js';
import { CODE_LETTERS, CORNER, Hunt, isKingHunt } from './hunt.js';
import { proveKingHunt } from './prove.js';

const BOARDS = readCases('boards.tsv');
const verify = ({ claim, steps }) => check(claim, [...steps]);

function replayToMate(start, moves) {
  const position = copyPosition(start);
  for (const move of moves) {
    expect(isLegal(position, move)).toBe(true);
    playInPlace(position, move);
  }
  expect(isMate(position)).toBe(true);
  return position.turn === 'white' ? 'black' : 'white';
}

test.each(BOARDS)('board %s has its winner, a game to mate and a certificate', (_name, fen, winner) => {
  const position = parseFen(fen);
  const proof = proveKingHunt(position);
  expect(proof.result).toBe(winner);
  expect(replayToMate(position, proof.game())).toBe(winner);
  expect(verify(proof.certificate())).toMatch(new RegExp(`^${winner} wins`, 'i'));
  expect(makeFen(position)).toBe(fen);
});

test('every position of a game has the same winner, whoever is to move', () => {
  const position = parseFen(BOARDS.find(([, , winner]) => winner === 'black')[1]);
  const game = proveKingHunt(position).game();
  for (const [ply, move] of game.slice(0, -1).entries()) {
    playInPlace(position, move);
    if (ply % 25 === 0 || ply > game.length - 8)
      expect(verify(proveKingHunt(position).certificate())).toMatch(/^Black wins/);
  }
});

test('other positions, a king at the edge and a spent budget are unknown', () => {
  expect(isKingHunt(parseFen(INITIAL_FEN))).toBe(false);
  expect(proveKingHunt(parseFen('8/8/k7/8/1P6/8/pp2P3/2p5/K7 w'))).toMatchObject({ stopped: 'not-a-hunt' });
  expect(proveKingHunt(parseFen(BOARDS[0][1]), { seconds: 0 })).toMatchObject({ status: 'unknown', stopped: 'time' });
});

/** Black's king in the middle of 7x7 random pawns. */
const thickets = fc.array(fc.constantFrom(...'PPp..'), { minLength: 49, maxLength: 49 }).map((letters) => {
  const frame = { left: 0, bottom: 0, width: 15, height: 20 };
  const board = new Uint8Array(frame.width * frame.height);
  const pawns = letters.map((letter, at) => [4 + (at % 7), 7 + Math.floor(at / 7), letter]);
  placeMen(board, frame, [...CORNER, ...pawns, [7, 11, 'k'], [6, 10, '.'], [8, 10, 'p']]);
  return fromSetup({ ...frame, board });
});
const checksOrAnswers = (position) =>
  legalMoves(position).filter((move) => position.turn === 'black' || inCheck(play(position, move)));
const whiteMates = (position) =>
  checksOrAnswers(position)[position.turn === 'white' ? 'some' : 'every']((move) => whiteMates(play(position, move)));

test('both sets of local rules give the moves of the plain rules', () => {
  const names = (moves) => moves.map(({ from, to }) => `${from}-${to}`).sort();
  const members = (set) => [...CODE_LETTERS].map((_, code) => code).filter((code) => (set >> code) & 1);
  const agree = (position) => {
    const plain = checksOrAnswers(position);
    const [hunt, rules] = [new Hunt(position), new PawnChecks(position)];
    expect(names(members(hunt.options()).map((code) => hunt.moveOf(code)))).toEqual(names(plain));
    expect(names(members(rules.moves()).map((at) => ({ from: rules.from(at), to: rules.to(at) })))).toEqual(
      names(plain),
    );
    if (position.fullmoves < 3) for (const move of plain) agree(play(position, move));
  };
  expect(MOVE_LETTERS).toBe(CODE_LETTERS);
  fc.assert(fc.property(thickets, agree), { seed: 1983, numRuns: 150 });
});

test('the prover agrees with plain minimax, and its proofs are accepted', () => {
  const winners = new Set();
  const agree = (position) => {
    const proof = proveKingHunt(position);
    fc.pre(proof.status === 'proved');
    expect(proof.result).toBe(whiteMates(position) ? 'white' : 'black');
    expect(replayToMate(position, proof.game())).toBe(proof.result);
    verify(proof.certificate());
    winners.add(proof.result);
  };
  fc.assert(fc.property(thickets, agree), { seed: 1983, numRuns: 300 });
  expect(winners.size).toBe(2);
});

test.each(BOARDS.slice(0, 2))('a tampered certificate of %s is refused', (_name, fen, winner) => {
  const { claim, steps } = proveKingHunt(parseFen(fen)).certificate();
  const [letters] = steps;
  expect(() => check({ ...claim, result: winner === 'white' ? 'black' : 'white' }, [letters])).toThrow();
  expect(() => check(claim, [letters.slice(0, -1)])).toThrow(/ends before/);
  expect(() => check(claim, [letters, 'b'])).toThrow(/still owed/);
  expect(() => check(claim, [letters.slice(0, 9), 3])).toThrow(/no finished subtree/);
  for (let at = 0; at < letters.length; at += 7) {
    expect(() => check(claim, [letters.slice(0, at) + letters.slice(at + 1)])).toThrow();
  }
});

test("Black's win needs the corner", () => {
  const { claim, steps } = proveKingHunt(parseFen(BOARDS.find(([, , winner]) => winner === 'black')[1])).certificate();
  const changed = (from, to) => () => check({ ...claim, fen: claim.fen.replace(from, to) }, [...steps]);
  expect(changed('/pp2P', '/1p2P')).toThrow(/not shut in/);
  expect(changed('/pp2P', '/pp2p')).toThrow(/no spare/);
  expect(changed('/pp2P', '/pp1RP')).toThrow(/neither king nor pawn/);
  expect(changed('/2p127/K', '/1Pp127/K')).toThrow(/second rank/);
});

test('White gives no check while in check', () => {
  const mateInOne = (corner) => `9/9/9/3ppp3/3pkp3/3ppp3/2P1P4/9/9/${corner} w`;
  const accepts = (corner) => () => check({ fen: mateInOne(corner), result: 'white' }, ['a']);
  expect(accepts('pp2P4/2p6/K8')()).toMatch(/within 1 ply\./);
  expect(accepts('pp2P4/1pp6/K8')).toThrow(/White is in check/);
  expect(accepts('9/6p2/7K1')).toThrow(/White is in check/);
  expect(accepts('p8/8K/9')).not.toThrow();
  expect(proveKingHunt(parseFen(mateInOne('pp2P4/1pp6/K8')))).toMatchObject({ stopped: 'not-a-hunt' });
});

test('a stored certificate with citations is still accepted, and its board solved', async () => {
  const lines = readFileSync(casePath('fixtures/king-hunt-cited-v1.jsonl'), 'utf8').trim().split('\n');
  expect(await verifyCertificate(lines)).toMatchObject({ valid: true });
  expect(verify(proveKingHunt(parseFen(JSON.parse(lines[1]).fen)).certificate())).toMatch(/^White wins/);
});
