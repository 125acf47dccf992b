#!/bin/sh
# partie analyse: what it writes. The expected marks follow from the scripted engine's scores and
# Lichess's rules.
. "$(dirname "$0")/lib.sh"
. "$top/tests/cli/analyse-lib.sh"

check 'moves get evaluations for White, and bad ones a NAG and the better line' '
    analyse fool.pgn >once.pgn
    contains once.pgn "[AnalysisEngine \"Scripted 1, nodes 200000\"]"
    prints "1. f3 \$6 {[%eval -0.70] [%by partie inaccuracy]} (1. e4 {[%eval 0.30] [%by partie line 2]} 1... e5) 1... e5 {[%eval -0.60] [%by partie]} 2. g4 \$4 {[%eval #-1] [%by partie blunder]} (2. Nc3 {[%eval -0.60] [%by partie line 2]} 2... d5) 2... Qh4# 0-1" movetext once.pgn
'

check '--multipv adds the lines that are better than the move' '
    analyse --multipv 3 --ply 1 fool.pgn | movetext --strip comments >actual
    holds actual "1. f3 \$6 (1. e4 e5) (1. d4) 1... e5 2. g4 Qh4# 0-1"
'

check 'the user keeps comments, NAGs and variations, and a second run replaces only the first' '
    echo "{Look} 1. f3 \$5 {odd [%eval 0.1]} (1. e4 {best}) e5 \$14 2. g4 {oh} (2. d4) Qh4# 0-1" >own.pgn
    analyse own.pgn -o once.pgn
    prints "{Look} 1. f3 \$5 {odd [%eval 0.1]} {[%eval -0.70] [%by partie]} (1. e4 {best}) 1... e5 \$14 {[%eval -0.60] [%by partie]} 2. g4 \$4 {oh} {[%eval #-1] [%by partie blunder]} (2. d4) (2. Nc3 {[%eval -0.60] [%by partie line 2]} 2... d5) 2... Qh4# 0-1" movetext once.pgn
    analyse once.pgn | cmp - once.pgn
    sed "s/cp -*[0-9]*/cp 0/g; s/mate 1/cp 0/" sound >level
    SCRIPT=level analyse own.pgn >expected
    lacks expected "\$4"
    SCRIPT=level analyse once.pgn -o once.pgn
    cmp expected once.pgn
'

check 'text that was added to our comment or to our line stays' '
    analyse fool.pgn | movetext | sed "s/blunder]}/blunder] why?}/; s/2... d5)/2... d5 3. e4)/" >edited.pgn
    analyse --ply 3 edited.pgn | movetext >actual
    contains actual "2. g4 \$4 {why?} {[%eval #-1] [%by partie blunder]} (2. Nc3 {[%eval -0.60] [%by partie line 2]} 2... d5 3. e4) 2... Qh4#"
    contains actual "1. f3 \$6 {[%eval -0.70] [%by partie inaccuracy]} (1. e4"
'

check '--variations judges the lines of the user, and not ours' '
    echo "1. f3 (1. e4) e5 (1... d5) *" >lines.pgn
    analyse lines.pgn | movetext >actual
    contains actual "(1... d5)"
    analyse --variations lines.pgn >once.pgn
    movetext once.pgn >actual
    contains actual "(1. e4 {[%eval 0.31] [%by partie]})"
    contains actual "(1... d5 \$4 {[%eval 1.20] [%by partie blunder]} (1... e5 {[%eval -0.70] [%by partie line 2]} 2. Nc3))"
    analyse --variations once.pgn | cmp - once.pgn
'

check 'the selection chooses games and plies, and shards add up' '
    for name in Ann Bob Cy; do partie tag --set White=$name fool.pgn; done >three.pgn
    TOLD=chosen analyse --white Bob -e "san == \"g4\"" three.pgn | movetext --strip comments >actual
    holds actual "1. f3 e5 2. g4 \$4 (2. Nc3 d5) 2... Qh4# 0-1"
    prints 2 grep -c ^go chosen
    analyse -j1 three.pgn >whole
    for part in 1 2; do analyse -j3 --shard $part/2 three.pgn; done | cmp - whole
    exits 2 analyse --white Bob three.pgn -o three.pgn
    prints 3 partie grep -c three.pgn
'

check 'a repetition is sent with its moves, and the third one ends the game as a draw' '
    echo "1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 Nf6 4. Ng1 Ng8 1/2-1/2" >draw.pgn
    echo "|case \$position in *\ b\ * | *g1f3 | *f3g1) answer \"cp 9 pv e7e5\" ;; *) answer \"cp 9 pv e2e4\" ;; esac" >any
    SCRIPT=any TOLD=repeated analyse draw.pgn | movetext >actual
    contains actual "4... Ng8 {[%eval 0.00] [%by partie]}"
    contains repeated "RNBQKBNR w KQkq - 0 1 moves g1f3 g8f6 f3g1 f6g8 g1f3"
'

check 'Chess960 is played if the engine can, and other variants pass through' '
    printf "[Variant \"Chess960\"]\n[FEN \"1k6/8/8/8/8/8/8/5KR1 w G - 0 1\"]\n\n1. Rg2 *\n\n" >960.pgn
    printf "%s\n" "1k6/8/8/8/8/8/8|answer \"mate 9 pv f1g1\"" "|answer \"cp 0 pv b8b7\"" >castles
    SCRIPT=castles TOLD=fischer analyse 960.pgn | movetext >actual
    contains actual "{[%eval #9] [%by partie]} 1. Rg2 \$4"
    contains actual "(1. O-O {[%eval #8]"
    contains fischer "setoption name UCI_Chess960 value true"
    printf "[Variant \"Shatranj\"]\n\n1. e3   *\n\n[Variant \"Seirawan\"]\n\n1. Nf3/H *\n\n" >>960.pgn
    BASIC=1 analyse 960.pgn 2>errors | cmp - 960.pgn
    contains errors "960.pgn:1: game 1 was not analysed: the engine cannot analyse Chess960"
    prints 3 grep -c "cannot analyse" errors
'

check 'EPD gets ce, acd and pv, and a suite is scored' '
    epd() { echo "$(partie pos --to fen "$1" | cut -d " " -f 1-4) $2"; }
    {
        epd startpos "bm d4, e4!; ce 5; id \"a; pv\";"
        epd e4 "am c5;"
        epd "f3 e5 g4" "; bm Qh4 +; id x"
        epd f3 "bm Ke2;"
    } >suite.epd
    analyse suite.epd >once.epd 2>errors
    cut -d " " -f 5- once.epd >actual
    holds actual "bm d4, e4!; id \"a; pv\"; ce 30; acd 7; pv e4 e5; Solved yes;" \
        "am c5; ce -31; acd 7; pv c5; Solved no;" \
        "bm Qh4 +; id x; ce 32766; acd 7; pv Qh4#; Solved yes;" \
        "bm Ke2; ce 70; acd 7; pv e5 Nc3;"
    contains errors "the engine solved 2 of 3 positions"
    contains errors "suite.epd:4: game 4 was not scored"
    analyse once.epd | cmp - once.epd
    exits 2 analyse suite.epd fool.pgn
'

check 'a puzzle starts with the mistake in CSV, and after it in PGN' '
    partie tag --set Site=https://lichess.org/abcdefgh fool.pgn >site.pgn
    analyse --puzzles --to csv site.pgn >puzzles.csv
    prints PuzzleId,FEN,Moves,Rating,RatingDeviation,Popularity,NbPlays,Themes,GameUrl,OpeningTags head -n 1 puzzles.csv
    sed 1d puzzles.csv | cut -d , -f 2-9 >actual
    holds actual "rnbqkbnr/pppp1ppp/8/4p3/8/5P2/PPPPP1PP/RNBQKBNR w KQkq - 0 2,g2g4 d8h4,,,,,mateIn1,https://lichess.org/abcdefgh#3"
    prints mateIn1 partie convert --to tsv --no-header --fields themes puzzles.csv
    analyse --puzzles fool.pgn >puzzles.pgn
    contains puzzles.pgn "[Themes \"mateIn1\"]"
    movetext <puzzles.pgn >actual
    holds actual "{After 2. g4, Black wins.} 2... Qh4# *"
'

# puzzle BEFORE FIRST NEXT: the solution if the engine gives these answers around 1. f3 e5 2. g4.
puzzle() {
    {
        on "f3 e5" "answer $1"
        on "f3 e5 g4" "answer $2"
        on "f3 e5 g4 d5 d4" "answer $3"
        on "f3 e5 g4 d5 d4 h5 h3" 'answer "cp 500 pv a7a6" "cp 490 pv a7a5"'
    } >tactics
    SCRIPT=tactics analyse -q --puzzles --ply 3 fool.pgn | partie convert --to uci | sed 's/.* moves //'
}
level='"cp 0 pv b1c3"' ahead='"cp 600 pv b1c3"'
wins='"cp 500 pv d7d5 d2d4" "cp 0 pv a7a6"' saves='"cp 0 pv d7d5 d2d4" "cp -600 pv a7a6"'
only='"cp 500 pv h7h5 h2h3" "cp 0 pv a7a6"' two='"cp 500 pv h7h5 h2h3" "cp 300 pv a7a6"'

check 'a puzzle needs one move that alone wins or saves, and goes on while that is so' '
    prints "d7d5 d2d4 h7h5" puzzle "$level" "$wins" "$only"
    prints d7d5 puzzle "$level" "$wins" "$two"
    prints d7d5 puzzle "$ahead" "$saves" "$two"
    puzzle "$level" "$two" "$only" >actual
    puzzle "\"cp -500 pv b1c3\"" "$wins" "$only" >>actual
    holds actual
'

check 'taking back a piece is no puzzle, but taking one that hangs is' '
    printf "%s\n" "1. e4 d5 2. exd5 *" "1. e4 d6 2. e5 *" >captures.pgn
    {
        on "e4 d5 exd5" "answer \"cp 500 pv d8d5 a2a3\" \"cp 0 pv a7a6\""
        on "e4 d6 e5" "answer \"cp 500 pv d6e5 a2a3\" \"cp 0 pv a7a6\""
        echo "|case \$position in *\ b\ *) answer \"cp 0 pv a7a6\" ;; *) answer \"cp 0 pv a2a3\" ;; esac"
    } >takes
    SCRIPT=takes analyse --puzzles captures.pgn | movetext >actual
    holds actual "{After 2. e5, Black wins.} 2... dxe5 *"
'

check 'the progress bar counts positions' '
    analyse --progress fool.pgn 2>errors >/dev/null
    contains errors "100%  4 of 4 positions  1 game"
'

check 'book suite --eval keeps the openings in the range' '
    printf "%s\n" "1. f3 *" "1. f3 *" "1. e4 *" >first.pgn
    suite() { partie book suite --engine "$engine" --to uci first.pgn "$@"; }
    prints e2e4 suite --eval -0.5..0.5 --limit 1
    prints f2f3 suite --eval ..-0.7
    prints e2e4 suite --eval 0.31..
    exits 2 suite --eval 1..0
    SCRIPT=/dev/null exits 2 suite --eval 0..1
'

check_with stockfish "Stockfish finds the blunder in the scholar's mate, with any -j and the cache" '
    echo "1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0" | cat - fool.pgn >short.pgn
    partie analyse --nodes 5000 -j1 short.pgn >one.pgn
    movetext one.pgn >actual
    contains actual "3... Nf6 \$4 {[%eval #1] [%by partie blunder]} (3... "
    partie analyse --nodes 5000 -j2 --cache real.db short.pgn | cmp - one.pgn
    partie analyse --nodes 5000 -j2 --cache real.db short.pgn | cmp - one.pgn
'

finish
