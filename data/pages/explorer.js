// The opening explorer. The viewer holds the line on the board, or a whole game of the database.
// After each change, update() writes the address and asks the server about the position. restore()
// goes the other way, from an address to the page.

const FILTER_NAMES = ["player", "color", "since", "until", "minRating", "maxRating"];

// Longer than the pause between the repeats of a key, so that holding one sends no requests.
const PAUSE_MS = 70;

const filterForm = /** @type {HTMLFormElement} */ (byId("filters"));
const databaseNames = document.title;

/** @param {string} id  of an input, a select or a textarea */
const field = (id) => /** @type {HTMLInputElement} */ (byId(id));

const state = {
  /** @type {Start} what the server takes if a request has no variant and no FEN */
  usualStart: { variant: "", start: "" },
  /** @type {Start} of the viewer's line */
  start: { variant: "", start: "" },
  gameId: "",
  filters: new URLSearchParams(),
  /** @type {NamedMove[]} */
  legal: [],
  requests: new AbortController(),
  timer: 0,
};

const viewer = new Viewer(byId("table"), byId("line"), {
  onSelect() {
    cancelRequests();
    state.timer = setTimeout(() => update("replaceState"), PAUSE_MS);
  },
  onMove: (uci) => state.legal.filter((move) => move.uci === uci).forEach(playMove),
});

/** @param {...(URLSearchParams | Record<string, string>)} parts  empty values are left out */
function joined(...parts) {
  const pairs = parts.flatMap((part) => [...new URLSearchParams(part)]);
  return new URLSearchParams(pairs.filter(([, value]) => value));
}

/** @param {unknown} error */
const isCancelled = (error) => error instanceof DOMException && error.name === "AbortError";

/**
 * @param {string} path
 * @param {URLSearchParams} parameters
 * @param {AbortSignal} [signal]  by default, the request ends when the position changes
 */
async function ask(path, parameters, signal = state.requests.signal) {
  const response = await fetch(`page/${path}?${parameters}`, { signal }).catch((error) => {
    if (isCancelled(error)) throw error;
    throw new Error("The server does not answer. Is partie serve still running?");
  });
  // The HTTP library refuses a very long address itself, and not in JSON.
  if ([414, 431].includes(response.status))
    throw new Error("The text is too long. Paste only the moves.");
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

function cancelRequests() {
  clearTimeout(state.timer);
  state.requests.abort();
  state.requests = new AbortController();
  byId("explorer").setAttribute("aria-busy", "true");
}

/** @param {unknown} error */
function showError(error) {
  byId("error").textContent = error instanceof Error ? error.message : String(error);
  byId("error").hidden = false;
  byId("error").scrollIntoView({ block: "nearest" });
}

/**
 * Runs WORK in place of any earlier work, and shows its error.
 * @param {() => Promise<unknown>} work
 */
async function run(work) {
  cancelRequests();
  const { signal } = state.requests;
  byId("error").hidden = true;
  await work().catch((error) => signal.aborted || showError(error));
  if (!signal.aborted) byId("explorer").setAttribute("aria-busy", "false");
}

const movesSoFar = () => pathTo(viewer.list.current).map(({ move }) => move);

function positionParameters() {
  const { start: { variant, start }, usualStart } = state;
  const isUsual = variant === usualStart.variant && start === usualStart.start;
  const play = movesSoFar().map(({ uci }) => uci).join();
  return joined(isUsual ? {} : { variant, fen: start }, { play });
}

/**
 * @param {Start} start
 * @param {Game} game
 * @param {string} id  of a game of the database, or "" for the user's own line
 */
function loadGame({ variant, start }, game, id) {
  state.start = { variant, start };
  state.gameId = id;
  viewer.load(game, start, variant);
  field("variant").value = variant;
  byId("game-heading").hidden = !id;
  byId("occasion").textContent = ["Event", "Site", "Date"]
    .map((name) => tagOf(game, name).replaceAll(".??", "")).filter(Boolean).join(", ");
  Object.assign(byId("game-download"), { href: "masters/pgn/" + id, download: `game-${id}.pgn` });
}

/**
 * @param {Start} start
 * @param {NamedMove[]} moves
 */
function loadLine(start, moves) {
  loadGame(start, { tags: {}, moves: moves.map(({ san, uci }) => ({ san, uci })) }, "");
  viewer.list.select(lineFrom(viewer.list.root, moves.length));
}

/**
 * A move that the line or the game has is followed. Any other starts a new line.
 * @param {NamedMove} move
 */
function playMove(move) {
  const known = viewer.list.current.children.find((child) => child.move.uci === move.uci);
  if (known) viewer.list.select(known);
  else loadLine(state.start, [...movesSoFar(), move]);
  update("pushState");
}

/** @returns {MoveActions} for the present position; they do nothing once the board shows another */
function moveActions() {
  const node = viewer.list.current;
  return {
    play(move) {
      if (node === viewer.list.current) playMove(move);
    },
    preview(move) {
      if (node !== viewer.list.current) return;
      const squares = move?.uci.match(/[a-h][1-8]/g);
      viewer.board.setArrows(squares ? ["B" + squares.join("")] : arrowsOf(node.move));
    },
  };
}

/** @param {PositionAnswer} position */
function showPosition({ eco, opening, fen, legal, repertoire }) {
  const name = opening || (fen === state.usualStart.start ? "Start position" : "No opening name");
  byId("opening").replaceChildren(element("small", "", eco), " ", name);
  document.title = opening ? `${opening} – ${databaseNames}` : databaseNames;
  byId("fen").textContent = fen;
  state.legal = legal;
  viewer.setLegal(legal.map(({ uci }) => uci));
  showRepertoire(repertoire, viewer.list.current.position.turn, moveActions());
}

function markOpenGame() {
  for (const entry of byId("games").querySelectorAll("button"))
    entry.setAttribute("aria-current", String(entry.dataset.id === state.gameId));
}

/** @param {ListedGame} listed */
function openGame({ id, ply }) {
  return run(async () => {
    const answer = await ask("game/" + id, joined());
    loadGame(answer, answer.game, id);
    viewer.list.select(lineFrom(viewer.list.root, ply));
    byId("table").scrollIntoView({ block: "nearest" });
    await update("pushState");
  });
}

/**
 * @param {URLSearchParams} parameters
 * @param {string} below  "" for the top of the list, or where the list goes on
 */
async function listGames(parameters, below) {
  /** @type {{games: ListedGame[], next: string | null}} */
  const { games, next } = await ask("games", joined(parameters, { below }));
  if (!below) byId("games").replaceChildren();
  byId("games").append(...games.map((game) =>
    Object.assign(gameEntry(game), { onclick: () => openGame(game) })));
  byId("more").hidden = !next;
  byId("more").onclick = () => run(() => listGames(parameters, next ?? ""));
}

/** @param {"pushState" | "replaceState"} method  whether Back is to return to the present address */
function update(method) {
  const place = positionParameters(), { filters } = state, sort = field("sort").value;
  const query = String(joined(place, filters, { sort, game: state.gameId })).replaceAll("%2C", ",");
  const search = query ? "?" + query : "";
  if (search !== location.search) history[method](null, "", location.pathname + search);
  byId("download").setAttribute("href", "games.pgn?" + joined(place, filters));
  return run(async () => {
    try {
      /** @type {PositionAnswer} */
      const position = await ask("position", place);
      showPosition(position);
      showMoves(await ask("moves", joined(place, filters)), filters, position.repertoire, moveActions());

      // Opening a game keeps the position, so the list keeps the games that were added to it.
      const listKey = String(joined(filters, { sort, fen: position.fen }));
      if (!state.gameId || byId("games").dataset.key !== listKey)
        await listGames(joined(place, filters, { sort }), "");
      byId("games").dataset.key = listKey;
      markOpenGame();
    } catch (error) {
      // The answers for another position must not stay on the page.
      if (!isCancelled(error))
        byId("statistics").hidden = byId("game-panel").hidden = byId("no-games").hidden = true;
      throw error;
    }
  });
}

/** @param {URLSearchParams} values */
function setFilters(values) {
  const hasPlayer = Boolean(values.get("player")?.trim());
  state.filters = joined(Object.fromEntries(FILTER_NAMES.map((name) =>
    [name, name === "color" && !hasPlayer ? "" : values.get(name)?.trim() ?? ""])));
  for (const name of FILTER_NAMES) filterForm[name].value = state.filters.get(name) ?? "";
  field("color").disabled = !hasPlayer;
  const words = ["", "as ", "from ", "until ", "rating ≥ ", "rating ≤ "];
  byId("filter-summary").textContent = FILTER_NAMES
    .flatMap((name, i) => (state.filters.has(name) ? words[i] + state.filters.get(name) : [])).join(", ");
  const color = state.filters.get("color");
  if (color && viewer.board.flipped !== (color === "black")) viewer.act("flip");
}

function applyFilters() {
  hideSuggestions();
  setFilters(joined(Object.fromEntries(FILTER_NAMES.map((name) => [name, filterForm[name].value]))));
  update("pushState");
}

/** @param {URLSearchParams} address */
async function loadAddress(address) {
  const id = address.get("game");
  /** @type {PositionAnswer} */
  const position = await ask("position", joined(Object.fromEntries(
    ["variant", "fen", "play"].map((name) => [name, address.get(name) ?? ""]))));
  loadLine(position, position.line);
  if (!id) return;
  cancelRequests();
  const answer = await ask("game/" + encodeURIComponent(id), joined());

  // The id of a bookmark can belong to another game if the database was made anew.
  const isSameStart = answer.start === position.start || !position.line.length;
  loadGame(answer, answer.game, id);
  /** @type {MoveNode | undefined} */
  let node = isSameStart ? viewer.list.root : undefined;
  for (const { uci } of position.line) node = node?.children.find(({ move }) => move.uci === uci);
  if (node) viewer.list.select(node);
  else loadLine(position, position.line);
}

// A bad address still gives a page that works, with the error shown on it.
async function restore() {
  cancelRequests();
  const address = new URLSearchParams(location.search);
  const failure = await loadAddress(address).catch((error) => error);
  if (isCancelled(failure)) return;
  if (!state.start.start) loadLine(state.usualStart, []);
  field("sort").value = address.get("sort") === "date" ? "date" : "";
  setFilters(address);
  await update("replaceState");
  if (failure) showError(failure);
}

/** @param {string} text  a FEN, moves or a game; "" for the start */
function goTo(text) {
  const tagPair = /\[(\w+)\s+"((?:[^"\\]|\\.)*)"\s*\]/g;
  const tags = new Map([...text.matchAll(tagPair)].map(([, name, value]) => [name, value]));
  const parameters = joined({
    variant: tags.get("Variant") ?? field("variant").value,
    fen: tags.size ? tags.get("FEN") ?? "" : text,
    play: tags.size ? text.replace(tagPair, "") : "",
  });
  return run(async () => {
    const position = await ask("position", parameters);
    loadLine(position, position.line);
    field("pasted").value = "";
    byId("table").scrollIntoView({ block: "nearest" });
    await update("pushState");
  });
}

let suggestionRequest = new AbortController();

function hideSuggestions() {
  suggestionRequest.abort();
  byId("suggestions").hidden = true;
}

async function suggestPlayers() {
  const player = field("player").value.trim();
  field("color").disabled = !player;
  suggestionRequest.abort();
  const { signal } = suggestionRequest = new AbortController();
  await new Promise((resolve) => { setTimeout(resolve, 2 * PAUSE_MS); });
  /** @type {{name: string, games: number}[]} */
  const players = await ask("players", joined({ player }), signal).catch(() => []);
  if (signal.aborted) return;
  byId("suggestions").hidden = !players.length;
  byId("suggestions").replaceChildren(...players.map((found) => Object.assign(suggestionEntry(found), {
    onclick() {
      field("player").value = found.name;
      applyFilters();
    },
  })));
}

/** @param {KeyboardEvent} event */
function moveAmongSuggestions(event) {
  event.stopPropagation();
  if (event.key === "Escape") hideSuggestions();
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step) return;
  event.preventDefault();
  const stops = [byId("player"), ...byId("suggestions").querySelectorAll("button")];
  stops[stops.findIndex((stop) => stop === event.target) + step]?.focus();
}

/**
 * @param {string} id  of a form
 * @param {() => void} action
 */
function onSubmit(id, action) {
  byId(id).onsubmit = (event) => {
    event.preventDefault();
    action();
  };
}

onSubmit("filters", applyFilters);
onSubmit("paste", () => goTo(field("pasted").value));
byId("pasted").onkeydown = (event) => {
  if (event.key !== "Enter" || event.shiftKey) return;
  event.preventDefault();
  goTo(field("pasted").value);
};
byId("variant").onchange = () => goTo(field("pasted").value);
byId("color").onchange = applyFilters;
byId("sort").onchange = () => update("pushState");
byId("player").oninput = suggestPlayers;
byId("player-field").onkeydown = moveAmongSuggestions;
byId("clear").onclick = () => {
  filterForm.reset();
  applyFilters();
};
byId("close-game").onclick = () => {
  loadLine(state.start, movesSoFar());
  update("pushState");
};
addEventListener("click", hideSuggestions);
addEventListener("keydown", (event) => viewer.onKey(event));
addEventListener("popstate", restore);

byId("filter-panel").toggleAttribute("open", matchMedia("(min-width: 1200px)").matches);
run(async () => {
  state.usualStart = await ask("position", joined());
  await restore();
});
