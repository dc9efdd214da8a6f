// Proves that one side, the attacker, gets the first free queen: one that is in an aisle at the start of its turn.
// The method is lambda search with relevance zones. The attacker plays only threats, and the defender any move or a
// pass. A proof is a zone: for each square, the contents that it forbids. The attacker wins every position that has
// nothing forbidden, so a defence that stays in the zone of the pass needs no search.
const [EMPTY, QUEEN, PAWN, ENEMY_QUEEN, ENEMY_PAWN] = [1, 2, 4, 8, 16];
const [OWN, ENEMY, ANY] = [QUEEN | PAWN, ENEMY_QUEEN | ENEMY_PAWN, 31];
const LETTERS = { white: '.QPqp', black: '.qpQP' };
/** A move is `from * SHIFT + to`. */
const SHIFT = 512;
const NOWHERE = -1;
const HASHES = Int32Array.from({ length: SHIFT * 32 }, (_, index) => Math.sin(index + 1) * 2 ** 45);

// A zone holds a byte for each square, four to a number.
const forbidden = (zone, square) => (zone[square >> 2] >> (8 * (square & 3))) & ANY;
function forbid(zone, square, contents) {
  zone[square >> 2] |= contents << (8 * (square & 3));
}
function allowAll(zone, square) {
  zone[square >> 2] &= ~(ANY << (8 * (square & 3)));
}

/** How often each move has served. Searches of like positions gain much by sharing one. */
export const newHistory = () => new Int32Array(SHIFT * SHIFT);

export class ThreatSearch {
  positions = 0;
  /** A hash that collides can only hide a proof, since a stored zone is checked against the board. */
  #known = new Map();
  #hash = 0;

  constructor(squares, letters, attacker, history = newHistory()) {
    const numbers = (test) => [...squares.keys()].filter((square) => test(squares[square]));
    this.squares = squares;
    this.attacker = attacker;
    this.history = history;
    this.board = Uint8Array.from(letters, (letter) => 1 << LETTERS[attacker].indexOf(letter));
    this.blankZone = Array.from({ length: Math.ceil(squares.length / 4) }, () => 0);
    this.everywhere = [...squares.keys()];
    this.aisles = numbers(({ isAisle }) => isAisle);
    this.pawnSquares = numbers(({ pawnTarget }) => pawnTarget !== undefined);
  }

  /**
   * With White to move: for each square the letters that the proof forbids, or undefined if none is found by `limit`
   * positions in all. A threat of `order` n would win after a pass by threats of lower order, and one of order 1 enters
   * an aisle. `depth` limits the attacker's threats of higher order, but for those that take the man just moved.
   */
  prove(order, depth, limit) {
    this.limit = limit;
    const zone = this.attacker === 'white' ? this.#attack(order, depth, NOWHERE) : this.#defend(order, depth, NOWHERE);
    const lettersOf = (contents) => [...LETTERS[this.attacker]].filter((_, bit) => (contents >> bit) & 1);
    return zone && this.everywhere.map((square) => lettersOf(forbidden(zone, square)));
  }

  /** The zone of a win with the attacker to move. The defender's last move ended on `last`. */
  #attack(order, depth, last) {
    const { board } = this;
    for (const aisle of this.aisles) {
      if (board[aisle] !== QUEEN) continue;
      const zone = this.blankZone.slice();
      forbid(zone, aisle, ANY - QUEEN);
      return zone;
    }
    if (order === 0 || ++this.positions > this.limit) return undefined;
    const mustTake = last !== NOWHERE && this.squares[last].isAisle;
    if (order === 1) return this.#threaten(mustTake ? [last] : this.aisles, 1, 0, last);
    const entry = this.#known.get(this.#hash) ?? { zone: undefined, failed: [] };
    this.#known.set(this.#hash, entry);
    if (entry.zone && board.every((content, square) => !(forbidden(entry.zone, square) & content))) return entry.zone;
    if (entry.failed[order] >= depth) return undefined;
    const targets = depth > 0 && !mustTake ? this.everywhere : last === NOWHERE ? [] : [last];
    entry.zone = this.#attack(order - 1, depth, last) ?? this.#threaten(targets, order, depth, last);
    if (!entry.zone && this.positions <= this.limit) entry.failed[order] = depth;
    return entry.zone;
  }

  /** Tries the captures on `targets`, and the quiet moves to those in line with a port. */
  #threaten(targets, order, depth, last) {
    const { board, squares } = this;
    const moves = [];
    for (const to of targets) {
      if (board[to] & ENEMY || (board[to] === EMPTY && squares[to].isInLine)) this.#addMovesTo(to, moves);
    }
    for (const from of this.pawnSquares) {
      const to = squares[from].pawnTarget;
      if (board[from] === PAWN && board[to] & ENEMY && targets.includes(to)) moves.push(from * SHIFT + to);
    }
    for (const move of this.#sorted(moves, NOWHERE)) {
      const from = Math.floor(move / SHIFT);
      const to = move % SHIFT;
      const zone = this.#after(move, order, to === last ? depth : depth - 1);
      if (!zone) continue;
      const ray = squares[from].rays.find((each) => each.includes(to));
      for (let step = 0; ray[step] !== to; step++) forbid(zone, ray[step], ANY - EMPTY);
      forbid(zone, from, ANY - board[from]);
      forbid(zone, to, board[from] === PAWN ? ANY - ENEMY : OWN);
      if (order > 1) this.history[move]++;
      return zone;
    }
  }

  /** The zone of a win with the defender to move. */
  #defend(order, depth, last) {
    for (const aisle of this.aisles) if (this.board[aisle] === ENEMY_QUEEN) return undefined;
    const threat = this.#attack(order - 1, depth, NOWHERE);
    if (!threat) return undefined;
    const zone = threat.slice();
    for (const aisle of this.aisles) forbid(zone, aisle, ENEMY_QUEEN);
    for (const move of this.#sorted(this.#defences(threat, zone), last)) {
      const answer = this.#after(move, order, depth);
      if (!answer) {
        if (order > 1 && this.positions <= this.limit) this.history[move]++;
        return undefined;
      }
      for (let word = 0; word < zone.length; word++) zone[word] |= answer[word];
    }
    return zone;
  }

  /** The moves that leave the zone of `threat`. Narrows `zone` until no position in it has another such move. */
  #defences(threat, zone) {
    const { board, squares } = this;
    const moves = [];
    for (let square = 0; square < board.length; square++) {
      if (threat[square >> 2] === 0) square |= 3;
      else if (forbidden(threat, square) & ENEMY_QUEEN) this.#addArrivals(square, zone, moves);
      else if (forbidden(threat, square) & EMPTY) this.#addDepartures(square, threat, zone, moves);
    }
    for (const from of this.pawnSquares) {
      const to = squares[from].pawnTarget;
      if (!(forbidden(threat, from) & EMPTY || forbidden(threat, to) & ENEMY_PAWN)) continue;
      if (board[from] !== ENEMY_PAWN) forbid(zone, from, ENEMY_PAWN);
      else if (board[to] & OWN) moves.push(from * SHIFT + to);
      else forbid(zone, to, OWN);
    }
    return moves;
  }

  #addArrivals(to, zone, moves) {
    const { board } = this;
    if (board[to] === ENEMY_PAWN) return forbid(zone, to, ANY - ENEMY);
    for (const ray of this.squares[to].rays) {
      let first = 0;
      while (first < ray.length - 1 && board[ray[first]] === EMPTY) first++;
      if (board[ray[first]] === ENEMY_QUEEN) moves.push(ray[first] * SHIFT + to);
      // The first man must stay only if it hides an enemy queen.
      let hides = false;
      for (let step = first + 1; step < ray.length; step++) hides ||= board[ray[step]] === ENEMY_QUEEN;
      if (hides) forbid(zone, ray[first], EMPTY);
      for (let step = hides ? first : ray.length - 1; step >= 0; step--) {
        if (board[ray[step]] !== ENEMY_QUEEN) forbid(zone, ray[step], ENEMY_QUEEN);
      }
    }
  }

  #addDepartures(from, threat, zone, moves) {
    const { board } = this;
    if (board[from] !== ENEMY_QUEEN) return forbid(zone, from, ENEMY_QUEEN);
    for (const ray of this.squares[from].rays) {
      for (const to of ray) {
        if (!(board[to] & ENEMY || forbidden(threat, to) & ENEMY_QUEEN)) moves.push(from * SHIFT + to);
        if (board[to] === EMPTY) continue;
        forbid(zone, to, board[to] & ENEMY ? ANY - ENEMY : EMPTY);
        break;
      }
    }
  }

  #addMovesTo(to, moves) {
    const { board } = this;
    for (const ray of this.squares[to].rays) {
      let first = 0;
      while (first < ray.length - 1 && board[ray[first]] === EMPTY) first++;
      if (board[ray[first]] === QUEEN) moves.push(ray[first] * SHIFT + to);
    }
  }

  /** Moves to `first`, and then those that have served most often. Insertion is quickest on lists this short. */
  #sorted(moves, first) {
    const rank = (move) => this.history[move] + (move % SHIFT === first ? 2 ** 29 : 0);
    for (let next = 1; next < moves.length; next++) {
      const move = moves[next];
      let at = next;
      for (; at > 0 && rank(moves[at - 1]) < rank(move); at--) moves[at] = moves[at - 1];
      moves[at] = move;
    }
    return moves;
  }

  /** The zone after a move, less the two squares whose contents the move settles. */
  #after(move, order, depth) {
    const from = Math.floor(move / SHIFT);
    const to = move % SHIFT;
    const man = this.board[from];
    const taken = this.board[to];
    this.#put(from, EMPTY);
    this.#put(to, man);
    const zone = (man & OWN ? this.#defend(order, depth, to) : this.#attack(order, depth, to))?.slice();
    this.#put(to, taken);
    this.#put(from, man);
    if (!zone) return undefined;
    allowAll(zone, from);
    allowAll(zone, to);
    return zone;
  }

  #put(square, content) {
    this.#hash ^= HASHES[square * 32 + content] ^ HASHES[square * 32 + this.board[square]];
    this.board[square] = content;
  }
}
