// The list of a page's games, and its search. Only the rows in view exist, and a game is parsed
// only when it is listed or searched, so that a page of thousands opens at once.
/* exported GameList */

const ROW_HEIGHT = 52; // as in replay.css
const SPARE_ROWS = 20;
const RESULT_WORD = /^(1|0|1\/2)-(1|0|1\/2)$/;

/** @type {Record<string, string>} how German and Nordic names are spelled without their letters */
const DIGRAPHS = { "ä": "ae", "ö": "oe", "ø": "oe", "ü": "ue", "å": "aa" };

/**
 * @param {Game} game
 * @param {number} index
 */
function titleOf(game, index) {
  const names = [tagOf(game, "White"), tagOf(game, "Black")];
  if (names.some(Boolean)) return names.map((name) => name || "?").join(" – ");
  return tagOf(game, "Event") || `Game ${index + 1}`;
}

/** @param {Game} game */
const dateOf = (game) =>
  (tagOf(game, "Date") || tagOf(game, "UTCDate")).replace(/\.\?.*/, "").replaceAll(".", "-");

/** @param {Game} game */
function occasionOf(game) {
  const round = tagOf(game, "Round") && "round " + game.tags.Round;
  return [dateOf(game), tagOf(game, "Event"), tagOf(game, "Site"), round].filter(Boolean).join(" · ");
}

class GameList {
  /**
   * @param {number} count
   * @param {(index: number) => Game} gameAt
   * @param {(index: number, isFinal: boolean) => void} onOpen  the arrow keys are not final
   */
  constructor(count, gameAt, onOpen) {
    this.gameAt = gameAt;
    this.onOpen = onOpen;
    this.all = [...Array(count).keys()];
    this.matches = this.all;
    this.current = -1;
    /** @type {{title: string, detail: string, result: string, text: string}[]} */
    this.entries = [];
    this.search = /** @type {HTMLInputElement} */ (byId("search"));
    this.box = byId("games");
    this.rows = this.box.appendChild(element("div", ""));
    this.search.oninput = () => this.filter();
    this.search.onkeydown = (event) => this.onSearchKey(event);
    this.box.onscroll = () => this.draw();
    addEventListener("resize", () => this.draw());
    this.filter();
  }

  /** @param {number} index */
  entryAt(index) {
    if (!this.entries[index]) {
      const game = this.gameAt(index), title = titleOf(game, index);
      const detail = [index + 1, resultOf(game), occasionOf(game)].filter(Boolean).join(" · ");
      const spelled = title.toLowerCase().replace(/[äöøüå]/g, (letter) => DIGRAPHS[letter]);
      const text = folded([title, spelled, detail, ...Object.values(game.tags)].join(" "));
      this.entries[index] = { title, detail, result: game.result ?? "", text };
    }
    return this.entries[index];
  }

  filter() {
    const words = folded(this.search.value).split(/[\s,]+/).filter(Boolean);
    // A result is compared whole, since "1-0" is also a part of the date 2021-05-01.
    this.matches = this.all.filter((index) => words.every((word) => (RESULT_WORD.test(word)
      ? this.entryAt(index).result === word : this.entryAt(index).text.includes(word))));
    const [found, total] = [this.matches, this.all].map(({ length }) => length.toLocaleString("en"));
    byId("found").textContent = !words.length ? `${total} games`
      : this.matches.length ? `${found} of ${total} games` : `No game matches “${this.search.value.trim()}”.`;
    this.rows.style.height = ROW_HEIGHT * this.matches.length + "px";
    this.rows.style.paddingTop = "0";
    this.box.scrollTop = 0;
    this.draw();
  }

  draw() {
    const first = Math.max(0, Math.floor(this.box.scrollTop / ROW_HEIGHT) - SPARE_ROWS);
    const count = Math.ceil(innerHeight / ROW_HEIGHT) + 2 * SPARE_ROWS;
    this.rows.style.paddingTop = ROW_HEIGHT * first + "px";
    this.rows.replaceChildren(...this.matches.slice(first, first + count).map((index) => {
      const { title, detail } = this.entryAt(index);
      const row = element("div", "game", element("span", "", title), element("small", "", detail));
      row.title = title + "\n" + detail;
      row.setAttribute("role", "option");
      row.setAttribute("aria-selected", String(index === this.current));
      row.onclick = () => this.onOpen(index, true);
      return row;
    }));
  }

  /**
   * Marks a game as the open one, and scrolls to its row.
   * @param {number} index
   */
  mark(index) {
    const { box } = this, top = ROW_HEIGHT * this.matches.indexOf(index);
    this.current = index;
    if (top >= 0) box.scrollTop = Math.min(top, Math.max(box.scrollTop, top + ROW_HEIGHT - box.clientHeight));
    this.draw();
  }

  /**
   * Opens the next or the previous match, or the first if the open game is not among them.
   * @param {number} step
   */
  move(step) {
    const place = this.matches.indexOf(this.current);
    const index = this.matches[place < 0 ? 0 : place + step];
    if (index !== undefined) this.onOpen(index, false);
  }

  /** @param {KeyboardEvent} event */
  onSearchKey(event) {
    if (event.key === "ArrowDown" || event.key === "ArrowUp") {
      event.preventDefault();
      this.move(event.key === "ArrowDown" ? 1 : -1);
    } else if (event.key === "Enter" && this.matches.length) {
      this.search.blur();
      this.onOpen(this.matches.includes(this.current) ? this.current : this.matches[0], true);
    }
  }
}
