// Draws a position as SVG, with the drawings of data/pieces.svg. A square is 100 units wide.
/* exported Board */

/** @type {Record<string, string>} */
const ARROW_COLORS = { G: "#1c7a31", R: "#b3261e", B: "#1f55ad", Y: "#d98e04" };

/**
 * @param {Piece} piece
 * @param {Record<string, number>} place
 */
const drawingOf = (piece, place = {}) =>
  shape("use", { href: "#" + piece.role, class: piece.color, ...place });

class Board {
  /**
   * @param {HTMLElement} container
   * @param {(uci: string) => void} [onMove]  is called when the user makes one of the legal moves
   */
  constructor(container, onMove) {
    this.svg = shape("svg", { class: "board", viewBox: "0 0 800 800", role: "img" });
    this.marks = shape("g");
    this.pieces = shape("g", { class: "pieces" });
    this.arrows = shape("g", { class: "arrows" });
    this.svg.append(shape("use", { href: "#squares" }), this.marks, this.pieces, this.arrows);
    container.append(this.svg);

    this.position = positionOf("8/8/8/8/8/8/8/8");
    this.flipped = false;
    this.check = false;
    /** @type {string[]} */
    this.arrowNames = [];
    /** @type {Map<number, SVGUseElement>} the drawing on each square */
    this.drawn = new Map();
    /** @type {MoveInput | undefined} */
    this.input = onMove && new MoveInput(this, onMove);
  }

  /**
   * @param {Position} position
   * @param {{check?: boolean, arrows?: string[], legal?: string[]}} options
   */
  show(position, { check = false, arrows = [], legal = [] } = {}) {
    this.position = position;
    this.check = check;
    this.drawMarks();
    this.drawPieces();
    this.setArrows(arrows);
    this.input?.setLegal(legal);
  }

  flip() {
    this.flipped = !this.flipped;
    this.show(this.position, { check: this.check, arrows: this.arrowNames, legal: this.input?.legal });
  }

  /** @param {number} square */
  cornerOf(square) {
    const place = square ^ (this.flipped ? 7 : 56);
    return { x: 100 * (place & 7), y: 100 * (place >> 3) };
  }

  /**
   * Returns -1 for a point outside the board.
   * @param {{x: number, y: number}} point
   */
  squareAt({ x, y }) {
    if (Math.min(x, y) < 0 || Math.max(x, y) >= 800) return -1;
    return (Math.floor(x / 100) + 8 * Math.floor(y / 100)) ^ (this.flipped ? 7 : 56);
  }

  /**
   * Returns a rectangle that covers SQUARE.
   * @param {number} square
   * @param {string} className
   */
  cover(square, className) {
    return shape("rect", { ...this.cornerOf(square), width: 100, height: 100, class: className });
  }

  drawMarks() {
    const { squares, turn, last } = this.position;
    const marks = last.map((square) => this.cover(square, "last"));
    const king = squares.findIndex((piece) => piece?.role === "king" && piece.color === turn);
    if (this.check && king >= 0) marks.push(this.cover(king, "check"));
    this.marks.replaceChildren(...marks);
    for (let i = 0; i < 8; i++) {
      const nth = this.flipped ? 7 - i : i, look = { class: i % 2 ? "label" : "label dark" };
      this.marks.append(shape("text", { ...look, x: 100 * i + 90, y: 794 }, "abcdefgh"[nth]),
        shape("text", { ...look, x: 9, y: 719 - 100 * i }, nth + 1));
    }
  }

  // A piece gets the nearest drawing of its kind that has lost its square, and CSS animates that.
  drawPieces() {
    const { squares } = this.position;
    /** @type {(drawing: SVGUseElement, piece: Piece | null) => boolean} */
    const shows = (drawing, piece) =>
      drawing.href.baseVal === "#" + piece?.role && drawing.classList[0] === piece?.color;
    const spare = new Map([...this.drawn].filter(([at, drawing]) => !shows(drawing, squares[at])));
    for (const square of spare.keys()) this.drawn.delete(square);
    squares.forEach((piece, square) => {
      if (!piece) return;
      if (!this.drawn.has(square)) {
        const [nearest] = [...spare].filter(([, drawing]) => shows(drawing, piece))
          .sort(([a], [b]) => squareDistance(a, square) - squareDistance(b, square));
        spare.delete(nearest?.[0]);
        this.drawn.set(square, nearest?.[1] ?? this.pieces.appendChild(drawingOf(piece)));
      }
      this.placePiece(square, this.cornerOf(square));
    });
    for (const drawing of spare.values()) drawing.remove();
  }

  /**
   * Draws the piece of SQUARE with its top left corner at the given point.
   * @param {number} square
   * @param {{x: number, y: number}} corner
   */
  placePiece(square, { x, y }) {
    this.drawn.get(square)?.style.setProperty("transform", `translate(${x}px, ${y}px)`);
  }

  /** @param {string[]} names  such as "Ge2e4" for a green arrow, or "Rd4" for a red circle */
  setArrows(names) {
    this.arrowNames = names;
    this.arrows.replaceChildren(...names.map((name) => {
      const color = ARROW_COLORS[name[0]];
      const a = this.cornerOf(squareOf(name.slice(1))), b = this.cornerOf(squareOf(name.slice(-2)));
      const length = Math.hypot(b.x - a.x, b.y - a.y);
      if (!length) return shape("circle", { cx: a.x + 50, cy: a.y + 50, r: 45, stroke: color });
      const degrees = Math.atan2(b.y - a.y, b.x - a.x) * 180 / Math.PI;
      return shape("path", {
        d: `M18 -8H${length - 42}V-23l38 23l-38 23V8H18Z`,
        fill: color,
        transform: `translate(${a.x + 50} ${a.y + 50}) rotate(${degrees})`,
      });
    }));
  }
}
