// The board. It knows no rules: the moves come in UCI notation, and are legal. A position is an
// array of 64 men, from a1 to h8; each keeps its id as it moves, so that it can be seen to glide.

const ROLES = { p: "pawn", n: "knight", b: "bishop", r: "rook", q: "queen", k: "king" };
const INKS = { G: "#1c7a31", R: "#b3261e", B: "#1f55ad", Y: "#d98e04" };
const byId = (id) => document.getElementById(id);
const squareOf = (name) => name.charCodeAt(0) - 97 + 8 * (name[1] - 1);

function positionOf(fen) {
  const men = new Array(64).fill(null);
  const ranks = fen.split(" ")[0].replace(/\d/g, (count) => ".".repeat(count)).split("/");
  [...ranks.reverse().join("")].forEach((letter, id) => {
    const small = letter.toLowerCase();
    if (letter !== ".") men[id] = { id, role: ROLES[small], color: letter === small ? "black" : "white" };
  });
  return men;
}

// Plays the move on MEN, and returns the squares to mark.
function play(men, uci) {
  if (uci === "0000") return [];
  const from = squareOf(uci), to = squareOf(uci.slice(2)), rank = from & 56;
  const man = men[from];
  men[from] = null;
  // In Chess960 the king castles by taking its own rook.
  const takesOwn = men[to]?.color === man.color;
  if (takesOwn || (man.role === "king" && Math.abs(to - from) === 2)) {
    const short = to > from, corner = takesOwn ? to : rank + (short ? 7 : 0);
    const rook = men[corner], target = rank + (short ? 6 : 2);
    men[corner] = null;
    men[target] = man;
    men[rank + (short ? 5 : 3)] = rook;
    return [...new Set([from, target])];
  }
  if (man.role === "pawn" && !men[to]) men[rank + (to & 7)] = null; // en passant
  men[to] = uci[4] ? { ...man, role: ROLES[uci[4]] } : man;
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

function drawMen(men, flipped) {
  const drawn = new Map([...byId("men").children].map((use) => [Number(use.dataset.id), use]));
  men.forEach((man, square) => {
    if (!man) return;
    const use = drawn.get(man.id) ?? byId("men").appendChild(shape("use", { "data-id": man.id }));
    const { x, y } = cornerOf(square, flipped);
    drawn.delete(man.id);
    use.setAttribute("href", "#" + man.role);
    use.setAttribute("class", man.color);
    use.style.transform = `translate(${x}px, ${y}px)`;
  });
  drawn.forEach((use) => use.remove());
}

// What [%csl Gd4] and [%cal Re2e4] in a comment ask for.
function drawArrows(comments, flipped) {
  const commands = comments.join(" ").match(/\[%c(sl|al) [^\]]*\]/g) ?? [];
  const orders = [...commands.join(" ").matchAll(/([GRBY])([a-h][1-8])([a-h][1-8])?/g)];
  byId("arrows").replaceChildren(...orders.map(([, ink, from, to = from]) => {
    const a = cornerOf(squareOf(from), flipped), b = cornerOf(squareOf(to), flipped);
    if (to === from) return shape("circle", { cx: a.x + 50, cy: a.y + 50, r: 45, stroke: INKS[ink], "stroke-width": 7 });
    const neck = Math.hypot(b.x - a.x, b.y - a.y) - 42;
    const degrees = Math.atan2(b.y - a.y, b.x - a.x) * 180 / Math.PI;
    return shape("path", {
      d: `M18 -8H${neck}V-23l38 23l-38 23V8H18Z`,
      fill: INKS[ink],
      transform: `translate(${a.x + 50} ${a.y + 50}) rotate(${degrees})`,
    });
  }));
}
