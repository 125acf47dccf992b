// Takes moves on a board: by two clicks or taps, by dragging, by typing squares, or with a cursor
// that the arrow keys move. It knows only the list of legal moves that it is given.
/* exported MoveInput */

/** @type {Record<string, [number, number]>} */
const CURSOR_STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * The letter of the piece that a drop or a promotion puts on the board.
 * @param {string} uci
 */
const newPieceLetter = (uci) => (uci[1] === "@" ? uci[0].toLowerCase() : uci.slice(4));

class MoveInput {
  /**
   * @param {Board} board
   * @param {(uci: string) => void} onMove
   */
  constructor(board, onMove) {
    this.board = board;
    this.onMove = onMove;
    /** @type {string[]} */
    this.legal = [];
    /** @type {Map<number, string>} the promotions or drops on offer, by where they are drawn */
    this.choices = new Map();
    // These three are squares, or -1.
    this.selected = -1;
    this.dragged = -1;
    this.cursor = -1;
    this.wasSelected = false; // the dragged piece was selected already, so a click deselects it
    this.typedFile = "";

    const { svg } = board;
    this.hints = svg.appendChild(shape("g", { class: "hints" }));
    svg.setAttribute("role", "application");
    svg.tabIndex = 0;
    svg.addEventListener("pointerdown", (event) => this.onPointerDown(event));
    svg.addEventListener("pointermove", (event) => this.onPointerMove(event));
    svg.addEventListener("pointerup", (event) => this.onPointerUp(event));
    svg.addEventListener("pointercancel", () => this.endDrag());
    svg.addEventListener("blur", () => this.setCursor(-1));
    // A finger on a piece drags it. Anywhere else on the board it still scrolls the page.
    svg.addEventListener("touchstart", (event) => {
      if (this.dragged >= 0) event.preventDefault();
    }, { passive: false });
    svg.addEventListener("keydown", (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey || !this.onKey(event.key)) return;
      event.preventDefault();
      event.stopPropagation();
    });
  }

  /** @param {string[]} legal */
  setLegal(legal) {
    this.legal = legal;
    this.endDrag();
    this.select(-1);
  }

  /** @param {number} square */
  movesFrom(square) {
    return square < 0 ? [] : this.legal.filter((uci) => uci.startsWith(nameOfSquare(square)));
  }

  /**
   * Castling can be entered with the king's new square or with the rook, however it is written.
   * @param {number} from
   * @param {number} to
   */
  movesBetween(from, to) {
    const moves = this.movesFrom(from);
    const exact = moves.filter((uci) => squareOf(uci.slice(2)) === to);
    return exact.length || from === to ? exact : moves.filter((uci) => {
      const castling = castlingOf(this.board.position, from, squareOf(uci.slice(2)));
      return castling?.kingTo === to || castling?.rookFrom === to;
    });
  }

  /** @param {number} square */
  select(square) {
    this.selected = square;
    this.choices.clear();
    this.drawHints();
  }

  /** @param {number} square */
  setCursor(square) {
    this.cursor = square;
    this.drawHints();
  }

  /** @param {string} uci */
  play(uci) {
    this.select(-1);
    this.onMove(uci);
  }

  /**
   * Shows the pieces of MOVES in a column from SQUARE towards the middle of the board.
   * @param {string[]} moves
   * @param {number} square
   */
  offer(moves, square) {
    const ordered = Object.keys(ROLES)
      .flatMap((letter) => moves.filter((uci) => newPieceLetter(uci) === letter));
    this.selected = -1;
    this.choices = new Map(ordered.map((uci, i) => [square + (square < 32 ? 8 : -8) * i, uci]));
    this.drawHints();
  }

  /**
   * Acts on a square that the user has picked, in whichever way.
   * @param {number} square
   */
  pick(square) {
    const choice = this.choices.get(square);
    const moves = this.movesBetween(this.selected, square);
    if (choice) this.play(choice);
    else if (moves.length === 1) this.play(moves[0]);
    else if (moves.length) this.offer(moves, square);
    else if (this.movesFrom(square).length) this.select(square);
    else if (this.selected >= 0 || this.choices.size) this.select(-1);
    else this.offer(this.legal.filter((uci) => uci.endsWith("@" + nameOfSquare(square))), square);
  }

  drawHints() {
    const { board, selected, cursor } = this;
    this.hints.replaceChildren();
    if (selected >= 0) this.hints.append(board.cover(selected, "selected"));
    for (const target of new Set(this.movesFrom(selected).map((uci) => squareOf(uci.slice(2))))) {
      const { x, y } = board.cornerOf(target);
      const look = board.position.squares[target] ? { class: "capture", r: 44 } : { r: 15 };
      this.hints.append(shape("circle", { cx: x + 50, cy: y + 50, class: "target", ...look }));
    }
    if (this.choices.size) this.hints.append(shape("rect", { class: "veil", width: 800, height: 800 }));
    for (const [square, uci] of this.choices) {
      const piece = { role: ROLES[newPieceLetter(uci)], color: board.position.turn };
      this.hints.append(board.cover(square, "choice"), drawingOf(piece, board.cornerOf(square)));
    }
    if (cursor >= 0) this.hints.append(board.cover(cursor, "cursor"));
  }

  /** @param {PointerEvent} event */
  pointOf(event) {
    const box = this.board.svg.getBoundingClientRect(), scale = 800 / box.width;
    return { x: (event.clientX - box.left) * scale, y: (event.clientY - box.top) * scale };
  }

  /** @param {PointerEvent} event */
  onPointerDown(event) {
    const square = this.board.squareAt(this.pointOf(event));
    if (event.button || !event.isPrimary || square < 0) return;
    this.wasSelected = square === this.selected;
    this.cursor = -1;
    this.pick(square);
    if (this.selected !== square) return;
    this.dragged = square;
    this.board.svg.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  onPointerMove(event) {
    const drawing = this.board.drawn.get(this.dragged);
    if (!drawing || !event.isPrimary) return;
    const { x, y } = this.pointOf(event);
    if (drawing.nextSibling) this.board.pieces.append(drawing); // above the other pieces
    drawing.classList.add("dragged");
    this.board.placePiece(this.dragged, { x: x - 50, y: y - 50 });
  }

  /** @param {PointerEvent} event */
  onPointerUp(event) {
    const from = this.dragged, to = this.board.squareAt(this.pointOf(event));
    if (from < 0 || !event.isPrimary) return;
    this.endDrag();
    if (this.movesBetween(from, to).length) this.pick(to);
    else if (to !== from || this.wasSelected) this.select(-1);
  }

  endDrag() {
    this.board.pieces.querySelector(".dragged")?.classList.remove("dragged");
    this.board.placePiece(this.dragged, this.board.cornerOf(this.dragged));
    this.dragged = -1;
  }

  /**
   * Returns whether the key meant something here. The others are left to the page.
   * @param {string} key
   */
  onKey(key) {
    if (!this.legal.length) return false;
    const file = this.typedFile;
    const choice = [...this.choices.values()].find((uci) => newPieceLetter(uci) === key.toLowerCase());
    this.typedFile = "";
    if (choice) {
      this.play(choice);
    } else if (/^[a-h]$/.test(key)) {
      this.typedFile = key;
    } else if (file && /^[1-8]$/.test(key)) {
      this.pick(squareOf(file + key));
    } else if (key === "Enter" || key === " ") {
      if (this.cursor >= 0) this.pick(this.cursor);
      else this.setCursor(squareOf(this.board.position.turn === "white" ? "e2" : "e7"));
    } else if (key in CURSOR_STEPS && this.cursor >= 0) {
      const { x, y } = this.board.cornerOf(this.cursor), [right, down] = CURSOR_STEPS[key];
      const square = this.board.squareAt({ x: x + 100 * right, y: y + 100 * down });
      if (square >= 0) this.setCursor(square);
    } else if (key === "Escape" && (this.cursor >= 0 || this.selected >= 0 || this.choices.size)) {
      this.cursor = -1;
      this.select(-1);
    } else {
      return false;
    }
    return true;
  }
}
