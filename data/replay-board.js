// Draws the board of the replay page. It checks no rules: the moves are legal, and come in UCI
// notation. A position is an array of 64 squares, from a1 to h8. Each piece keeps its id when it
// moves, so that CSS can animate it. The array also has the properties "variant" and "pockets",
// which lists the pieces that can be dropped in crazyhouse.

const ROLES = { p: "pawn", n: "knight", b: "bishop", r: "rook", q: "queen", k: "king" };
const COLORS = { G: "#1c7a31", R: "#b3261e", B: "#1f55ad", Y: "#d98e04" };
const byId = (id) => document.getElementById(id);
const squareOf = (name) => name.charCodeAt(0) - 97 + 8 * (name[1] - 1);

function positionOf(fen, variant) {
  const [board, pockets = ""] = fen.split(" ")[0].split(/[[\]]/);
  const ranks = board.replace(/\d/g, (count) => ".".repeat(count)).split("/");
  const all = (ranks.reverse().join("") + pockets).match(/.~?/g).map(([letter, promoted], id) => {
    const small = letter.toLowerCase();
    return letter === "." ? null : { id, role: ROLES[small], color: letter === small ? "black" : "white", promoted };
  });
  return Object.assign(all.slice(0, 64), { variant, pockets: all.slice(64) });
}

function drop(pieces, role, color, to) {
  const index = pieces.pockets.findIndex((piece) => piece.role === role && piece.color === color);
  [pieces[to]] = pieces.pockets.splice(index, 1);
  return [to];
}

// Removes the piece on CENTER and all but the pawns around it, and returns their squares.
function explode(pieces, center) {
  const isNear = (square) => Math.abs((square & 7) - (center & 7)) <= 1 && Math.abs((square >> 3) - (center >> 3)) <= 1;
  const removed = [...pieces.keys()].filter((square) =>
    square === center || (pieces[square] && pieces[square].role !== "pawn" && isNear(square)));
  removed.forEach((square) => { pieces[square] = null; });
  return removed;
}

// Plays the move of COLOR on PIECES, and returns the squares to mark.
function play(pieces, uci, color) {
  if (uci === "0000") return [];
  if (uci[1] === "@") return drop(pieces, ROLES[uci[0].toLowerCase()], color, squareOf(uci.slice(2)));
  const from = squareOf(uci), to = squareOf(uci.slice(2)), rank = from & 56;
  const piece = pieces[from];
  pieces[from] = null;
  // In Chess960 the king castles by taking its own rook.
  const takesOwn = pieces[to]?.color === piece.color;
  if (takesOwn || (piece.role === "king" && Math.abs(to - from) === 2)) {
    const short = to > from, corner = takesOwn ? to : rank + (short ? 7 : 0);
    const rook = pieces[corner], target = rank + (short ? 6 : 2);
    pieces[corner] = null;
    pieces[target] = piece;
    pieces[rank + (short ? 5 : 3)] = rook;
    return [...new Set([from, target])];
  }
  const taken = piece.role === "pawn" && !pieces[to] ? rank + (to & 7) : to; // en passant
  const victim = pieces[taken];
  pieces[taken] = null;
  pieces[to] = uci[4] ? { ...piece, role: ROLES[uci[4]], promoted: true } : piece;
  if (victim && pieces.variant === "crazyhouse")
    pieces.pockets.push({ id: victim.id, role: victim.promoted ? "pawn" : victim.role, color });
  return victim && pieces.variant === "atomic" ? [from, ...explode(pieces, to)] : [from, to];
}

function shape(name, attributes, text = "") {
  const made = document.createElementNS(byId("board").namespaceURI, name);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, value);
  made.textContent = text;
  return made;
}

function cornerOf(square, flipped) {
  const place = square ^ (flipped ? 7 : 56);
  return { x: 100 * (place & 7), y: 100 * (place >> 3) };
}

function drawMarks(last, checked, flipped) {
  const cover = (square, more) => shape("rect", { ...cornerOf(square, flipped), width: 100, height: 100, ...more });
  const marks = last.map((square) => cover(square, { class: "last" }));
  if (checked >= 0) marks.push(cover(checked, { class: "check", fill: "url(#danger)" }));
  for (let i = 0; i < 8; i++) {
    const nth = flipped ? 7 - i : i, look = { class: i % 2 ? "label" : "label dark" };
    marks.push(shape("text", { ...look, x: 100 * i + 90, y: 794 }, "abcdefgh"[nth]));
    marks.push(shape("text", { ...look, x: 9, y: 719 - 100 * i }, nth + 1));
  }
  byId("marks").replaceChildren(...marks);
}

function drawPieces(pieces, flipped) {
  const drawn = new Map([...byId("pieces").children].map((use) => [Number(use.dataset.id), use]));
  pieces.forEach((piece, square) => {
    if (!piece) return;
    const use = drawn.get(piece.id) ?? byId("pieces").appendChild(shape("use", { "data-id": piece.id }));
    const { x, y } = cornerOf(square, flipped);
    drawn.delete(piece.id);
    use.setAttribute("href", "#" + piece.role);
    use.setAttribute("class", piece.color);
    use.style.transform = `translate(${x}px, ${y}px)`;
  });
  drawn.forEach((use) => use.remove());
}

// A small picture of each kind of piece in the pocket of COLOR, with its number.
function drawPocket(pieces, color) {
  return Object.values(ROLES).flatMap((role) => {
    const count = pieces.pockets.filter((piece) => piece.role === role && piece.color === color).length;
    if (!count) return [];
    const picture = shape("svg", { class: "pocket", viewBox: "0 0 140 100", role: "img", "aria-label": `${role}: ${count}` });
    picture.append(shape("use", { href: "#" + role, class: color }), shape("text", { x: 86, y: 88 }, count));
    return [picture];
  });
}

// Draws the circles and arrows that [%csl Gd4] and [%cal Re2e4] in a comment ask for.
function drawArrows(comments, flipped) {
  const commands = comments.join(" ").match(/\[%c(sl|al) [^\]]*\]/g) ?? [];
  const arrows = [...commands.join(" ").matchAll(/([GRBY])([a-h][1-8])([a-h][1-8])?/g)];
  byId("arrows").replaceChildren(...arrows.map(([, color, from, to = from]) => {
    const a = cornerOf(squareOf(from), flipped), b = cornerOf(squareOf(to), flipped);
    if (to === from) return shape("circle", { cx: a.x + 50, cy: a.y + 50, r: 45, stroke: COLORS[color], "stroke-width": 7 });
    const neck = Math.hypot(b.x - a.x, b.y - a.y) - 42;
    const degrees = Math.atan2(b.y - a.y, b.x - a.x) * 180 / Math.PI;
    return shape("path", {
      d: `M18 -8H${neck}V-23l38 23l-38 23V8H18Z`,
      fill: COLORS[color],
      transform: `translate(${a.x + 50} ${a.y + 50}) rotate(${degrees})`,
    });
  }));
}
