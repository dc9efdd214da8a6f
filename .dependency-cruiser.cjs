// The import rules of docs/architecture.md. Tests may import anything.
const MAY_IMPORT = {
  base: [],
  values: [],
  search: [],
  chess: [],
  games: ['values', 'search'],
  rulesets: ['values', 'chess', 'games', 'pawns'],
  'king-sets': ['chess', 'certificates'],
  pawns: ['values', 'search', 'chess', 'king-sets', 'tablebase'],
  tablebase: ['search', 'chess', 'king-sets', 'certificates'],
  estimate: ['chess', 'tablebase'],
  problems: ['search', 'chess', 'tablebase', 'certificates'],
  constructions: ['games', 'search', 'chess'],
  engine: ['search', 'chess', 'king-sets', 'estimate', 'pawns', 'tablebase', 'problems', 'constructions'],
  explain: ['values', 'chess', 'estimate', 'pawns', 'problems', 'engine'],
  solve: ['chess', 'estimate', 'pawns', 'engine', 'explain'],
  review: ['chess', 'pawns', 'tablebase', 'engine', 'explain'],
  study: ['chess', 'engine', 'explain'],
  uci: ['chess', 'estimate', 'pawns', 'problems', 'engine', 'explain'],
  census: ['values', 'search', 'chess', 'games', 'pawns', 'tablebase'],
  reductions: ['games', 'search', 'chess', 'constructions', 'render', 'certificates'],
  node: [],
  queue: ['census', 'tablebase', 'node'],
  render: ['values', 'chess', 'games', 'pawns', 'constructions', 'explain', 'solve'],
};
const TESTS = '\\.test\\.ts$|^src/testing/';
const PLAIN_RULES = [
  '^src/certificates/',
  '^src/base/(errors|limits|certificate)\\.ts$',
  '^src/chess/(types|squares|attacks|rules|fen|setup|uci)\\.ts$',
  '^src/games/.*(rules|format|schema)\\.ts$',
];

module.exports = {
  forbidden: [
    ...Object.entries(MAY_IMPORT).map(([area, allowed]) => ({
      name: `layer-${area}`,
      severity: 'error',
      from: { path: `^src/${area}/`, pathNot: TESTS },
      to: { path: '^src/', pathNot: `^src/(${['base', area, ...allowed].join('|')})/` },
    })),
    {
      name: 'checker-uses-plain-rules-only',
      severity: 'error',
      from: { path: '^src/certificates/', pathNot: TESTS },
      to: { path: '^src/', pathNot: PLAIN_RULES, reachable: true },
    },
    {
      name: 'node-only-at-the-edges',
      severity: 'error',
      from: { path: '^src/', pathNot: [TESTS, '^src/(cli|node|queue)/', '\\.node\\.ts$'] },
      to: { dependencyTypes: ['core'] },
    },
    { name: 'no-cycles', severity: 'error', from: {}, to: { circular: true } },
  ],
  // Without `tsPreCompilationDeps`, imports of types alone would not count.
  options: { tsPreCompilationDeps: true, doNotFollow: { path: 'node_modules|^dist/' } },
};
