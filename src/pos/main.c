/* partie-pos: show a position, or answer a question about it. */
#include "common/batch_mode.h"
#include "common/game_output.h"
#include "format/lines/position_argument.h"
#include "notation/fen.h"
#include "notation/language.h"
#include "notation/squares.h"
#include "pos/pos.h"

typedef struct settings {
    pos_question question;
    const char *play;
    bool batch;
    cli_strings fields;
    pt_openings openings;
    const pt_read_options *read;
} settings;

static pt_status set_touched(void *chosen, const char *argument, pt_error *error)
{
    pt_square square = pt_square_parse(pt_text_of(argument));
    if (square == PT_NO_SQUARE)
        return pt_fail(error, PT_ERR_USAGE, "'%s' is not a square from a1 to h8", argument);
    ((settings *)chosen)->question.touched = square;
    return PT_OK;
}

static pt_status set_language(void *chosen, const char *argument, pt_error *error)
{
    return pt_language_find(argument, &((settings *)chosen)->question.style.language, error);
}

static const char *const formats[] = {"board", "fen", "epd", "pieces",   "svg", "json",
                                      "table", "tsv", "csv", "markdown", NULL};

static const cli_option position_options[] = {
    {"play", 0, "MOVES", CLI_STRING(settings, play), "play these moves from the position"},
    {"batch", 0, NULL, CLI_FLAG(settings, batch),
     "answer each line of standard input with one line"},
    {"rules", 0, "RULES", CLI_CHOICE(settings, question.rules, pt_rule_set_names),
     "judge by today's rules or the historic ones"},
    {0},
};

static const cli_option question_options[] = {
    {"moves", 0, NULL, CLI_FLAG(settings, question.moves), "list the legal moves"},
    {"touch", 0, "SQUARE", CLI_CALLBACK(set_touched),
     "list the moves allowed after touching this piece"},
    {"status", 0, NULL, CLI_FLAG(settings, question.status),
     "say whether the game is over, and why"},
    {"perft", 0, "N", CLI_UNSIGNED(settings, question.depth, 0, PT_MAX_PERFT_DEPTH),
     "count the sequences of N legal plies"},
    {"divide", 0, NULL, CLI_FLAG(settings, question.divide),
     "with --perft, count for each first move"},
    {"fields", 0, "FIELDS", CLI_STRINGS(settings, fields), "print these fields or expressions"},
    {0},
};

static const cli_option format_options[] = {
    {"to", 0, "FORMAT", CLI_CHOICE(settings, question.format, formats), "the output format"},
    {"flip", 0, NULL, CLI_FLAG(settings, question.flip), "show the board from Black's side"},
    {"notation", 0, "NAME", CLI_CHOICE(settings, question.style.notation, pt_notation_names),
     "write the moves in this notation"},
    {"to-lang", 0, "CODE", CLI_CALLBACK(set_language), "write the piece letters of this language"},
    {"ascii", 0, NULL, CLI_FLAG(settings, question.style.ascii), "write e2-e4 for e2–e4"},
    {0},
};

/* The three resolve_ functions fill in what the options imply, and exit if options contradict each
 * other. */
static void resolve_question(settings *chosen)
{
    pos_question *asked = &chosen->question;
    asked->perft = cli_given("perft");
    asked->moves |= asked->touched != PT_NO_SQUARE;
    asked->one_line = chosen->batch;
    bool json = asked->format == POS_JSON;
    int questions = asked->moves + asked->status + asked->perft;
    if (asked->divide && !asked->depth)
        cli_usage_error("--divide needs --perft with a depth of at least 1");
    if (asked->perft && asked->touched != PT_NO_SQUARE)
        cli_usage_error("--perft and --touch cannot be used together");
    if (!json && questions > 1)
        cli_usage_error("only --to json answers more than one of --moves, --status and --perft");
    if (!json && questions && cli_given("to"))
        cli_usage_error(
            "--to %s shows a position; for --moves, --status or --perft, use --to json or no --to",
            formats[asked->format]);
    if (asked->divide && !json && !cli_given("notation"))
        asked->style.notation = PT_UCI;
    if (chosen->fields.count && questions)
        cli_usage_error("--fields cannot be used with --moves, --touch, --status or --perft");
}

static void resolve_fields(settings *chosen)
{
    pos_question *asked = &chosen->question;
    if (!chosen->fields.count && asked->format >= POS_TABLE)
        cli_usage_error("--to %s needs --fields", formats[asked->format]);
    if (chosen->fields.count && cli_given("to") && asked->format < POS_JSON)
        cli_usage_error("--fields makes a table, not --to %s", formats[asked->format]);
    cli_columns_compile(&asked->fields, "--fields", chosen->fields, 0, &chosen->openings);
}

static void resolve_batch(settings *chosen, size_t operands)
{
    pos_question *asked = &chosen->question;
    if (operands)
        cli_usage_error("--batch reads its positions from standard input");
    if (!cli_given("to"))
        asked->format = POS_FEN;
    bool is_picture =
        asked->format == POS_BOARD || asked->format == POS_PIECES || asked->format == POS_SVG;
    if (is_picture || (asked->divide && asked->format != POS_JSON))
        cli_usage_error("--batch prints one line for each position, but this output has several; "
                        "try --to json");
}

/* With --batch, each answer must be one line, so the table has no header. */
static pt_table_style table_style(const settings *chosen, const cli_run *run)
{
    pt_table_style style =
        cli_table_style(run, cli_given("to") ? formats[chosen->question.format] : NULL);
    style.no_header |= chosen->batch;
    if (chosen->batch && !cli_given("to"))
        style.format = PT_TABLE_TSV;
    return style;
}

static void warn_unused(const settings *chosen)
{
    const pos_question *asked = &chosen->question;
    bool is_table = asked->fields.count > 0;
    bool is_json = !is_table && asked->format == POS_JSON;
    bool shows_position = !is_table && !asked->moves && !asked->status && !asked->perft;
    bool is_board = shows_position && asked->format == POS_BOARD;
    bool is_judged = is_board || is_json || asked->status || asked->touched != PT_NO_SQUARE;
    cli_warn_unused((const cli_option_use[]){
        {"flip", is_board || asked->format == POS_SVG, "--to board or svg"},
        {"color", is_board, "--to board"},
        {"rules", is_judged, "--status, --touch, --to board or --to json"},
        {"progress", false, "a tool that reads games"},
        {0},
    });
    cli_warn_unused_style_options(is_json || asked->moves || asked->divide,
                                  asked->format == POS_PIECES, &asked->style);
    cli_warn_unused_table_options(is_table, asked->table);
    cli_warn_unused_openings(chosen->openings.is_used);
}

static pt_status read_position(const settings *chosen, pt_text text, pt_game *game, pt_error *error)
{
    const pt_read_options *options = chosen->read;
    pt_status status = pt_position_parse(text, options, game, error);
    if (status == PT_OK && chosen->play)
        status = pt_position_play(pt_text_of(chosen->play), options, game, error);
    if (status == PT_ERR_ILLEGAL && chosen->question.rules == PT_RULES_HISTORIC) {
        pt_position pos;
        pt_buffer message = {0};
        pt_game_position(game, game->plies, &pos);
        pt_buffer_add_string(&message, error->message);
        pt_add_penalty(&message, &pos, &chosen->question.style);
        if (!message.failed)
            pt_error_set(error, "%s", pt_buffer_string(&message));
        pt_buffer_free(&message);
    }
    return status;
}

static pt_status answer(void *context, pt_text text, pt_buffer *out, pt_error *error)
{
    const settings *chosen = context;
    pt_game game = {0};
    pt_status status = read_position(chosen, text, &game, error);
    if (status == PT_OK)
        status = pos_answer(&chosen->question, &game, out, error);
    pt_game_free(&game);
    return status;
}

/* Tells the user what is assumed for fields that the FEN lacks, as the answer may depend on
 * them. */
static void note_assumptions(const settings *chosen, pt_text text)
{
    pt_fen fen;
    if (pt_fen_parse(text, chosen->read->variant, &fen, NULL) != PT_OK)
        return;
    if (fen.omitted & PT_OMITS_TURN)
        cli_note("the FEN does not say who is to move; assuming %s", pt_color_name(fen.pos.turn));
    fen.pos.castling = PT_BACK_RANKS;
    if ((fen.omitted & PT_OMITS_CASTLING) && pt_possible_castling(&fen.pos, fen.pos.variant))
        cli_note("the FEN has no castling rights; assuming that nobody may castle");
}

/* The operands are joined, so that a FEN or moves need no quotes. */
static void answer_operands(settings *chosen, cli_run *run, cli_strings operands)
{
    pt_buffer text = {0};
    pt_buffer out = {0};
    for (size_t i = 0; i < operands.count; i++)
        pt_buffer_printf(&text, "%s%s", i ? " " : "", operands.items[i]);
    note_assumptions(chosen, pt_buffer_text(&text));
    cli_check(run, text.failed ? pt_fail_memory(&run->error)
                               : answer(chosen, pt_buffer_text(&text), &out, &run->error));
    /* This writes to the sink directly, because the usual function would escape the board's colour
     * codes. */
    if (cli_ok(run))
        cli_check(run, pt_sink_drain(run->sink, &out, &run->error));
    pt_buffer_free(&text);
    pt_buffer_free(&out);
}

int main(int argc, char **argv)
{
    cli_run run = cli_run_defaults();
    settings chosen = {.question.touched = PT_NO_SQUARE, .read = &run.pipeline.inputs.read};
    const cli_group groups[] = {
        {"The position", position_options, &chosen},
        {NULL, cli_notation_options, &run},
        {"Questions", question_options, &chosen},
        {NULL, cli_field_options, &chosen.openings},
        {"Format", format_options, &chosen},
        {NULL, cli_table_options, &run},
        CLI_OUTPUT_GROUPS(&run),
        {0},
    };
    const cli_tool tool = {
        .name = "partie-pos",
        .usage = "[OPTION...] [POSITION]\n--batch [OPTION...]",
        .summary = "Show a position, or answer a question about it. A POSITION is a FEN, an EPD, "
                   "a piece list, or moves from the start.",
        .groups = groups,
    };
    cli_strings operands = cli_parse(&tool, argc, argv);
    resolve_question(&chosen);
    resolve_fields(&chosen);
    if (chosen.batch)
        resolve_batch(&chosen, operands.count);
    cli_start(&run, (cli_strings){0});
    chosen.question.color = cli_output_has_color(&run);
    chosen.question.table = table_style(&chosen, &run);

    cli_exit outcome = CLI_DONE;
    if (chosen.batch)
        outcome = cli_batch(&run, answer, NULL, &chosen);
    else if (cli_ok(&run))
        answer_operands(&chosen, &run, operands);
    /* The message for an illegal move uses the rules and the notation too, so this comes last. */
    if (cli_ok(&run) && outcome == CLI_DONE)
        warn_unused(&chosen);
    pt_columns_free(&chosen.question.fields);
    pt_openings_free(&chosen.openings);
    return cli_finish(&run, outcome);
}
