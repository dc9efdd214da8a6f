// Seeded damage to the input of each parser: it gives a typed error, or a reading that survives being written again.
// FEN, EPD, SAN and PGN have such tests beside them, and so has the certificate checker.
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Meter } from './base/budget.js';
import { INITIAL_FEN, parseFen } from './chess/fen.js';
import { makeUci, parseUci } from './chess/uci.js';
import { readAnnotations } from './cli/annotations.js';
import { makeGrid, parseGrid } from './games/domineering/index.js';
import { makeQdimacs, parseQdimacs } from './games/qbf/index.js';
import { makeSquid, parseSquid } from './games/squid/index.js';
import { makeStipulation, parseStipulation } from './problems/index.js';
import { renderBoard } from './render/index.js';
import { TableFolder } from './tablebase/index.node.js';
import { makeMaterial, parseMaterial, parseSize } from './tablebase/material.js';
import { casePath } from './testing/cases.js';
import { scratchFolder, zugzwang } from './testing/cli.js';
import { mutateJson, readStored } from './testing/mutations.js';
import { mutate, randomBelow, refusalOf } from './testing/playouts.js';
import { Calculator, formatValue, parseValue, Values } from './values/index.js';

const TRIALS = 500;
const START = parseFen(INITIAL_FEN);
const values = new Values();

/** Tries each damaged text, and makes sure that both outcomes were met. */
function tryDamaged(sample, alphabet, attempt) {
  const below = randomBelow(sample.length);
  let refused = 0;
  for (let trial = 0; trial < TRIALS; trial++) {
    const text = mutate(below, sample, `${alphabet}\0\uFEFF\u00A0𝔸`.match(/./gsu));
    const refusal = refusalOf(() => attempt(text));
    if (refusal) expect(refusal.message, text).toMatch(/^.{1,300}\.$/);
    refused += Number(refusal !== undefined);
  }
  expect(refused).toBeGreaterThan(0);
  expect(refused).toBeLessThan(TRIALS);
}

test.each([
  ['a grid', '#..|...\n..#', '.#|\r\n x2"', parseGrid, makeGrid],
  ['a rectangle', '4x5', '019x× -', parseGrid, makeGrid],
  ['QDIMACS', 'c note\np cnf 3 2\na 1 0\ne 2 0\n1 2 3 0\n-1 -2 0\n', 'pcea%;-+0139 \r\n', parseQdimacs, makeQdimacs],
  ['a stipulation', 'h#2.5', 'hs#=‡.,019 "', parseStipulation, makeStipulation],
  ['a material', 'KRBvKP', 'KQRSPv-+ "', parseMaterial, makeMaterial],
  ['a size', '10x8', '019x× -.', parseSize, ({ width, height }) => `${width}x${height}`],
  ['a value', '{3|2||-1/2,^*}+-*2', '{}|(),.+-^v*/<>[]0123↑± ', (text) => parseValue(values, text), formatValue],
])('%s', (_, sample, alphabet, parse, make) => {
  tryDamaged(sample, alphabet, (text) => {
    const read = parse(text);
    const again = [];
    expect(
      refusalOf(() => again.push(parse(make(read)))),
      text,
    ).toBeUndefined();
    expect(again[0], text).toEqual(read);
  });
});

test('a SQUID position', () => {
  // Writing numbers the vertices afresh, so the colours and the count of edges are what must stay.
  const outline = ({ colors, edges }) => [[...colors].sort(), new Set(edges.map((edge) => `${edge.toSorted()}`)).size];
  tryDamaged('cycle G B3 R # ring\npath BG; vertex a B\nvertex b G\nedge a b', 'BRGab#;03 \r\n', (text) => {
    const graph = parseSquid(text);
    expect(outline(parseSquid(makeSquid(graph))), text).toEqual(outline(graph));
  });
});

test("the calculator's statements", () => {
  tryDamaged('g := +-1; Cool(g, 1/2).Mean <= Tiny(2) + ^<2>', 'g_:=;<>|(),.+-^*/012 ', (text) => {
    const answer = values.attempt(new Meter({ seconds: 10 }), new Calculator(values).read(text));
    if ('holds' in answer) expect(answer.relation, text).toBe(values.compare(answer.left, answer.right));
    else expect(parseValue(values, formatValue(answer)) === answer, text).toBe(true);
  });
});

test('a move in UCI', () => {
  const below = randomBelow(1);
  const texts = Array.from({ length: TRIALS }, () => mutate(below, 'e7e8q', 'aehiqk0189 -'));
  const read = texts.filter((text) => parseUci(START, text));
  expect(read.length).toBeGreaterThan(0);
  expect(read.map((text) => makeUci(START, parseUci(START, text)))).toEqual(read);
});

test.each(['arrow', 'mark', 'region'])('the words of --%s, which stay text in the picture', (flag) => {
  const sample = { arrow: 'e2e4,Nf3:red', mark: 'd5,e4:blue=<a>', region: 'a2-c7:green=x&y' }[flag];
  const kings = parseFen('4k3/8/8/8/8/8/8/4K1N1');
  tryDamaged(sample, 'aehi0189:=,-<>&" ', (text) => {
    const svg = renderBoard(kings, readAnnotations(kings, { [flag]: [text] }));
    expect(svg, text).not.toMatch(/NaN|undefined|<a>|&(?!#?\w+;)|\0/);
  });
});

test('a game file of each kind is solved or refused, and never ends in a fault', () => {
  const below = randomBelow(1);
  const games = readStored('games').filter(([name]) => name.endsWith('.json'));
  const lines = games.flatMap(([, text]) =>
    Array.from({ length: 60 }, (_, trial) =>
      trial % 5 === 0
        ? mutate(below, text.trim(), '{}[]",:\\019')
        : JSON.stringify(mutateJson(below, JSON.parse(text))),
    ),
  );
  const flags = ['--input', '-', '--json', '--time', '0.02'];
  const answers = zugzwang(['game', 'solve', ...flags], { input: lines.join('\n') }).json();
  expect(answers).toHaveLength(lines.length);
  expect(lines.filter((_, index) => answers[index].error?.code === 'internal')).toEqual([]);
  expect(answers.filter(({ status }) => status === 'proved').length).toBeGreaterThan(games.length);
  expect(answers.filter(({ error }) => error).length).toBeGreaterThan(lines.length / 2);
});

test('a table with a run of bytes dropped, doubled or overwritten is called damaged, or answers as before', async () => {
  const path = scratchFolder();
  cpSync(casePath('tables'), path, { recursive: true });
  const file = join(path, 'KPK-4x4.dtm');
  const positions = ['4/P2k/4/K3 w', 'k3/4/1PK1/4 b', '3k/4/2P1/2K1 w'].map(parseFen);
  const probe = async () => {
    const folder = new TableFolder(path);
    try {
      for (const position of positions) await folder.tablebase.prepare(position);
      return positions.map((position) => folder.tablebase.probe(position));
    } finally {
      folder.close();
    }
  };
  const [sound, right, below] = [readFileSync(file), await probe(), randomBelow(1)];
  let refused = 0;
  for (let trial = 0; trial < 80; trial++) {
    const [at, from, length] = [below(sound.length), below(sound.length), 1 + below(40)];
    const put = sound.subarray(from, from + (below(4) ? length : 0));
    writeFileSync(
      file,
      Buffer.concat([sound.subarray(0, at), put, sound.subarray(at + (below(4) ? put.length : length))]),
    );
    const found = await probe().catch((error) => error.code ?? error);
    if (found === 'table-damaged') refused++;
    else expect(found, `trial ${trial}`).toEqual(right);
  }
  expect(refused).toBeGreaterThan(0);
});
