// Joins a board and a move list, with a bar for each player, buttons and keys.
/* exported Viewer */

/** @typedef {Step | "flip" | "fold"} ViewerAction */

/** @type {[ViewerAction, string, string][]} the action, label and icon of each button */
const VIEWER_BUTTONS = [
  ["start", "Start", "M7 6v12M17 6l-6 6 6 6"],
  ["back", "Back", "M15 6l-6 6 6 6"],
  ["forward", "Forward", "M9 6l6 6-6 6"],
  ["end", "End", "M17 6v12M7 6l6 6-6 6"],
  ["leave", "Leave the variation", "M19 18h-6a4 4 0 0 1-4-4V5M4 10l5-5 5 5"],
  ["flip", "Flip the board", "M8 19V5L4 9M16 5v14l4-4"],
];

/** @type {Record<string, ViewerAction>} */
const VIEWER_KEYS = {
  home: "start", arrowleft: "back", arrowright: "forward", end: "end", arrowup: "up",
  arrowdown: "down", escape: "leave", f: "flip", v: "fold",
};

/**
 * A tag's value, or "" if it is unknown.
 * @param {Game} game
 * @param {string} name
 */
const tagOf = (game, name) => (/^[?.-]*$/.test(game.tags[name] ?? "") ? "" : game.tags[name]);

/** @param {number} seconds */
function clockText(seconds) {
  const [hours, minutes, rest] = [seconds / 3600, seconds / 60 % 60, seconds % 60].map(Math.floor);
  /** @param {number} value */
  const two = (value) => String(value).padStart(2, "0");
  return (hours ? `${hours}:${two(minutes)}` : minutes) + ":" + two(rest);
}

/**
 * The key of EVENT in lower case, or "" if the key is meant for the browser or for a form.
 * @param {KeyboardEvent} event
 */
function shortcutOf(event) {
  const isInForm = event.target instanceof Element && event.target.matches("input, textarea, select");
  return isInForm || event.ctrlKey || event.metaKey || event.altKey ? "" : event.key.toLowerCase();
}

/**
 * A small picture of each kind of piece in the pocket of COLOR, with its number.
 * @param {Position} position
 * @param {Color} color
 */
function pocketOf({ pockets }, color) {
  return Object.values(ROLES).flatMap((role) => {
    const count = pockets.filter((piece) => piece.role === role && piece.color === color).length;
    if (!count) return [];
    const picture = shape("svg",
      { class: "pocket", viewBox: "0 0 140 100", role: "img", "aria-label": `${role}: ${count}` });
    picture.append(drawingOf({ role, color }), shape("text", { x: 86, y: 88 }, count));
    return [picture];
  });
}

class Viewer {
  /**
   * @param {HTMLElement} boardContainer
   * @param {HTMLElement} movesContainer
   * @param {{onSelect?: (node: MoveNode) => void, onMove?: (uci: string) => void}} listeners
   */
  constructor(boardContainer, movesContainer, { onSelect, onMove } = {}) {
    /** @type {Game} */
    this.game = { tags: {}, moves: [] };
    this.far = boardContainer.appendChild(element("div", "player far"));
    this.board = new Board(boardContainer, onMove);
    this.near = boardContainer.appendChild(element("div", "player near"));
    this.buttons = new Map(VIEWER_BUTTONS.map(([action, title, d]) => {
      const icon = shape("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" });
      const button = Object.assign(element("button", "panel", icon), { title });
      icon.append(shape("path", { d }));
      button.dataset.action = action;
      button.onclick = () => this.act(action);
      return [action, button];
    }));
    this.leaveButton = /** @type {HTMLButtonElement} */ (this.buttons.get("leave"));
    boardContainer.append(element("div", "controls", ...this.buttons.values()));
    this.list = new MoveList(movesContainer, (node) => {
      this.show(node);
      onSelect?.(node);
    });
  }

  /**
   * Follow this with list.select.
   * @param {Game} game
   * @param {string} fen
   * @param {string} [variant]
   */
  load(game, fen, variant) {
    this.game = game;
    this.list.load(game, positionOf(fen, variant));
    this.leaveButton.hidden = !game.moves.some((move) => move.variations);
  }

  /** @param {string[]} legal  the moves that the board takes, until another position is shown */
  setLegal(legal) {
    this.board.input?.setLegal(legal);
  }

  /** @param {ViewerAction} action */
  act(action) {
    if (action === "flip") {
      this.board.flip();
      this.showPlayers();
    } else if (action === "fold") {
      this.list.foldAll();
    } else {
      this.list.go(action);
    }
  }

  /**
   * Returns whether the key was one of the viewer's.
   * @param {KeyboardEvent} event
   */
  onKey(event) {
    const action = VIEWER_KEYS[shortcutOf(event)];
    if (!action) return false;
    event.preventDefault();
    this.act(action);
    return true;
  }

  /** @param {MoveNode} node */
  show(node) {
    this.board.show(node.position, { check: isCheck(node), arrows: arrowsOf(node.move) });
    this.board.svg.setAttribute("aria-label", node.view ? "After " + node.view.textContent : "The start");
    this.leaveButton.disabled = !lineStart(node).parent;
    this.showPlayers();
  }

  showPlayers() {
    this.showPlayer(this.board.flipped ? this.far : this.near, "white");
    this.showPlayer(this.board.flipped ? this.near : this.far, "black");
  }

  /**
   * @param {HTMLElement} bar
   * @param {Color} color
   */
  showPlayer(bar, color) {
    const node = this.list.current, tag = color === "white" ? "White" : "Black";
    const clock = pathTo(node).filter(({ position }) => position.turn !== color)
      .flatMap(({ move }) => move.clock ?? []).filter((seconds) => seconds >= 0).pop();
    bar.dataset.color = color;
    bar.classList.toggle("due", node.position.turn === color);
    bar.replaceChildren(
      element("b", "", tagOf(this.game, tag) || tag),
      element("span", "", tagOf(this.game, tag + "Elo")),
      ...pocketOf(node.position, color),
      element("time", "", clock === undefined ? "" : clockText(clock)));
  }
}
