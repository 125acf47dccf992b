// Shows the server's answers in the explorer's panels. explorer.js asks for them.
/* exported showMoves, showRepertoire, gameEntry, suggestionEntry */

/**
 * The answers, as lib/serve writes them.
 * @typedef {{san: string, uci: string}} NamedMove
 * @typedef {{games: number, white: number, draws: number, black: number}} Results
 * @typedef {NamedMove & Results & {score?: number | null, side_score?: number | null,
 *   elo: number | null, last_year: number | null}} MoveRow
 * @typedef {Results & {moves: MoveRow[]}} Statistics
 * @typedef {{side: Color, hasPosition: boolean,
 *   moves: (NamedMove & {comment: string | null, chapter: string})[]}} Repertoire
 * @typedef {{variant: string, start: string}} Start
 * @typedef {Start & {line: NamedMove[], fen: string, eco: string, opening: string,
 *   legal: NamedMove[], repertoire?: Repertoire}} PositionAnswer
 * @typedef {{id: string, ply: number, white: string, black: string, whiteElo: number | null,
 *   blackElo: number | null, result: string, event: string, year: number | null}} ListedGame
 *
 * @typedef {{play: (move: NamedMove) => void, preview: (move: NamedMove | null) => void}} MoveActions
 */

const LEAST_LABELLED_PERCENT = 22; // a narrower part of a bar has no room for its number

/** @param {number} count */
const countText = (count) => count.toLocaleString("en");

/** @param {Results} results */
function resultBar({ white, draws, black }) {
  const finished = white + draws + black;
  if (!finished) return "";
  const title = `White won ${countText(white)}, ${countText(draws)} drawn, Black won ${countText(black)}`;
  const bar = element("div", "results", ...[white, draws, black].map((games) => {
    const percent = 100 * games / finished;
    const part = element("span", "", percent < LEAST_LABELLED_PERCENT ? "" : Math.round(percent) + "%");
    part.style.flexGrow = String(games);
    return part;
  }));
  bar.setAttribute("role", "img");
  return Object.assign(bar, { title });
}

/**
 * @param {Node | string} name
 * @param {Results & Partial<MoveRow>} row
 */
function statisticsRow(name, row) {
  const score = row.side_score ?? row.score ?? null;
  return element("tr", "",
    element("td", "", name),
    element("td", "", countText(row.games)),
    element("td", "wide", resultBar(row)),
    element("td", "", score === null ? "" : Math.round(score) + "%"),
    element("td", "minor", String(row.elo ?? "")),
    element("td", "minor", String(row.last_year ?? "")));
}

/**
 * @param {HTMLElement} view
 * @param {NamedMove} move
 * @param {MoveActions} actions
 */
function playable(view, move, { play, preview }) {
  view.dataset.uci = move.uci;
  view.onclick = () => play(move);
  view.onpointerenter = ({ pointerType }) => pointerType === "mouse" && preview(move);
  view.onpointerleave = () => preview(null);
  return view;
}

/**
 * Keeps the focus in CONTAINER, so that a user of the keyboard can play one move after another.
 * @param {HTMLElement} container
 * @param {HTMLElement[]} children
 */
function replaceKeepingFocus(container, children) {
  const hadFocus = container.contains(document.activeElement);
  container.replaceChildren(...children);
  if (hadFocus) container.querySelector("button")?.focus({ preventScroll: true });
}

/**
 * @param {Statistics} statistics
 * @param {URLSearchParams} filters
 * @param {Repertoire | undefined} repertoire
 * @param {MoveActions} actions
 */
function showMoves(statistics, filters, repertoire, actions) {
  replaceKeepingFocus(byId("moves"), statistics.moves.map((move) => {
    const row = statisticsRow(element("button", "", move.san), move);
    row.classList.toggle("in-repertoire", Boolean(repertoire?.moves.some(({ uci }) => uci === move.uci)));
    return playable(row, move, actions);
  }));
  byId("total").replaceChildren(statisticsRow("All", statistics));
  byId("score-title").textContent = filters.has("player") ? "Player" : "Score";
  byId("score-title").title = filters.has("player") ? "The player's score" : "White's score";
  byId("statistics").hidden = byId("game-panel").hidden = !statistics.games;
  byId("no-games").hidden = Boolean(statistics.games);
  byId("no-games").textContent =
    `No game ${String(filters) ? "that passes the filters " : ""}has this position.`;
}

/**
 * @param {Repertoire | undefined} repertoire
 * @param {Color} turn
 * @param {MoveActions} actions
 */
function showRepertoire(repertoire, turn, actions) {
  byId("repertoire").hidden = !repertoire;
  if (!repertoire) return;
  const { side, hasPosition, moves } = repertoire;
  const ending = hasPosition ? "ends here" : "does not have this position";
  const contents = turn === side ? "plays" : "has an answer to";
  byId("repertoire-title").textContent =
    `Your repertoire as ${side === "white" ? "White" : "Black"} ${moves.length ? contents : ending}`;
  replaceKeepingFocus(byId("repertoire-moves"), moves.map((move) => playable(
    element("button", "entry",
      element("span", "", element("b", "", move.san), " ", move.comment ?? "", " ",
        element("small", "", "Chapter " + move.chapter))),
    move, actions)));
}

/** @param {ListedGame} game */
function gameEntry({ id, white, black, whiteElo, blackElo, result, event, year }) {
  /**
   * @param {string} name
   * @param {number | null} rating
   */
  const player = (name, rating) =>
    element("div", "", name || "?", " ", element("small", "", String(rating ?? "")));
  const occasion = [event, event.includes(String(year)) ? "" : year].filter((part) => part && part !== "?");
  const entry = element("button", "entry",
    element("div", "", player(white, whiteElo), player(black, blackElo)),
    element("b", "", resultOf({ result, tags: {}, moves: [] })),
    element("small", "whole", occasion.join(", ")));
  entry.dataset.id = id;
  return entry;
}

/** @param {{name: string, games: number}} player */
function suggestionEntry({ name, games }) {
  const entry = element("button", "entry", element("span", "", name),
    element("small", "", `${countText(games)} game${games === 1 ? "" : "s"}`));
  return Object.assign(entry, { type: "button" });
}
