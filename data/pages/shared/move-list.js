// Shows a game's moves, comments and variations, and keeps the tree of its positions.
/* exported MoveList, pathTo, isCheck */

/**
 * @typedef {object} MoveNode
 * @property {Move} move  at the root, an empty move with the comments before the game
 * @property {MoveNode | null} parent
 * @property {MoveNode[]} children  the next move of this line comes first
 * @property {number} ply
 * @property {Position} position  after the move
 * @property {HTMLElement} [view]
 */

const DEEPEST_INDENT = 3;
const ENGINE_SCORE = /\d\/\d|wv=|\d:[-+M]/;

/** @param {Game} game */
const resultOf = (game) => (game.result ?? "").replaceAll("1/2", "½").replace("-", "–");

/**
 * The nodes after the root, up to NODE.
 * @param {MoveNode} node
 */
function pathTo(node) {
  const path = [];
  for (; node.parent; node = node.parent) path.push(node);
  return path.reverse();
}

/**
 * The node PLIES further on in the line of NODE, or the last of that line.
 * @param {MoveNode} node
 * @param {number} plies
 */
function lineFrom(node, plies) {
  for (; plies > 0 && node.children.length; plies--) node = node.children[0];
  return node;
}

/**
 * The first move of the variation that NODE is in, or the root if it is in the main line.
 * @param {MoveNode} node
 */
function lineStart(node) {
  while (node.parent?.children[0] === node) node = node.parent;
  return node;
}

/**
 * The move that is STEP places after NODE among the moves of the same position.
 * @param {MoveNode} node
 * @param {number} step
 * @returns {MoveNode | undefined}
 */
const siblingOf = (node, step) => node.parent?.children[node.parent.children.indexOf(node) + step];

/**
 * Reads from the move's text whether it gives check. "#" also marks a variant's own win.
 * @param {MoveNode} node
 */
function isCheck({ move, position: { variant, squares } }) {
  const isOnHill = variant === "kingofthehill" &&
    ["d4", "e4", "d5", "e5"].some((name) => squares[squareOf(name)]?.role === "king");
  return /[+#†‡]|ch|mate/.test(move.san) && !isOnHill && !["antichess", "racingkings"].includes(variant);
}

/**
 * @param {Game} game
 * @param {Position} position
 * @returns {MoveNode}
 */
function rootOf(game, position) {
  const move = { san: "", uci: "", comments: game.comments ?? game.moves[0]?.comments_before };
  return { move, parent: null, children: [], ply: position.ply, position };
}

/** @typedef {"start" | "back" | "forward" | "end" | "up" | "down" | "leave"} Step */

/** @type {Record<Step, (node: MoveNode) => MoveNode | null | undefined>} */
const STEPS = {
  start: (node) => pathTo(node)[0]?.parent,
  back: (node) => node.parent,
  forward: (node) => node.children[0],
  end: (node) => lineFrom(node, Infinity),
  up: (node) => siblingOf(lineStart(node), -1),
  down: (node) => siblingOf(node, 1),
  leave: (node) => lineStart(node).parent?.children[0],
};

class MoveList {
  /**
   * @param {HTMLElement} container  scrolls, to keep the current move in view
   * @param {(node: MoveNode) => void} onSelect
   */
  constructor(container, onSelect) {
    this.container = container;
    this.onSelect = onSelect;
    this.root = rootOf({ tags: {}, moves: [] }, positionOf("8/8/8/8/8/8/8/8"));
    this.current = this.root;
    container.classList.add("moves");
  }

  /**
   * @param {Game} game
   * @param {Position} start
   */
  load(game, start) {
    const text = element("div", "");
    this.current = this.root = rootOf(game, start);
    this.writeText(text, "comment", commentText(game.comments));
    this.writeLine(text, game.moves, this.root, 0);
    if (game.result) text.append(element("p", "result", resultOf(game)));
    this.container.replaceChildren(text);
  }

  /** @param {MoveNode} node */
  select(node) {
    this.current.view?.classList.remove("current");
    this.current = node;
    node.view?.classList.add("current");
    // A folded variation still shows its first move.
    for (let part = node.view; part && part !== this.container; part = part.parentElement ?? undefined)
      if (part.parentElement?.matches(".folded") && !part.matches(".first"))
        this.setFolded(part.parentElement, false);
    this.onSelect(node);
    this.scrollToCurrent();
  }

  /** @param {Step} step */
  go(step) {
    const node = STEPS[step](this.current);
    if (node) this.select(node);
  }

  // Shows the current move, and as much of its comment as fits.
  scrollToCurrent() {
    const { container, current: { view } } = this;
    if (!view) {
      container.scrollTop = 0;
      return;
    }
    let last = /** @type {Element} */ (view);
    while (last.nextElementSibling?.matches(".eval, .nag, .comment")) last = last.nextElementSibling;
    const box = container.getBoundingClientRect(), top = view.getBoundingClientRect().top - box.top;
    const height = last.getBoundingClientRect().bottom - box.top - top;
    const margin = Math.max(2, Math.min((box.height - height) / 3, box.height / 4));
    if (top < margin / 2 || top + height > box.height - margin) container.scrollTop += top - margin;
  }

  /**
   * @param {Element} variation
   * @param {boolean} isFolded
   */
  setFolded(variation, isFolded) {
    variation.classList.toggle("folded", isFolded);
    variation.firstElementChild?.setAttribute("aria-expanded", String(!isFolded));
  }

  // Folds all variations, or unfolds them if all are folded.
  foldAll() {
    const isFolded = Boolean(this.container.querySelector(".variation:not(.folded)"));
    for (const variation of this.container.querySelectorAll(".variation"))
      this.setFolded(variation, isFolded);
    this.select(this.current);
  }

  /**
   * Returns whether there was any text.
   * @param {HTMLElement} into
   * @param {string} className
   * @param {string} text
   */
  writeText(into, className, text) {
    if (text) into.append(element("span", className, text), " ");
    return Boolean(text);
  }

  /**
   * Returns whether words follow the move.
   * @param {HTMLElement} into
   * @param {MoveNode} node
   * @param {boolean} isNumbered  a move of Black needs its number
   */
  writeMove(into, node, isNumbered) {
    const { move, ply } = node, nags = nagsOf(move), comments = move.comments ?? [];
    const hasComment = this.writeText(into, "comment", commentText(move.comments_before));
    const hasPrefix = this.writeText(into, "nag", nags.before);
    const number = Math.ceil(ply / 2) + (ply % 2 ? ".\u00a0" : "…\u00a0");
    node.view = element("span", "move", move.san + nags.mark, ...nags.signs.map(([sign, title]) =>
      Object.assign(element("abbr", "", "\u00a0" + sign), { title })));
    if (isNumbered || hasComment || hasPrefix || ply % 2)
      node.view.prepend(element("span", "number", number));
    node.view.onclick = () => this.select(node);
    into.append(node.view, " ");
    // An engine's comment shows its score itself.
    const comment = commentText(comments);
    if (commandsOf(move, "eval").length || !ENGINE_SCORE.test(comment))
      this.writeText(into, "eval", scoreText(move));
    const hasWords = this.writeText(into, "nag", nags.after);
    return this.writeText(into, "comment", comment) || hasWords;
  }

  /**
   * Writes the line of MOVES that follows PARENT, and adds its nodes to the tree.
   * @param {HTMLElement} into
   * @param {Move[]} moves
   * @param {MoveNode} parent
   * @param {number} depth
   */
  writeLine(into, moves, parent, depth) {
    let isNumbered = true;
    for (const move of moves) {
      const position = positionAfter(parent.position, move.uci);
      /** @type {MoveNode} */
      const node = { move, parent, children: [], ply: position.ply, position };
      parent.children.push(node);
      isNumbered = this.writeMove(into, node, isNumbered);
      for (const line of move.variations ?? []) {
        if (!line.length) continue;
        into.append(this.variationOf(line, parent, depth + 1), " ");
        isNumbered = true;
      }
      parent = node;
    }
  }

  /**
   * @param {Move[]} moves
   * @param {MoveNode} parent
   * @param {number} depth
   */
  variationOf(moves, parent, depth) {
    const button = element("button", "fold"), place = parent.children.length;
    const variation = element(depth > DEEPEST_INDENT ? "span" : "div", "variation", button);
    this.writeLine(variation, moves, parent, depth);
    const first = parent.children[place];
    first.view?.classList.add("first");
    this.setFolded(variation, false);
    button.setAttribute("aria-label", "Fold or unfold the variation");
    button.onclick = () => {
      this.setFolded(variation, !variation.matches(".folded"));
      if (variation.contains(this.current.view ?? null)) this.select(first);
    };
    return variation;
  }
}
