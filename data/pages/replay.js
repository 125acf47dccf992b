// The replay page. Each game is a script element that holds what "--to json" writes. A game's text
// reaches the document only as text nodes.
//
// The address ends in #GAME.PLIES, and then has -CHOICE.PLIES for each variation that is entered.
// So #3.20-1.4 is game 3, and 4 plies into the first variation after the first 20 plies.

const ADDRESS_INTERVAL = 350; // in milliseconds; browsers limit how often the address may change

const sources = /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("script[data-start]"));
const viewer = new Viewer(byId("table"), byId("moves"), { onSelect: showMove });
const graphs = new Graphs(byId("graphs"), viewer.list);
const games = new GameList(sources.length, gameAt, chooseGame);
const addressChange = { timer: 0, time: -Infinity };

/**
 * @param {number} index
 * @returns {Game}
 */
function gameAt(index) {
  return JSON.parse(sources[index].textContent ?? "");
}

/** @param {MoveNode} node */
function addressOf(node) {
  let address = String(games.current + 1), plies = 0;
  for (const step of pathTo(node)) {
    const choice = step.parent?.children.indexOf(step);
    if (choice) address += `.${plies}-${choice}`;
    plies = choice ? 1 : plies + 1;
  }
  return `#${address}${plies ? "." + plies : ""}`;
}

/**
 * Follows the part of an address after the game's number, as far as the game allows.
 * @param {string} route
 */
function nodeAt(route) {
  let node = viewer.list.root;
  for (const [, choice, plies] of route.matchAll(/(?:-(\d+))?\.(\d+)/g)) {
    const first = choice ? node.children[Number(choice)] : node;
    if (!first) return { node, isFound: false };
    const ply = node.ply + Number(plies);
    node = lineFrom(first, ply - first.ply);
    if (node.ply !== ply) return { node, isFound: false };
  }
  return { node, isFound: true };
}

/** @param {MoveNode} node */
function showMove(node) {
  graphs.mark(node);
  byId("bad-link").hidden = true;
  clearTimeout(addressChange.timer);
  addressChange.timer = setTimeout(() => {
    addressChange.time = performance.now();
    history.replaceState(null, "", addressOf(node));
  }, Math.max(0, addressChange.time + ADDRESS_INTERVAL - performance.now()));
}

/** @param {number} index */
function loadGame(index) {
  const game = gameAt(index), { start = "", variant } = sources[index].dataset;
  document.title = byId("title").textContent = titleOf(game, index);
  byId("occasion").textContent = occasionOf(game);
  byId("tags").replaceChildren(...Object.entries(game.tags)
    .flatMap(([name, value]) => [element("dt", "", name), element("dd", "", value)]));
  viewer.load(game, start, variant);
  graphs.load();
  games.mark(index);
}

/**
 * @param {number} index
 * @param {boolean} closesList
 */
function chooseGame(index, closesList) {
  if (closesList) byId("index").classList.remove("open");
  loadGame(index);
  viewer.list.select(viewer.list.root);
}

function followAddress() {
  const [, number, route = ""] = location.hash.match(/^#(\d+)((?:\.\d+(?:-\d+\.\d+)*)?)$/) ?? [];
  const index = location.hash ? Number(number) - 1 : 0, hasGame = index in sources;
  loadGame(hasGame ? index : 0);
  const { node, isFound } = nodeAt(hasGame ? route : "");
  viewer.list.select(node);
  // The address stays as it was given, until the reader goes to another move.
  clearTimeout(addressChange.timer);
  byId("bad-link").hidden = hasGame && isFound;
  byId("bad-link").textContent = hasGame
    ? `Game ${number} does not have the move that the link names. This is the nearest one.`
    : `This page has no game ${number ?? location.hash}. This is game 1 of ${sources.length}.`;
}

function openIndex() {
  byId("index").classList.add("open");
  games.mark(games.current);
}

/** @param {KeyboardEvent} event */
function onPageKey(event) {
  const key = shortcutOf(event);
  if (event.key === "Escape") byId("index").classList.remove("open");
  if (key === "n" || key === "p") {
    games.move(key === "n" ? 1 : -1);
  } else if (key === "/") {
    event.preventDefault();
    openIndex();
    games.search.focus();
  } else {
    viewer.onKey(event);
  }
}

byId(sources.length ? "page" : "empty").hidden = false;
for (const id of ["index", "open-index", "game-keys"]) byId(id).hidden = sources.length < 2;
if (sources.length) {
  byId("open-index").onclick = openIndex;
  byId("close-index").onclick = () => byId("index").classList.remove("open");
  byId("show-details").onclick = () => {
    byId("show-details").setAttribute("aria-pressed", String(byId("record").classList.toggle("details")));
    viewer.list.scrollToCurrent();
  };
  addEventListener("keydown", onPageKey);
  addEventListener("hashchange", followAddress);
  addEventListener("resize", () => viewer.list.scrollToCurrent());
  followAddress();
}
