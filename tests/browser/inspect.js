// The questions that harness.py asks inside a page. They use only what a person could see.
/* exported shownTexts, drawnPieces, pointOfElement, pointOfSquare, layoutFaults */

const shown = (selector) => [...document.querySelectorAll(selector)].filter((at) => at.checkVisibility());
const textOf = (at) => (at.innerText ?? at.textContent).replace(/\s+/g, " ").trim();
const shownTexts = (selector) => shown(selector).map(textOf);

function drawnPieces() {
  const rows = Array.from({ length: 8 }, () => Array(8).fill("."));
  for (const use of document.querySelectorAll(".pieces use")) {
    const [x, y = 0] = use.style.transform.match(/[\d.]+/g);
    const letter = use.href.baseVal === "#knight" ? "n" : use.href.baseVal[1];
    rows[y / 100][x / 100] = use.matches(".white") ? letter.toUpperCase() : letter;
  }
  return rows.map((row) => row.join("")).join("/").replace(/\.+/g, (run) => run.length);
}

function pointOfElement(selector, text) {
  const target = shown(selector).find((at) => textOf(at).includes(text));
  if (!target) throw new Error(`nothing is shown for ${selector} ${text}`);
  target.scrollIntoView({ block: "nearest" });
  const { x, y, width, height } = target.getClientRects()[0], point = [x + width / 2, y + height / 2];
  if (!target.contains(document.elementFromPoint(...point))) throw new Error(`${selector} is covered`);
  return point;
}

function pointOfSquare([file, rank]) {
  const board = document.querySelector(".board");
  board.scrollIntoView({ block: "nearest" });
  const { x, y, width } = board.getBoundingClientRect();
  const isFlipped = board.querySelector(".label").textContent === "h";
  return [[x, "abcdefgh".indexOf(file)], [y, 8 - rank]]
    .map(([edge, nth]) => edge + width / 8 * (0.5 + (isFlipped ? 7 - nth : nth)));
}

// Says which edge cuts the text node TEXT, if any. An ellipsis and vertical scrolling are no faults.
function edgeThatCuts(text) {
  const range = document.createRange();
  range.selectNode(text);
  // Firefox gives a wrong box for a range inside scaled SVG.
  const measured = text.parentElement instanceof SVGElement ? text.parentElement : range;
  const { left, right, top, bottom } = measured.getBoundingClientRect();
  for (let at = text.parentElement; at !== document.body; at = at.parentElement) {
    const style = getComputedStyle(at), box = at.getBoundingClientRect();
    if (style.textOverflow === "ellipsis") return "";
    if (style.overflowX !== "visible" && (left < box.left - 1 || right > box.right + 1)) return "side";
    if (style.overflowY === "auto") return "";
    if (style.overflowY === "hidden" && (top < box.top - 2 || bottom > box.bottom + 2)) return "end";
  }
  return left < -1 || right > document.documentElement.clientWidth + 1 ? "window" : "";
}

function overlap(a, b) {
  const [one, other] = [a, b].map((at) => at.getBoundingClientRect());
  return one.left < other.right - 1 && other.left < one.right - 1 &&
    one.top < other.bottom - 3 && other.top < one.bottom - 3;
}

function layoutFaults() {
  const faults = [], { scrollWidth, clientWidth } = document.documentElement;
  if (scrollWidth > clientWidth) faults.push("the page scrolls sideways");
  for (const at of shown("body *")) {
    for (const text of [...at.childNodes].filter((node) => node.data?.trim() && node instanceof Text)) {
      const edge = at.matches("title, option, style") ? "" : edgeThatCuts(text);
      if (edge) faults.push(`"${text.data}" is cut at the ${edge}`);
    }
  }
  for (const chart of shown("svg.columns, svg.sprt, svg.graph")) {
    const labels = [...chart.querySelectorAll("text")].filter((at) => at.getBoundingClientRect().width);
    for (const [i, label] of labels.entries())
      if (labels.slice(0, i).some((other) => overlap(label, other)))
        faults.push(`"${label.textContent}" overlaps another label`);
  }
  if (matchMedia("(pointer: coarse)").matches) {
    for (const control of shown("button, input, select, summary")) {
      const { width, height } = control.getBoundingClientRect();
      if (Math.min(width, height) < 40) faults.push(`${control.outerHTML} is too small for a finger`);
    }
  }
  return faults.slice(0, 10);
}
