// Draws the board of the replay page. It checks no rules: the moves are legal, and come in UCI
// notation. A position is an array of 64 squares, from a1 to h8. Each piece keeps its id when it
// moves, so that CSS can animate it.

const ROLES = { p: "pawn", n: "knight", b: "bishop", r: "rook", q: "queen", k: "king" };
const COLORS = { G: "#1c7a31", R: "#b3261e", B: "#1f55ad", Y: "#d98e04" };
const byId = (id) => document.getElementById(id);
const squareOf = (name) => name.charCodeAt(0) - 97 + 8 * (name[1] - 1);

function positionOf(fen) {
  const pieces = new Array(64).fill(null);
  const ranks = fen.split(" ")[0].replace(/\d/g, (count) => ".".repeat(count)).split("/");
  [...ranks.reverse().join("")].forEach((letter, id) => {
    const small = letter.toLowerCase();
    if (letter !== ".") pieces[id] = { id, role: ROLES[small], color: letter === small ? "black" : "white" };
  });
  return pieces;
}

// Plays the move on PIECES, and returns the squares to mark.
function play(pieces, uci) {
  if (uci === "0000") return [];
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
  if (piece.role === "pawn" && !pieces[to]) pieces[rank + (to & 7)] = null; // en passant
  pieces[to] = uci[4] ? { ...piece, role: ROLES[uci[4]] } : piece;
  return [from, to];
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
