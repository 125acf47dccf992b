// Graphs of the evaluations and the clocks of a game's main line. A click on one goes to that move.
/* exported Graphs */

/**
 * Heights run from 0 at the bottom of a graph to 1 at its top.
 * @typedef {object} GraphPlan
 * @property {string} title
 * @property {[number, string][]} levels  the height and label of each grid line
 * @property {[string, (node: MoveNode) => number | undefined][]} curves  a CSS class and heights
 */

/**
 * The scale is wider near 0, where a pawn matters most.
 * @param {number} pawns
 */
const heightOfScore = (pawns) => 1 / (1 + Math.exp(-0.37 * pawns));

/** @returns {GraphPlan} */
function evaluationPlan() {
  /** @type {(limit: (a: number, b: number) => number) => (node: MoveNode) => number | undefined} */
  const halfOf = (limit) => ({ move, position }) => {
    const mate = move.eval_mate === 0 ? (position.turn === "black" ? 1 : -1) : move.eval_mate;
    const pawns = mate ? mate * Infinity : move.eval;
    return pawns === undefined ? undefined : limit(heightOfScore(pawns), 0.5);
  };
  return {
    title: "Evaluation after each move, in pawns for White",
    levels: [[heightOfScore(5), "+5"], [0.5, "0"], [heightOfScore(-5), "−5"]],
    curves: [["white-area", halfOf(Math.max)], ["black-area", halfOf(Math.min)]],
  };
}

/**
 * @param {MoveNode[]} line
 * @returns {GraphPlan}
 */
function clockPlan(line) {
  const most = line.reduce((seconds, { move }) => Math.max(seconds, move.clock ?? 0), 1);
  /** @type {(mover: Color) => (node: MoveNode) => number | undefined} */
  const clockOf = (mover) => ({ move, position }) =>
    (position.turn === mover || move.clock === undefined ? undefined : Math.max(move.clock, 0) / most);
  return {
    title: "Time left for White and Black after each move",
    levels: [[1, clockText(most)], [0.5, clockText(most / 2)], [0, "0:00"]],
    curves: [["white-line", clockOf("white")], ["black-line", clockOf("black")]],
  };
}

/** @param {number} fraction */
const percent = (fraction) => `${100 * fraction}%`;

class Graphs {
  /**
   * @param {HTMLElement} container
   * @param {MoveList} list
   */
  constructor(container, list) {
    this.container = container;
    this.list = list;
    /** @type {MoveNode[]} the root and the main line */
    this.line = [];
  }

  // Draws the graphs for which the list's game has numbers.
  load() {
    this.line = [this.list.root, ...pathTo(lineFrom(this.list.root, Infinity))];
    this.container.replaceChildren();
    for (const plan of [evaluationPlan(), clockPlan(this.line)]) {
      const curves = plan.curves.flatMap(([style, heightOf]) => this.curveOf(style, heightOf));
      if (curves.length)
        this.container.append(
          element("figure", "", element("figcaption", "", plan.title), this.graphOf(plan, curves)));
    }
  }

  /**
   * Marks NODE, or the place where its variation leaves the main line.
   * @param {MoveNode} node
   */
  mark(node) {
    const x = this.xOf(pathTo(node).filter((step, i) => step === this.line[i + 1]).length);
    for (const marker of this.container.querySelectorAll(".now"))
      for (const name of ["x1", "x2"]) marker.setAttribute(name, percent(x));
  }

  /** @param {number} plies */
  xOf(plies) {
    return plies / (this.line.length - 1);
  }

  /**
   * Returns one path in a unit square, or none if there are fewer than two points.
   * @param {string} style
   * @param {(node: MoveNode) => number | undefined} heightOf
   */
  curveOf(style, heightOf) {
    const points = this.line.flatMap((node, plies) => {
      const height = heightOf(node);
      return height === undefined ? [] : [[this.xOf(plies), 1 - height]];
    });
    if (points.length < 2) return [];
    const closing = style.endsWith("area") ? `V0.5H${points[0][0]}Z` : "";
    return [shape("path", { class: style, d: `M${points.join("L")}${closing}` })];
  }

  /**
   * @param {GraphPlan} plan
   * @param {SVGElement[]} curves
   */
  graphOf({ title, levels }, curves) {
    const graph = shape("svg", { class: "graph", role: "img", "aria-label": title });
    const stretched = shape("svg", { viewBox: "0 0 1 1", preserveAspectRatio: "none" });
    stretched.append(shape("rect", { class: "plot", width: 1, height: 1 }), ...curves);
    graph.append(stretched);
    for (const [height, label] of levels) {
      const y = percent(1 - height);
      graph.append(shape("line", { x2: "100%", y1: y, y2: y }),
        shape("text", { class: "level", x: -5, y }, label));
    }
    const movesApart = 5 * Math.ceil(this.line.length / 80);
    this.line.forEach(({ ply }, plies) => {
      const place = { class: "move-number", x: percent(this.xOf(plies)), y: "100%", dy: 13 };
      if ((ply + 1) % (2 * movesApart) === 0) graph.append(shape("text", place, (ply + 1) / 2));
    });
    graph.append(shape("line", { class: "now", y2: "100%" }));

    /** @param {MouseEvent} event */
    const selectAt = ({ clientX }) => {
      const { left, width } = graph.getBoundingClientRect();
      const node = this.line[Math.round((clientX - left) / width * (this.line.length - 1))];
      if (node) this.list.select(node);
    };
    graph.onclick = selectAt;
    graph.onpointermove = (event) => event.buttons === 1 && selectAt(event);
    return graph;
  }
}
