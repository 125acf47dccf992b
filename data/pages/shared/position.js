// Positions, and what a move does to one. No rule is checked: the moves must be legal, and are in
// UCI notation. Squares are numbered from 0 for a1 to 63 for h8.
/* exported nameOfSquare, positionOf, positionAfter */

/**
 * @typedef {"white" | "black"} Color
 * @typedef {{role: string, color: Color, promoted?: boolean}} Piece
 *
 * @typedef {object} Position
 * @property {(Piece | null)[]} squares
 * @property {Piece[]} pockets  the pieces that can be dropped in crazyhouse
 * @property {string} variant
 * @property {Color} turn
 * @property {number} ply  0 before White's move 1
 * @property {number[]} last  the squares that the last move changed
 */

/** @type {Record<string, string>} */
const ROLES = { q: "queen", r: "rook", b: "bishop", n: "knight", p: "pawn", k: "king" };

/** @param {string} name  begins with a square, such as "e2" */
const squareOf = (name) => name.charCodeAt(0) - 97 + 8 * (Number(name[1]) - 1);

/** @param {number} square */
const nameOfSquare = (square) => "abcdefgh"[square & 7] + ((square >> 3) + 1);

/**
 * The number of king moves from one square to the other.
 * @param {number} a
 * @param {number} b
 */
const squareDistance = (a, b) =>
  Math.max(Math.abs((a & 7) - (b & 7)), Math.abs((a >> 3) - (b >> 3)));

/**
 * @param {string} fen
 * @returns {Position}
 */
function positionOf(fen, variant = "standard") {
  const [placement, side, ...fields] = fen.split(" ");
  const [board, pockets = ""] = placement.split(/[[\]]/);
  const ranks = board.replace(/\d/g, (count) => ".".repeat(Number(count))).split("/");
  /** @type {(letters: string) => Piece} */
  const pieceOf = ([letter, mark]) => ({
    role: ROLES[letter.toLowerCase()],
    color: letter in ROLES ? "black" : "white",
    promoted: mark === "~",
  });
  // Three-check has one more field, before or after the two counters.
  const [, number = 1] = fields.filter((field) => /^\d+$/.test(field)).map(Number);
  return {
    squares: [...ranks.reverse().join("").matchAll(/.~?/g)]
      .map(([letters]) => (letters === "." ? null : pieceOf(letters))),
    pockets: [...pockets].map(pieceOf),
    variant,
    turn: side === "b" ? "black" : "white",
    ply: 2 * (number - 1) + Number(side === "b"),
    last: [],
  };
}

/**
 * Returns the squares that the move uses if it is castling, which is written as a king's move of
 * two squares, or as the king taking its own rook.
 * @param {Position} position
 * @param {number} from
 * @param {number} to
 */
function castlingOf({ squares }, from, to) {
  const takesOwn = squares[to]?.color === squares[from]?.color;
  if (squares[from]?.role !== "king" || !(takesOwn || Math.abs(to - from) === 2)) return null;
  const [corner, kingTo, rookTo] = (to > from ? [7, 6, 5] : [0, 2, 3])
    .map((file) => (from & 56) + file);
  return { rookFrom: takesOwn ? to : corner, kingTo, rookTo };
}

/**
 * Removes the piece on CENTER and all but the pawns around it, and returns their squares.
 * @param {Position} position
 * @param {number} center
 */
function explode({ squares }, center) {
  const removed = [...squares.keys()].filter((square) => square === center ||
    (squares[square] && squares[square]?.role !== "pawn" && squareDistance(square, center) === 1));
  for (const square of removed) squares[square] = null;
  return removed;
}

/**
 * Moves the pieces of POSITION, and returns the squares to mark.
 * @param {Position} position
 * @param {string} uci
 */
function movePieces(position, uci) {
  const { squares, pockets, variant, turn } = position;
  const from = squareOf(uci), to = squareOf(uci.slice(2));
  if (uci[1] === "@") {
    const role = ROLES[uci[0].toLowerCase()];
    pockets.splice(pockets.findIndex((piece) => piece.role === role && piece.color === turn), 1);
    squares[to] = { role, color: turn };
    return [to];
  }
  const piece = squares[from];
  if (!piece) return []; // the null move, "0000"
  const castling = castlingOf(position, from, to);
  squares[from] = null;
  if (castling) {
    const rook = squares[castling.rookFrom];
    squares[castling.rookFrom] = null;
    squares[castling.kingTo] = piece;
    squares[castling.rookTo] = rook;
    return [...new Set([from, castling.kingTo])];
  }
  const taken = piece.role === "pawn" && !squares[to] ? (from & 56) + (to & 7) : to; // en passant
  const victim = squares[taken];
  squares[taken] = null;
  squares[to] = uci[4] ? { role: ROLES[uci[4]], color: turn, promoted: true } : piece;
  if (victim && variant === "crazyhouse")
    pockets.push({ role: victim.promoted ? "pawn" : victim.role, color: turn });
  return victim && variant === "atomic" ? [from, ...explode(position, to)] : [from, to];
}

/**
 * @param {Position} before
 * @param {string} uci
 */
function positionAfter(before, uci) {
  const after = { ...before, squares: [...before.squares], pockets: [...before.pockets] };
  after.last = movePieces(after, uci);
  after.turn = before.turn === "white" ? "black" : "white";
  after.ply++;
  return after;
}
