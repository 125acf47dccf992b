// What the annotations of a move mean to a reader: NAGs such as $14, and commands such as [%cal]
// inside comments. One whose meaning is not known here is hidden.
/* exported nagsOf, commentText, arrowsOf, scoreText */

/**
 * A move and a game as "convert --to json" writes them.
 * @typedef {object} Move
 * @property {string} san
 * @property {string} uci
 * @property {number[]} [nags]
 * @property {string[]} [comments_before]
 * @property {string[]} [comments]
 * @property {Move[][]} [variations]
 * @property {number} [clock]
 * @property {number} [eval]
 * @property {number} [eval_mate]
 *
 * @typedef {{tags: Record<string, string>, moves: Move[], result?: string, comments?: string[]}} Game
 */

const MOVE_SIGNS = ["", "!", "?", "!!", "??", "!?", "?!"];

/** @type {Record<number, [string, string]>} the NAGs that have a well-known sign */
const NAG_SIGNS = {
  7: ["□", "forced move"], 8: ["□", "only move"],
  10: ["=", "equal position"], 11: ["=", "equal position"], 12: ["=", "equal chances"],
  13: ["∞", "unclear position"],
  14: ["+=", "White is slightly better"], 15: ["=+", "Black is slightly better"],
  16: ["±", "White is better"], 17: ["∓", "Black is better"],
  18: ["+−", "White is winning"], 19: ["−+", "Black is winning"],
  20: ["+−−", "White has a crushing advantage"], 21: ["−−+", "Black has a crushing advantage"],
  22: ["⊙", "zugzwang"], 23: ["⊙", "zugzwang"],
  36: ["↑", "with the initiative"], 37: ["↑", "with the initiative"],
  40: ["→", "with an attack"], 41: ["→", "with an attack"],
  44: ["=∞", "with compensation"], 45: ["=∞", "with compensation"],
  132: ["⇄", "with counterplay"], 133: ["⇄", "with counterplay"],
  138: ["⊕", "time trouble"], 139: ["⊕", "time trouble"],
  146: ["N", "novelty"],
};

/** @type {Record<number, string>} the NAGs of ChessBase that are read before their move */
const NAG_PREFIXES = {
  140: "with the idea", 141: "aimed against", 142: "better is", 143: "worse is",
  144: "equally good is", 145: "editor’s note:",
};

/** @param {string} what */
const inDegrees = (what) => ["slight", "clear", "decisive"].map((degree) => `a ${degree} ${what}`);

// From $24 to $139 the PGN standard has each of these twice, for White and then for Black.
const FIRST_PAIRED_NAG = 24;
const PAIRED_NAGS = [
  ...inDegrees("advantage in space"), ...inDegrees("lead in development"),
  "the initiative", "a lasting initiative", "the attack",
  "too little compensation", "enough compensation", "more than enough compensation",
  ...inDegrees("advantage in the centre"), ...inDegrees("advantage on the kingside"),
  ...inDegrees("advantage on the queenside"),
  "a weak back rank", "a safe back rank", "an exposed king", "a safe king",
  "a badly placed king", "a well placed king",
  "very weak pawns", "weak pawns", "strong pawns", "very strong pawns",
  ...["knight", "bishop", "rook", "queen"]
    .flatMap((role) => [`a badly placed ${role}`, `a well placed ${role}`]),
  "badly coordinated pieces", "well coordinated pieces",
  ...["opening", "middlegame", "ending"].flatMap((phase) =>
    ["very badly", "badly", "well", "very well"].map((how) => `played the ${phase} ${how}`)),
  "some counterplay", "counterplay", "decisive counterplay", "little time", "very little time",
];

/** @param {number} nag */
function nagWords(nag) {
  if (nag === 9) return "the worst move";
  const words = PAIRED_NAGS[(nag - FIRST_PAIRED_NAG) >> 1];
  return words && `${nag % 2 ? "Black" : "White"} has ${words}`;
}

/** @type {Record<string, string>} how the review of Chess.com marks a move, in [%c_effect] */
const EFFECT_SIGNS = {
  Brilliant: "!!", GreatFind: "!", Interesting: "!?", Inaccuracy: "?!", Mistake: "?", Miss: "?",
  MissedWin: "?", Blunder: "??",
};

// The argument of a command may hold quoted text, or a list in brackets.
const COMMAND = /\[%(\w+)((?:"[^"]*"|\[[^[\]]*\]|[^"[\]])*|[^[\]]*)\]/g;

/**
 * Returns the arguments of the commands called NAMES in the comments after MOVE.
 * @param {Move} move
 * @param {...string} names
 */
function commandsOf(move, ...names) {
  return [...(move.comments ?? []).join(" ").matchAll(COMMAND)]
    .filter(([, name]) => names.includes(name)).map(([, , argument]) => argument);
}

/**
 * Sorts the NAGs of MOVE by where and how they are shown.
 * @param {Move} move
 */
function nagsOf(move) {
  const nags = move.nags ?? [];
  const effects = commandsOf(move, "c_effect").join().matchAll(/;type;([A-Z]\w*)/g);
  return {
    before: nags.map((nag) => NAG_PREFIXES[nag]).filter(Boolean).join(" "),
    mark: nags.map((nag) => MOVE_SIGNS[nag]).join("") ||
      [...effects].map(([, type]) => EFFECT_SIGNS[type]).join(""),
    signs: nags.map((nag) => NAG_SIGNS[nag]).filter(Boolean),
    after: nags.filter((nag) => !NAG_SIGNS[nag]).map(nagWords).filter(Boolean).join("; "),
  };
}

/** @type {Map<string, (argument: string) => string>} the commands that are shown as text */
const COMMAND_TEXTS = new Map([
  // A training question of ChessBase is the quoted text after the name of its language.
  ["tqu", (argument) => {
    const texts = [...argument.matchAll(/"([^"]*)"/g)].map(([, text]) => text);
    return `Question: ${texts[/^([A-Z][a-z])?$/.test(texts[0]) ? 1 : 0] || "find the move"}`;
  }],
  ["repair", (original) => (original === "..." ? "(missing in the record)" : `(written as ${original})`)],
  ["doubt", (rivals) => (rivals === "?" ? "(uncertain)" : `(uncertain; also possible: ${rivals})`)],
]);

/**
 * Joins COMMENTS into the text that a reader sees. "[#]" asks for a diagram, which the board is.
 * @param {string[]} comments
 */
function commentText(comments = []) {
  return comments.join(" ")
    .replace(COMMAND, (_, name, argument) => ` ${COMMAND_TEXTS.get(name)?.(argument.trim()) ?? ""} `)
    .replaceAll("[#]", " ").replace(/\s+/g, " ").trim();
}

/**
 * The arrows and circles of MOVE, as a board takes them.
 * @param {Move} move
 */
function arrowsOf(move) {
  const usual = commandsOf(move, "cal", "csl").join().match(/[GRBY]([a-h][1-8]){1,2}/g) ?? [];
  /** @type {(name: string, color: string) => string[]} */
  const ofChessCom = (name, color) => commandsOf(move, name).join().split(",")
    .flatMap((item) => item.trim().match(/^(?:[a-h][1-8]){1,2}/) ?? []).map((at) => color + at);
  return [...usual, ...ofChessCom("c_arrow", "Y"), ...ofChessCom("c_highlight", "R")];
}

/**
 * The evaluation of MOVE from White's side, or "".
 * @param {Move} move
 */
function scoreText(move) {
  return move.eval_mate === undefined ? move.eval?.toFixed(2) ?? "" : "#" + move.eval_mate;
}
