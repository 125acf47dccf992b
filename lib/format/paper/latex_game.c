#include "format/paper/latex_game.h"

#include "format/paper/book_text.h"
#include "format/paper/latex_text.h"
#include "format/pgn/write.h"
#include "format/pictures/diagram.h"
#include "game/result.h"
#include "game/setup_tags.h"
#include "notation/fen.h"

enum {
    MOVES_ON_A_LINE = 12,
    FIRST_PREFIX_NAG = 140, /* these signs, such as "better is", stand before their move */
    LAST_PREFIX_NAG = 145
};

/* The signs of the NAGs, for the first and the last NAG that has each. Most have one number for
 * White and one for Black. The commands are those of the package chessfss, which xskak loads. */
static const struct {
    unsigned first, last;
    const char *sign;
} nag_signs[] = {
    {7, 8, "\\onlymove"},         {10, 12, "\\equal"},          {13, 13, "\\unclear"},
    {14, 14, "\\wbetter"},        {15, 15, "\\bbetter"},        {16, 16, "\\wupperhand"},
    {17, 17, "\\bupperhand"},     {18, 18, "\\wdecisive"},      {19, 19, "\\bdecisive"},
    {20, 20, "\\wdecisive"},      {21, 21, "\\bdecisive"},      {22, 23, "\\zugzwang"},
    {24, 29, "\\moreroom"},       {30, 35, "\\devadvantage"},   {36, 39, "\\withinit"},
    {40, 41, "\\withattack"},     {44, 47, "\\compensation"},   {48, 53, "\\centre"},
    {54, 59, "\\kside"},          {60, 65, "\\qside"},          {130, 135, "\\counterplay"},
    {136, 139, "\\timelimit"},    {140, 140, "\\withidea"},     {141, 141, "$\\nabla$"},
    {142, 142, "\\betteris"},     {143, 143, "$\\leq$"},        {144, 144, "\\equal"},
    {145, 145, "\\chesscomment"}, {146, 146, "\\novelty"},      {147, 147, "\\weakpt"},
    {148, 148, "\\ending"},       {149, 149, "\\file"},         {150, 150, "\\diagonal"},
    {151, 152, "\\bishoppair"},   {153, 153, "\\opposbishops"}, {154, 154, "\\samebishops"},
    {238, 238, "\\moreroom"},     {239, 239, "\\file"},         {240, 240, "\\diagonal"},
    {241, 241, "\\centre"},       {242, 242, "\\kside"},        {243, 243, "\\qside"},
    {244, 244, "\\weakpt"},       {245, 245, "\\ending"},       {246, 246, "\\bishoppair"},
    {247, 247, "\\opposbishops"}, {248, 248, "\\samebishops"},  {249, 249, "\\unitedpawns"},
    {250, 250, "\\seppawns"},     {251, 251, "\\doublepawns"},  {252, 252, "\\passedpawn"},
    {253, 253, "\\morepawns"},    {254, 254, "\\with"},         {255, 255, "\\without"},
};

typedef struct game_writer {
    pt_buffer *out;
    pt_game *game;
    const pt_walk *walk;
    bool is_replayed;     /* xskak can play the main line, and so knows each position */
    size_t open_moves;    /* the moves in the open \mainline or \variation; 0 if none is open */
    bool in_notes;        /* the paragraph has notes, and not the main line */
    bool follows_bracket; /* the last text is a bracket that opens a variation */
    bool has_diagram;     /* the present position has just been shown */
    pt_buffer scratch;
} game_writer;

static const char *sign_of_nag(unsigned nag)
{
    for (size_t i = 0; i < PT_COUNT(nag_signs); i++)
        if (nag >= nag_signs[i].first && nag <= nag_signs[i].last)
            return nag_signs[i].sign;
    return NULL;
}

/* Appends the scratch text as the argument of a command, and empties it. */
static void add_scratch_argument(game_writer *w)
{
    pt_buffer_add_char(w->out, '{');
    pt_escape_latex(w->out, pt_buffer_text(&w->scratch));
    pt_buffer_add_char(w->out, '}');
    w->scratch.size = 0;
}

static void close_moves(game_writer *w)
{
    pt_buffer_add_string(w->out, w->open_moves ? "}" : "");
    w->open_moves = 0;
}

/* Starts a word of the notes or of the main line. Each of these has paragraphs of its own. */
static void start_word(game_writer *w, bool is_note)
{
    close_moves(w);
    pt_buffer_add_string(w->out, is_note != w->in_notes ? "\n\n" : w->follows_bracket ? "" : "\n");
    w->in_notes = is_note;
    w->follows_bracket = false;
}

/* The board is given as a FEN, because xskak does not play the moves of variations. */
static void add_diagram(game_writer *w, const pt_position *pos)
{
    if (w->has_diagram)
        return;
    close_moves(w);
    pt_buffer_add_string(w->out, "\n\\gamediagram{");
    char epd[PT_FEN_SIZE];
    pt_epd_format(epd, pos);
    for (const char *c = epd; *c != ' ' && *c != '['; c++)
        if (*c != '~')
            pt_buffer_add_char(w->out, *c);
    pt_buffer_printf(w->out, " %c - - 0 1}", pos->turn == PT_WHITE ? 'w' : 'b');
    if (pt_has_variant_state(pos->variant))
        pt_diagram_state(&w->scratch, pos, "; ");
    add_scratch_argument(w);
    w->has_diagram = true;
}

/* Appends the signs that stand before the move that the walk has just played. Returns the move's
 * own mark, such as "!?", or "". */
static const char *add_prefix_signs(game_writer *w, bool *has_prefix)
{
    const char *mark = NULL;
    for (size_t i = w->walk->annotations; i < w->game->annotation_count; i++) {
        const pt_annotation *note = &w->game->annotations[i];
        if (note->ply != w->walk->plies || note->kind > PT_ANNOTATION_NAG)
            break;
        if (note->kind != PT_ANNOTATION_NAG)
            continue;
        mark = mark ? mark : pt_move_mark(note->value);
        if (note->value < FIRST_PREFIX_NAG || note->value > LAST_PREFIX_NAG)
            continue;
        if (!*has_prefix)
            start_word(w, w->walk->lines.depth > 0);
        pt_buffer_printf(w->out, "%s\\,", sign_of_nag(note->value));
        *has_prefix = true;
    }
    return mark ? mark : "";
}

static void add_move(game_writer *w, pt_move move)
{
    const pt_position *before = &w->walk->lines.line.before;
    const bool is_main = w->walk->lines.depth == 0;
    /* xskak has no notation for these. */
    const bool is_text = move == PT_NULL_MOVE || pt_move_drop(move);
    bool has_prefix = false;
    const char *mark = add_prefix_signs(w, &has_prefix);
    if (!has_prefix && (is_text || !w->open_moves))
        start_word(w, !is_main);
    w->has_diagram = false;
    if (is_text) {
        pt_add_move_number(&w->scratch, before);
        pt_add_move(&w->scratch, before, move, &(pt_style){.notation = PT_FIGURINE});
        pt_buffer_add_string(&w->scratch, mark);
        pt_buffer_add_string(w->out, is_main ? "\\textbf" : "\\mbox");
        add_scratch_argument(w);
        return;
    }
    if (w->open_moves)
        pt_buffer_add_char(w->out, w->open_moves % MOVES_ON_A_LINE ? ' ' : '\n');
    else
        pt_buffer_add_string(w->out, !is_main         ? "\\variation[level=2]{"
                                     : w->is_replayed ? "\\mainline{"
                                                      : "\\variation[level=1]{");
    if (!w->open_moves || before->turn == PT_WHITE)
        pt_add_move_number(w->out, before);
    pt_add_move(w->out, before, move, NULL);
    pt_buffer_add_string(w->out, mark);
    w->open_moves++;
}

static void add_nag(game_writer *w, unsigned nag)
{
    const char *sign = sign_of_nag(nag);
    if (!sign || (nag >= FIRST_PREFIX_NAG && nag <= LAST_PREFIX_NAG))
        return;
    close_moves(w);
    pt_buffer_printf(w->out, "\\,%s{}", sign);
}

static void add_comment(game_writer *w, pt_text comment)
{
    pt_text prose = pt_comment_prose(w->game, comment);
    if (!prose.size)
        return;
    start_word(w, true);
    pt_escape_latex(w->out, prose);
}

static void add_bracket(game_writer *w, bool opens)
{
    bool is_outermost = w->walk->lines.depth == opens;
    if (opens)
        start_word(w, true);
    else
        close_moves(w);
    pt_buffer_add_string(w->out, is_outermost ? (opens ? "{[}" : "]") : (opens ? "(" : ")"));
    w->follows_bracket = opens;
    w->has_diagram = false;
}

static bool can_be_replayed(const pt_game *game)
{
    for (size_t i = 0; i < game->plies; i++)
        if (game->moves[i] == PT_NULL_MOVE)
            return false;
    return game->start.variant == PT_CHESS;
}

static void add_player(pt_buffer *out, const pt_game *game, const char *tag, const char *rating_tag)
{
    pt_text name = pt_game_tag(game, tag);
    uint64_t rating = 0;
    pt_add_known_part(out, " – ", name);
    if (!pt_tag_is_missing(name) && pt_text_to_unsigned(pt_game_tag(game, rating_tag), &rating) &&
        rating)
        pt_buffer_printf(out, " (%ju)", (uintmax_t)rating);
}

static void add_heading(game_writer *w)
{
    const pt_game *game = w->game;
    pt_buffer_add_string(w->out, "\\gameheading");
    add_player(&w->scratch, game, "White", "WhiteElo");
    add_player(&w->scratch, game, "Black", "BlackElo");
    add_scratch_argument(w);
    pt_add_occasion(&w->scratch, game);
    pt_text round = pt_game_tag(game, "Round");
    if (!pt_tag_is_missing(round))
        pt_buffer_printf(&w->scratch, "%s %.*s", w->scratch.size ? ", round" : "Round",
                         PT_TEXT_ARG(round));
    add_scratch_argument(w);
    if (game->start.variant != PT_CHESS)
        pt_buffer_add_string(&w->scratch, pt_variant_tag(game->start.variant));
    pt_add_known_part(&w->scratch, ", ", pt_game_tag(game, "ECO"));
    pt_add_known_part(&w->scratch, " ", pt_game_tag(game, "Opening"));
    pt_text annotator = pt_game_tag(game, "Annotator");
    if (!pt_tag_is_missing(annotator))
        pt_buffer_printf(&w->scratch, "%s by %.*s", w->scratch.size ? "; notes" : "Notes",
                         PT_TEXT_ARG(annotator));
    add_scratch_argument(w);
}

static void add_start(game_writer *w)
{
    const pt_position *start = &w->game->start;
    bool has_setup = pt_is_setup(start, PT_CHESS);
    if (w->is_replayed)
        pt_buffer_add_string(w->out, "\n\\newchessgame");
    if (w->is_replayed && has_setup) {
        pt_buffer_add_string(w->out, "[setfen=");
        pt_add_fen(w->out, start);
        pt_buffer_printf(w->out, ", moveid=%u%c]", (unsigned)start->move_number,
                         start->turn == PT_WHITE ? 'w' : 'b');
    } else if (w->is_replayed) {
        pt_buffer_add_string(w->out, "\\relax");
    }
    if (pt_game_has_setup(w->game) || start->variant == PT_CHESS960)
        add_diagram(w, start);
}

void pt_latex_game_write(pt_buffer *out, pt_game *game, pt_walk *walk)
{
    game_writer w = {.out = out, .game = game, .walk = walk, .is_replayed = can_be_replayed(game)};
    add_heading(&w);
    add_start(&w);
    pt_walk_start(walk, game);
    for (pt_annotation step; pt_walk_next(walk, &step);) {
        /* A diagram stands after the move's signs and before its comment. */
        if (step.kind == PT_ANNOTATION_COMMENT && pt_asks_for_diagram(&step))
            add_diagram(&w, &walk->lines.line.after);
        if (step.kind == PT_VARIATION_MOVE)
            add_move(&w, step.value);
        else if (step.kind == PT_ANNOTATION_COMMENT)
            add_comment(&w, step.text);
        else if (step.kind != PT_ANNOTATION_NAG)
            add_bracket(&w, step.kind == PT_VARIATION_START);
        else if (pt_asks_for_diagram(&step))
            add_diagram(&w, &walk->lines.line.after);
        else
            add_nag(&w, step.value);
    }
    if (pt_game_is_finished(game)) {
        start_word(&w, false);
        pt_buffer_add_string(out, "\\gameresult{");
        for (pt_text rest = pt_text_of(pt_game_result_text(game)), points;
             pt_text_split(&rest, '-', &points);)
            pt_buffer_printf(out, "%.*s%s",
                             PT_TEXT_ARG(pt_text_is(points, "1/2") ? PT_TEXT("½") : points),
                             rest.size ? "--" : "}");
    }
    close_moves(&w);
    pt_buffer_add_string(out, "\n\n");
    out->failed |= walk->failed || game->failed || w.scratch.failed;
    pt_buffer_free(&w.scratch);
}
