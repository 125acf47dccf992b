/* Fields, functions and operators, each against a value that was worked out from its definition. */
#include "tap.h"

#include "format/pgn/pgn.h"
#include "select/columns.h"
#include "select/name_match.h"
#include "select/name_prefilter.h"

/* FIELDS of the game PGN at PLY give EXPECTED, separated by bars. */
typedef struct row {
    const char *about, *pgn;
    size_t ply;
    const char *fields, *expected;
} row;

#define TAG(name, value) "[" #name " \"" value "\"]\n"
#define FROM(fen) TAG(FEN, fen)
#define RATED TAG(White, "Tal") TAG(WhiteElo, "2601") TAG(BlackElo, "2500") TAG(Round, "10") "*"
#define SPECIAL "1. e4 d5 2. e5 f5 3. exf6 Nc6 4. fxg7 Be6 5. gxh8=N Qd6 6. Nf3 O-O-O *"
#define TIMED                                                                                      \
    TAG(TimeControl, "180+2")                                                                      \
    "1. e4 {[%clk 0:03:00] [%eval 0.17,22]} e5 {[%clk 0:02:58]} 2. Nf3? {[%clk 0:02:50.5]} "       \
    "(2. f4 {[%clk 0:00:01]}) {and more} Nc6 {[%eval #-4] [%emt 0:00:07]} *"
#define SHUFFLE "1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 Nf6 4. Ng1 Ng8 "
#define PAWNS FROM("4k3/p5p1/8/1P5P/3P4/3P4/8/R3K2B w - - 0 1") "*"

static const row rows[] = {
    {"arithmetic binds as in school", "*", 0, "1+2*3,(1+2)*3,10-2-3,-2*-2,7/2,-7%3,1/0",
     "7|9|5|4|3.5|2|"},
    {"decimals add up exactly", "*", 0, "0.1+0.2==0.3,bin(0.3,.1),bin(-1,10),abs(-2)",
     "true|0.3|-10|2"},
    {"and binds before or, and not before both", "*", 0,
     "true or true and false,not true or true,not 1==2,(true or true) and false",
     "true|true|true|false"},
    {"a range includes its ends", "*", 0,
     "2 in 2..3,3 in 1+1..3,4 in 2..3,'b' in ['a','b'],1 in [2]", "true|true|false|true|false"},
    {"a tag is a number beside a number", RATED, 0, "Round>9,Round>'9',Round<WhiteElo,White>1",
     "true|false|true|false"},
    {"a comparison with a missing value is false", TAG(Site, "?") TAG(WhiteElo, "0") "*", 0,
     "Site!='x',Site!~'x',WhiteElo<5,not Event=='x',missing(Site),WhiteElo+1",
     "false|false|false|true|true|"},
    {"a backslash keeps a quote", "*", 0, "'a\\'b',\"\\d\\\\\"", "a'b|\\d\\"},
    {"regular expressions know Unicode", TAG(White, "Hübner, R") "*", 0,
     "White~'(?i)^HÜ',match(White,'^\\S+'),match(White,', (.)'),match(White,'(x)?H'),White!~'z'",
     "true|Hübner,|R||true"},
    {"Soundex is the American one", "*", 0,
     "soundex('Tymczak'),soundex('Ashcraft'),soundex('Pfister'),soundex('Lee, Robert')",
     "T522|A261|P236|L000"},
    {"if chooses", RATED, 0, "if(elo>2500,'high','low'),tag('White')", "high|Tal"},
    {"ratings give their mean and difference", RATED, 0, "elo,min_elo,max_elo,elo_diff",
     "2550.5|2500|2601|101"},
    {"one rating gives no mean", TAG(WhiteElo, "2000") "*", 0, "elo,max_elo", "|"},
    {"a date is ISO as far as it is known", TAG(Date, "0987.03.??") "*", 0, "date,year,month",
     "0987-03|987|3"},
    {"UTCDate stands in for Date", TAG(UTCDate, "2021.11.05") "*", 0, "date", "2021-11-05"},
    {"179 seconds in all are bullet", TAG(TimeControl, "139+1") "*", 0, "base,increment,speed",
     "139|1|bullet"},
    {"180 seconds in all are blitz", TAG(TimeControl, "140+1") "*", 0, "speed", "blitz"},
    {"the first period gives the speed", TAG(TimeControl, "40/7200:3600") "*", 0, "base,speed",
     "7200|classical"},
    {"a bar parts minutes from the increment", TAG(TimeControl, "5|2") "*", 0,
     "base,increment,speed", "300|2|blitz"},
    {"a move in days is correspondence", TAG(TimeControl, "1 in 2 days") "*", 0, "base,speed",
     "172800|correspondence"},
    {"an unknown variant has a name but no plies", TAG(Variant, "Bughouse") "1. e4 *", 0,
     "variant,setup,plies", "bughouse|false|"},
    {"the moves are spelled without numbers", "1. e4 e5 (1... c5 2. Nf3) 2. Nf3 *", 0,
     "moves,moves_uci,plies,total_plies,annotated", "e4 e5 Nf3|e2e4 e7e5 g1f3|3|5|true"},
    {"a DGT clock has a dot before its seconds", "1. e4 {[%clk 1:15.16]} e5 {[%clk 1:15.10]} *", 1,
     "clock,next(clock)", "4516|4510"},
    {"clocks are no annotation", "1. e4 {[%clk 0:01:00] [%eval 0.1]} *", 0, "annotated", "false"},
    {"the start has no move", SPECIAL, 0, "ply,san,mover,turn,piece,fen_before,repetitions,key",
     "0|||white|||1|463b96181691fc9c"},
    {"en passant takes a pawn", SPECIAL, 5, "san,from,to,captured,en_passant,move_number,mover",
     "exf6|e5|f6|P|true|3|white"},
    {"a promotion changes the balance", SPECIAL, 9, "uci,piece,captured,promotion,balance,pieces",
     "g7h8n|P|R|N|9|29"},
    {"castling is the king's move", SPECIAL, 12, "castle,piece,from,to,captured,coordinate",
     "long|K|e8|c8||0–0–0"},
    {"a position has its FEN", "1. e4 *", 1, "fen,legal_moves,quiet_plies",
     "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1|20|0"},
    {"Black may move first", FROM("4k3/8/8/8/8/8/8/R3K3 b - - 0 9") "9... Kd7 10. Ra7+ *", 2,
     "move_number,prev(move_number),prev(mover),check,setup", "10|9|black|true|true"},
    {"other plies can be asked", SPECIAL, 1,
     "prev(san),next(san),next(next(san)),prev(prev(ply)),at(3,san),at(13,ply),last(san),ply",
     "|d5|e5||e5||O-O-O|1"},
    {"plies can be summed up", SPECIAL, 1,
     "sum(not missing(captured)),any(castle),any(mate),max(balance),min(clock),any(ply==max(ply))",
     "3|true|false|9||true"},
    {"the first move starts the clock", TIMED, 1, "clock,spent,eval,depth", "180|0|0.17|22"},
    {"time spent allows for the increment", TIMED, 3, "clock,spent,nag,comment",
     "170.5|11.5|2|[%clk 0:02:50.5] and more"},
    {"a mate is not an evaluation in pawns", TIMED, 4, "clock,spent,eval,eval_mate", "|7||-4"},
    {"an engine's score is turned to White's", "1. e4 e5 {+0.31/18 0.2s} *", 2, "eval,depth,spent",
     "-0.31|18|0.2"},
    {"repetitions count from 1", SHUFFLE "1/2-1/2", 8, "repetitions,prev(repetitions),ending",
     "3|2|repetition"},
    {"a repetition does not end a game that is won", SHUFFLE "1-0", 0, "ending", "resignation"},
    {"checks without end are a perpetual",
     FROM("6k1/6p1/8/7Q/8/8/rr6/7K w - - 0 1") "1. Qe8+ Kh7 2. Qh5+ Kg8 3. Qe8+ Kh7 4. Qh5+ Kg8 *",
     0, "ending", "perpetual"},
    {"a flag is not a forfeit", TAG(Termination, "Time forfeit") "1. e4 1-0", 0, "ending", "time"},
    {"a winner's name is not a termination",
     TAG(Termination, "timeout99 won by resignation") "1. e4 1-0", 0, "ending", "resignation"},
    {"a closing comment names a loss on time", "1. e4 {[%clk 0:00:00] Black lost on time.} 1-0", 0,
     "ending", "time"},
    {"a closing comment may be one word", "1. e4 {Time} 1-0", 0, "ending", "time"},
    {"a near loss on time is none", "1. e4 {White nearly lost on time} 1-0", 0, "ending",
     "resignation"},
    {"a variation's comment does not end the game", "1. e4 (1. d4 {wins on time}) 1-0", 0, "ending",
     "resignation"},
    {"an engine that disconnects forfeits", "1. e4 {+0.3/9 1s, Black disconnects} 1-0", 0, "ending",
     "forfeit"},
    {"a no-show is a forfeit", TAG(Termination, "No-Show") "0-1", 0, "ending", "forfeit"},
    {"a server names its draws", TAG(Termination, "Game drawn by 50-move rule") "1. e4 1/2-1/2", 0,
     "ending", "fifty-moves"},
    {"a double forfeit is a forfeit", TAG(Result, "0-0") "*", 0, "ending", "forfeit"},
    {"half a point in all is the arbiter's decision", TAG(Result, "0-1/2") "1. e4 *", 0, "ending",
     "adjudication"},
    {"a rating may have words beside it", TAG(WhiteElo, "DWZ 1820-45") TAG(BlackElo, "2,000?") "*",
     0, "elo,WhiteElo,BlackElo>1999", "1910|1820|true"},
    {"a range is no rating", TAG(WhiteElo, "1800-2000") TAG(BlackElo, "1500") "*", 0, "elo", ""},
    {"a section is no rating", TAG(WhiteElo, "U1800") TAG(BlackElo, "1500") "*", 0, "elo", ""},
    {"an unplayed game is a forfeit", TAG(Result, "+/-") "+/-", 0, "ending,result", "forfeit|1-0"},
    {"a plain draw is agreed", "1. e4 1/2-1/2", 0, "ending,mate_name", "agreement|"},
    {"the fool's mate is named", "1. f3 e5 2. g4 Qh4# 0-1", 4, "mate_name,ending,mate,prev(mate)",
     "fools|checkmate|true|false"},
    {"the scholar's mate is named", "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0", 0, "mate_name",
     "scholars"},
    {"a smothered mate is named",
     "1. e4 c6 2. d4 d5 3. Nc3 dxe4 4. Nxe4 Nd7 5. Qe2 Ngf6 6. Nd6# 1-0", 0, "mate_name",
     "smothered"},
    {"a back-rank mate is named", FROM("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1") "1. Ra8# 1-0", 0,
     "mate_name,final_material", "back-rank|KR v KPPP"},
    {"a rook's mate of a bare king has no name",
     FROM("6k1/8/6K1/8/8/8/8/R7 w - - 0 1") "1. Ra8# 1-0", 0, "mate_name", ""},
    {"stalemate is seen", FROM("7k/8/5K2/6Q1/8/8/8/8 w - - 0 1") "1. Qg6 1/2-1/2", 1,
     "stalemate,mate,ending", "true|false|stalemate"},
    {"a rook for a minor piece is the exchange", FROM("r3kb1r/8/8/8/8/8/8/RN2KB2 w - - 0 1") "*", 0,
     "exchange,balance,material,opposite_bishops,phase", "-1|-2|KRBN v KRRB|true|endgame"},
    {"shatranj has no balance in pawns", TAG(Variant, "shatranj") "*", 0, "balance,exchange,pieces",
     "||32"},
    {"a whole rook is not the exchange", PAWNS, 0, "exchange,opposite_bishops", "0|false"},
    {"the middlegame begins after move 15",
     FROM("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 15") "15. e4 e5 *", 1,
     "phase,next(phase)", "opening|middlegame"},
    {"pawns are passed, isolated or doubled", PAWNS, 0,
     "passed('P'),passed('p'),isolated('Pp'),doubled('P'),doubled('P[4]')", "2|0|6|2|1"},
    {"patterns take squares, files, ranks and colours", PAWNS, 0,
     "has('Ra1 ke8 P[b4,b5]'),has('P[c,e-g]'),has('p7 B[light] !b _e4'),has('!P[d]'),has('Ra1 "
     "Rh1')",
     "true|false|true|false|false"},
    {"counting takes several men and exceptions", PAWNS, 0,
     "count('Pp'),count('A !P'),count('!Pp'),count('Aa[a1-d4]'),count('_')", "6|3|4|3|54"},
    {"material takes wildcards", PAWNS, 0,
     "men('RBP+ v P*'),men('KRBP4 v KP2'),men('RB v P*'),men('RBN?P3+ v PP'),men('RBP* v PPP+')",
     "true|true|false|true|false"},
    {"a position is found by any order", "1. c4 e6 2. d4 d5 *", 4,
     "position('1.d4 d5 2.c4 e6'),prev(position('1.d4 d5 2.c4 e6')),eco", "true|false|D30"},
};

static pt_openings openings;
static const row *current;

static void holds_row(void)
{
    const pt_read_options options = {0};
    pt_reader reader = {.options = &options};
    pt_batch batch = {
        .format = &pt_format_pgn, .classify = pt_structural_portable, .newline = '\n'};
    pt_buffer_add_string(&batch.bytes, current->pgn);
    REQUIRE(pt_batch_split(&batch) && batch.record_count == 1);
    pt_reader_open(&reader, &batch, 0, 1);
    pt_columns columns = {0};
    pt_error error = {""};
    pt_columns_add(&columns, pt_text_of(current->fields), 0, &openings, &error);
    EXPECT_STRING(error.message, "");

    pt_evaluator evaluator = {0};
    pt_buffer values = {0};
    pt_evaluator_start(&evaluator, &reader.game, &reader);
    pt_evaluator_seek(&evaluator, current->ply);
    const pt_cell *cells = pt_columns_cells(&columns, &evaluator);
    for (size_t i = 0; i < columns.count; i++) {
        pt_buffer_add_string(&values, i ? "|" : "");
        pt_cell_format(&values, &cells[i]);
    }
    EXPECT_TEXT(pt_buffer_text(&values), current->expected);
    EXPECT_INT(pt_evaluator_status(&evaluator, &error), PT_OK);
    pt_buffer_free(&values);
    pt_evaluator_free(&evaluator);
    pt_columns_free(&columns);
    pt_reader_free(&reader);
    pt_batch_free(&batch);
}

static pt_status compile(pt_text list, pt_error *error)
{
    pt_columns columns = {0};
    pt_status status = pt_columns_add(&columns, list, 0, &openings, error);
    pt_columns_free(&columns);
    return status;
}

static void errors_point_at_their_column(void)
{
    static const char *const faults[][2] = {
        {"yaer", "column 1: there is no field \"yaer\"; did you mean year?"},
        {"'é' == wite", "column 8: there is no field \"wite\"; did you mean White?"},
        {"ply, cuont('P')", "column 6: there is no function \"cuont\"; did you mean count?"},
        {"(ply > 3", "column 9: an operator or ) is needed, but the expression ends"},
        {"ply 3", "column 5: an operator is needed, not 3"},
        {"check && mate", "column 7: write and for &&"},
        {"1 < ply < 3", "column 9: comparisons cannot be chained; use \"and\" or \"in A..B\""},
        {"ply in 3", "column 5: in needs a range such as 1..5, or a list in [ ]"},
        {"ply + 1..3", "column 8: a range can only come after \"in\""},
        {"bin(3)", "column 1: this function is called as bin(x, width)"},
        {"san + 1", "column 1: + needs a number, but this is text"},
        {"result == 1-0", "column 11: text cannot be compared with a number; put this in quotes"},
        {"turn == 'w'", "column 9: turn is never \"w\"; it is white or black"},
        {"date >= '2015.06'", "column 9: date is written like 1999, 1999-05 or 1999-05-31"},
        {"to in ['e4', 'E5']", "column 14: to is written like e4"},
        {"material == 'KBR v KR'",
         "column 13: material is written like KQRBNP v K, in that order; men() takes other forms"},
        {"White == Tal", "column 10: write \"Tal\" for the text, or tag(\"Tal\") for a tag"},
        {"has(White)", "column 5: has needs text in quotes here"},
        {"has('P[d4;')", "column 10: a comma or ] is needed"},
        {"men('KR')", "column 6: both sides are needed, as in \"KRB v KR\""},
        {"White ~ 'x", "column 9: this quote is not closed"},
        {"ply:r", "column 4: a comma is needed"},
        {"ply,", "column 5: a field or a value is needed, but the expression ends"},
    };
    for (size_t i = 0; i < PT_COUNT(faults); i++) {
        pt_error error = {""};
        EXPECT_INT(compile(pt_text_of(faults[i][0]), &error), PT_ERR_SYNTAX);
        EXPECT_STRING(error.message, faults[i][1]);
    }
}

static void depth_is_limited(void)
{
    for (size_t depth = 200; depth <= 201; depth++) {
        pt_buffer text = {0};
        pt_buffer_add_repeated(&text, '(', depth);
        for (size_t i = 0; i < 1000; i++)
            pt_buffer_add_string(&text, i ? "+1" : "1");
        pt_buffer_add_repeated(&text, ')', depth);
        pt_error error = {""};
        compile(pt_buffer_text(&text), &error);
        EXPECT_STRING(error.message,
                      depth == 200 ? "" : "column 201: the expression is more than 200 deep");
        pt_buffer_free(&text);
    }
}

static void columns_know_their_needs(void)
{
    pt_columns columns = {0};
    REQUIRE(pt_columns_add(&columns, PT_TEXT("White, first move = year == 1 :r"),
                           PT_COLUMNS_ORDERED, NULL, NULL) == PT_OK);
    EXPECT_STRING(columns.names[1], "first move");
    EXPECT_INT(columns.needs, PT_NEEDS_TAGS);
    REQUIRE(pt_columns_add(&columns, PT_TEXT(" any(clock <= 1) "), 0, NULL, NULL) == PT_OK);
    EXPECT_STRING(columns.names[2], "any(clock <= 1)");
    EXPECT(columns.needs == PT_NEEDS_COMMENTS && !columns.per_ply);
    REQUIRE(pt_columns_add(&columns, PT_TEXT("prev(year)"), 0, NULL, NULL) == PT_OK);
    EXPECT(columns.per_ply);
    pt_columns_free(&columns);
}

static void names_match_by_words(void)
{
    static const struct {
        const char *wanted, *name;
        bool matches;
    } pairs[] = {
        {"tal", "Tal, Mihail", true},
        {"Tal", "Rozentalis, Eduardas", false},
        {"Tal", "Smith,T", false},
        {"Anand, Viswanathan", "Anand,V", true},
        {"Anand, V.", "Anand, Viswanathan", true},
        {"Anand, V", "Viswanathan Anand", true},
        {"Viswanathan Anand", "Anand,V", true},
        {"Polgar, Judit", "Polgar, S", false},
        {"Polgar, Judit", "Polgar", false},
        {"Fischer, Robert", "Fischer, Robert James", true},
        {"Fischer, Robert J", "Fischer, Robert M", false},
        {"hubner", "HÜBNER, Robert", true},
        {"Hübner", "Hubner", true},
        {"vachier lagrave", "Vachier-Lagrave,M", true},
        {"карпов", "Карпов, Анатолий", true},
        {"x", "Wolfeschlegelsteinhausenberger X", true},
        {"x", "Wolfeschlegelsteinhausenbergerdorff X", true},
        {"wolfeschlegelsteinhausen", "Hubert WOLFESCHLEGELSTEINHAUSEN", true},
        {"a b c d van", "Van, A B C D", true},
        {"foo", "foo_bar", false},
        {"Tal", "", false},
    };
    for (size_t i = 0; i < PT_COUNT(pairs); i++) {
        pt_buffer wanted = {0};
        pt_buffer name = {0};
        pt_name_normalize(&wanted, pt_text_of(pairs[i].wanted));
        pt_name_normalize(&name, pt_text_of(pairs[i].name));
        bool matches = pt_name_matches(pt_buffer_text(&wanted), pt_buffer_text(&name));
        char line[128];
        snprintf(line, sizeof line, "%-127s", pairs[i].name);
        const pt_text part = {line, strlen(pairs[i].name)};
        const pt_name_prefilter sieve = pt_name_prefilter_for(pt_buffer_text(&wanted));
        bool may = pt_name_may_match(&sieve, part, pt_text_of(line)) &&
                   pt_name_may_match(&sieve, part, PT_TEXT(""));
        if (!EXPECT(matches == pairs[i].matches && (may || !matches)))
            tap_note("%s in %s", pairs[i].wanted, pairs[i].name);
        pt_buffer_free(&wanted);
        pt_buffer_free(&name);
    }
}

/* The names are random letters of the wanted one, so that many come close to it. */
static void prefilter_agrees_without_simd(void)
{
    static const char *const wanted[] = {"karpov",   "tal",    "so", "van wely",
                                         "jussupow", "blumin", "007"};
    uint64_t seed = 1;
    size_t passed = 0;
    for (size_t i = 0; i < 30000; i++) {
        pt_text word = pt_text_of(wanted[i % PT_COUNT(wanted)]);
        const pt_name_prefilter prefilter = pt_name_prefilter_for(word);
        char letters[32];
        pt_text name = {letters, tap_below(&seed, sizeof letters + 1)};
        for (size_t k = 0; k < name.size; k++)
            letters[k] = tap_below(&seed, 3) ? word.data[tap_below(&seed, word.size)]
                                             : "  ,CFWhe"[tap_below(&seed, 8)];
        bool passes = pt_name_may_match(&prefilter, name, PT_TEXT(""));
        passed += passes;
        if (!EXPECT(passes == pt_name_resembles(&prefilter, name)))
            tap_note("%s in %.*s", word.data, PT_TEXT_ARG(name));
    }
    EXPECT(passed > 1000 && passed < 29000);
}

static int compare_keys(const pt_cell *a, const pt_cell *b, bool reverse)
{
    pt_buffer keys[2] = {{0}};
    pt_sort_key_add(&keys[0], a, reverse);
    pt_sort_key_add(&keys[1], b, reverse);
    int order = memcmp(keys[0].data, keys[1].data, PT_MIN(keys[0].size, keys[1].size));
    pt_buffer_free(&keys[0]);
    pt_buffer_free(&keys[1]);
    return order;
}

static void keys_sort_naturally(void)
{
    const pt_cell sorted[] = {
        pt_cell_integer(-20),    pt_cell_string("-5"),      pt_cell_trimmed(0.5, 1),
        pt_cell_string("2"),     pt_cell_string("2.9"),     pt_cell_string("2.10"),
        pt_cell_integer(3),      pt_cell_string("10"),      pt_cell_string("Ábel"),
        pt_cell_string("adams"), pt_cell_string("Board 9"), pt_cell_string("board 10"),
        pt_cell_string("Tal"),   pt_cell_string("tal"),     pt_cell_string("Tal, M"),
        pt_cell_missing(),
    };
    for (size_t i = 0; i < PT_COUNT(sorted); i++) {
        for (size_t j = i + 1; j < PT_COUNT(sorted); j++) {
            int reversed = compare_keys(&sorted[i], &sorted[j], true);
            if (!EXPECT(compare_keys(&sorted[i], &sorted[j], false) < 0 &&
                        (sorted[j].kind == PT_CELL_MISSING ? reversed < 0 : reversed > 0)))
                tap_note("values %zu and %zu", i, j);
        }
    }
}

int main(void)
{
    for (current = rows; current < rows + PT_COUNT(rows); current++)
        tap_run(current->about, holds_row);
    tap_run("an error points at its column and says what is needed", errors_point_at_their_column);
    tap_run("an expression may be long, but only 200 deep", depth_is_limited);
    tap_run("columns know their names and what they read", columns_know_their_needs);
    tap_run("names match by whole words, and given names by their start", names_match_by_words);
    tap_run("keys put values in natural order, and missing ones last", keys_sort_naturally);
    pt_openings_free(&openings);
    tap_run("the prefilter of names gives the same answer with and without SIMD",
            prefilter_agrees_without_simd);
    return tap_finish();
}
