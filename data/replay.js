// The page around the board. Each game is a script element that holds what "--to json" writes.
// A game's text reaches the document only as text nodes.

const SIGNS = {
  1: "!", 2: "?", 3: "!!", 4: "??", 5: "!?", 6: "?!", 7: "□", 10: "=", 11: "=", 12: "=", 13: "∞",
  14: "+=", 15: "=+", 16: "±", 17: "∓", 18: "+−", 19: "−+", 20: "+−−", 21: "−−+", 22: "⊙", 23: "⊙",
  36: "↑", 37: "↑", 40: "→", 41: "→", 44: "=∞", 45: "=∞", 132: "⇄", 133: "⇄", 138: "⊕", 139: "⊕",
  140: "Δ", 142: "≥", 143: "≤", 146: "N",
};
const LAST_MOVE_SIGN = 6;
const DEEPEST_INDENT = 3;
const GAMES_A_PAGE = 200;

const sources = document.querySelectorAll("script[data-start]");
const entries = [];
// NODE is the move that is shown, or the ROOT before the first.
const shown = { index: 0, game: null, root: null, node: null, flipped: false, listed: GAMES_A_PAGE };

function element(name, className, ...children) {
  const made = document.createElement(name);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

const tagOf = (game, name) => (/^[?.-]*$/.test(game.tags[name] ?? "") ? "" : game.tags[name]);
const resultOf = (game) => game.result.replaceAll("1/2", "½").replace("-", "–");
const commentsOf = (move) => move.comments ?? [];

function titleOf(game, index) {
  const names = [tagOf(game, "White"), tagOf(game, "Black")];
  if (names.some(Boolean)) return names.map((name) => name || "?").join(" – ");
  return tagOf(game, "Event") || `Game ${index + 1}`;
}

function eventOf(game) {
  const date = (tagOf(game, "Date") || tagOf(game, "UTCDate")).replace(/\.\?.*/, "").replaceAll(".", "-");
  const round = tagOf(game, "Round") && "round " + game.tags.Round;
  return [tagOf(game, "Event"), tagOf(game, "Site"), date, round].filter(Boolean).join(" · ");
}

// The moves

const ENGINE_SCORE = /\d\/\d|wv=|\d:[-+M]/;

// Returns whether anything was written. Commands that the page shows in other ways are left out.
function writeComments(into, comments = []) {
  const text = comments.join(" ").replace(/\[%(clk|clkc|emt|eval|evp|csl|cal) [^\]]*\]/g, "").trim();
  if (text) into.append(element("span", "comment", text), " ");
  return Boolean(text);
}

function writeMove(into, node, numbered) {
  const { move, ply } = node;
  const number = Math.ceil(ply / 2) + (ply % 2 ? ".\u00a0" : "…\u00a0");
  const signs = (move.nags ?? []).map((nag) => (nag > LAST_MOVE_SIGN ? "\u00a0" : "") + (SIGNS[nag] ?? "$" + nag));
  node.view = element("span", "move", move.san + signs.join(""));
  if (numbered || ply % 2) node.view.prepend(element("span", "number", number));
  node.view.onclick = () => show(node);
  into.append(node.view, " ");
  const score = move.eval_mate === undefined ? move.eval?.toFixed(2) : "#" + move.eval_mate;
  // An engine's comment shows its score itself; [%eval] and [%evp] are hidden.
  const comments = commentsOf(move);
  if (score && (comments.some((text) => text.includes("[%eval")) || !comments.some((text) => ENGINE_SCORE.test(text))))
    into.append(element("span", "eval", score), " ");
}

// Writes the line of MOVES that follows PARENT, and links its nodes into the tree.
function writeLine(into, moves, parent, depth) {
  let numbered = true;
  for (const move of moves) {
    const node = { move, parent, ply: parent.ply + 1, children: [] };
    parent.children.push(node);
    numbered = writeComments(into, move.comments_before) || numbered;
    writeMove(into, node, numbered);
    numbered = writeComments(into, move.comments);
    for (const line of (move.variations ?? []).filter((line) => line.length)) {
      const indented = depth < DEEPEST_INDENT;
      const box = indented ? into.appendChild(element("div", "variation")) : into;
      if (!indented) box.append("(");
      writeLine(box, line, parent, depth + 1);
      if (!indented) box.append(") ");
      numbered = true;
    }
    parent = node;
  }
}

function pathTo(node) {
  const path = [];
  for (; node.parent; node = node.parent) path.push(node);
  return path.reverse();
}

function lineFrom(node, plies) {
  for (; plies > 0 && node.children.length; plies--) node = node.children[0];
  return node;
}

// The position

function clockText(seconds) {
  const [hours, minutes, rest] = [seconds / 3600, seconds / 60 % 60, seconds % 60].map(Math.floor);
  const two = (value) => String(value).padStart(2, "0");
  return (hours ? `${hours}:${two(minutes)}` : minutes) + ":" + two(rest);
}

function showPlayer(bar, color, path, pieces) {
  const movesNext = (node) => (node.ply % 2 ? "Black" : "White") === color;
  const clock = path.filter((node) => !movesNext(node) && node.move.clock >= 0).pop()?.move.clock;
  bar.dataset.color = color;
  bar.classList.toggle("due", movesNext(shown.node));
  bar.replaceChildren(
    element("b", "", tagOf(shown.game, color) || color),
    element("span", "", tagOf(shown.game, color + "Elo")),
    ...drawPocket(pieces, color.toLowerCase()),
    element("time", "", clock === undefined ? "" : clockText(clock)));
}

function scrollToMove(view) {
  const box = byId("moves"), top = (view?.offsetTop ?? 0) - box.scrollTop;
  if (top < 40 || top > box.clientHeight - 80) box.scrollTop += top - box.clientHeight / 3;
}

function show(node) {
  shown.node?.view?.classList.remove("current");
  shown.node = node;
  node.view?.classList.add("current");
  scrollToMove(node.view);

  const { start, variant } = sources[shown.index].dataset;
  const path = pathTo(node), pieces = positionOf(start, variant);
  const last = path.reduce((_, step) => play(pieces, step.move.uci, step.ply % 2 ? "white" : "black"), []);
  const due = node.ply % 2 ? "black" : "white";
  // "#" also marks a variant's own win, which is no check.
  const onHill = variant === "kingofthehill" && [27, 28, 35, 36].some((square) => pieces[square]?.role === "king");
  const checks = /[+#†‡]|ch|mate/.test(node.move.san ?? "") && !onHill && !["antichess", "racingkings"].includes(variant);
  drawMarks(last, checks ? pieces.findIndex((piece) => piece?.role === "king" && piece.color === due) : -1, shown.flipped);
  drawPieces(pieces, shown.flipped);
  drawArrows(commentsOf(node.move), shown.flipped);
  showPlayer(byId("near"), shown.flipped ? "Black" : "White", path, pieces);
  showPlayer(byId("far"), shown.flipped ? "White" : "Black", path, pieces);
  byId("board").setAttribute("aria-label", node.view ? "After " + node.view.textContent : "The start");
  updateAddress(path);
}

// The address is #GAME or #GAME.PLY, of the main line. Browsers limit how often it may change.
function updateAddress(path) {
  const departure = path.findIndex((node) => node.parent.children[0] !== node);
  const ply = departure < 0 ? path.length : departure;
  const address = `#${shown.index + 1}${ply ? "." + ply : ""}`;
  clearTimeout(shown.timer);
  shown.timer = setTimeout(() => history.replaceState(null, "", address), 300);
}

// The games

function openGame(index, plies = 0) {
  if (!sources[index]) return;
  const game = JSON.parse(sources[index].textContent);
  const [, turn, , , , number] = sources[index].dataset.start.split(" ");
  const opening = { comments: game.comments ?? game.moves[0]?.comments_before };
  const root = { move: opening, ply: 2 * (number - 1) + (turn === "b"), children: [] };
  Object.assign(shown, { index, game, root });

  document.title = byId("title").textContent = titleOf(game, index);
  byId("occasion").textContent = eventOf(game);
  byId("tags").replaceChildren(...Object.entries(game.tags).flatMap(
    ([name, value]) => [element("dt", "", name), element("dd", "", value)]));
  byId("pieces").replaceChildren();
  byId("moves").replaceChildren();
  writeComments(byId("moves"), game.comments);
  writeLine(byId("moves"), game.moves, root, 0);
  byId("moves").append(element("p", "result", resultOf(game)));
  markListed();
  show(lineFrom(root, plies));
}

const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

// Games are parsed only as the list reaches them, so that a page of thousands opens at once.
function entryOf(index) {
  if (!entries[index]) {
    const game = JSON.parse(sources[index].textContent);
    const detail = [index + 1, resultOf(game), eventOf(game)].filter(Boolean).join(" · ");
    entries[index] = { title: titleOf(game, index), detail, words: folded(Object.values(game.tags).join(" ")) };
  }
  return entries[index];
}

function listGames() {
  const words = folded(byId("search").value).split(/\s+/);
  const list = document.createDocumentFragment();
  let index = 0;
  for (let count = 0; index < sources.length && count < shown.listed; index++) {
    const entry = entryOf(index);
    if (!words.every((word) => entry.words.includes(word))) continue;
    const row = element("button", "", element("span", "", entry.title), element("small", "", entry.detail));
    row.dataset.game = index;
    list.append(row);
    count++;
  }
  if (index < sources.length) {
    list.append(element("button", "more", "More games…"));
    list.lastChild.dataset.action = "more";
  }
  byId("games").replaceChildren(list);
}

function markListed() {
  byId("games").querySelector(".current")?.classList.remove("current");
  const row = byId("games").querySelector(`[data-game="${shown.index}"]`);
  row?.classList.add("current");
  return row;
}

// Keys and clicks

// Goes to another choice for the move that is shown, or else for the nearest one before it.
function changeLine(step) {
  let node = shown.node;
  while (step < 0 && node.parent?.children[0] === node) node = node.parent;
  const choices = node.parent?.children ?? [];
  show(choices[choices.indexOf(node) + step] ?? shown.node);
}

function changeGame(step) {
  const listed = byId("search").value && markListed();
  const neighbour = listed && (step < 0 ? listed.previousSibling : listed.nextSibling);
  openGame(listed ? Number(neighbour?.dataset.game) : shown.index + step);
  if (innerWidth > 820) markListed()?.scrollIntoView({ block: "nearest" });
}

const ACTIONS = {
  start: () => show(shown.root),
  back: () => show(shown.node.parent ?? shown.root),
  forward: () => show(lineFrom(shown.node, 1)),
  end: () => show(lineFrom(shown.node, Infinity)),
  up: () => changeLine(-1),
  down: () => changeLine(1),
  previous: () => changeGame(-1),
  next: () => changeGame(1),
  flip() {
    shown.flipped = !shown.flipped;
    show(shown.node);
  },
  more() {
    shown.listed += 5 * GAMES_A_PAGE;
    listGames();
    markListed();
  },
};
const KEYS = {
  Home: "start", ArrowLeft: "back", ArrowRight: "forward", End: "end", ArrowUp: "up", ArrowDown: "down",
  p: "previous", P: "previous", n: "next", N: "next", f: "flip", F: "flip",
};

function onKey(event) {
  if (!KEYS[event.key] || event.ctrlKey || event.metaKey || event.altKey || event.target === byId("search")) return;
  event.preventDefault();
  ACTIONS[KEYS[event.key]]();
}

function onClick(event) {
  const { action, game } = event.target.closest("button")?.dataset ?? {};
  if (action) ACTIONS[action]();
  if (game) openGame(Number(game));
}

function followAddress() {
  const [game, ply] = location.hash.slice(1).split(".").map(Number);
  openGame(sources[game - 1] ? game - 1 : shown.index, ply || 0);
}

byId(sources.length ? "page" : "empty").hidden = false;
if (sources.length > 1) {
  byId("page").className = "many";
  byId("index").hidden = byId("game-keys").hidden = false;
  byId("search").oninput = () => {
    listGames();
    markListed();
  };
  listGames();
}
if (sources.length) {
  addEventListener("keydown", onKey);
  addEventListener("click", onClick);
  addEventListener("hashchange", followAddress);
  followAddress();
}
