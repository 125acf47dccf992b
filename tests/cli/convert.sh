#!/bin/sh
# The formats that partie convert writes, and the changes that it makes.
. "$(dirname "$0")/lib.sh"

cat >tree.pgn <<'END'
[White "Ada"]
[Annotator "A \"B\" \\ C"]
[PlyCount "4"]

{Start} 1. e4! {[%clk 0:03:00] [%eval 0.17] best} e5 ({Or} 1... c5 2. Nf3 (2. c3) d6) 2. Nf3 Nc6 1-0
END

# moves OPTION...: prints the movetext of tree.pgn, a game a line.
moves() {
    partie convert --width 0 "$@" tree.pgn | sed '/^\[/d; /^$/d'
}

check 'PGN comes out in the export format' '
    partie convert tree.pgn >actual
    same actual <<-"END"
	[Event "?"]
	[Site "?"]
	[Date "????.??.??"]
	[Round "?"]
	[White "Ada"]
	[Black "?"]
	[Result "1-0"]
	[Annotator "A \"B\" \\ C"]
	[PlyCount "4"]

	{Start} 1. e4 $1 {[%clk 0:03:00] [%eval 0.17] best} 1... e5 ({Or} 1... c5
	2. Nf3 (2. c3) 2... d6) 2. Nf3 Nc6 1-0

	END
'

check 'a line is never broken inside a command' '
    partie convert --width 10 tree.pgn >actual
    contains actual "[%clk 0:03:00]"
    contains actual "[%eval 0.17]"
'

check 'a forfeit stays one when its result is rewritten' '
    printf "[Result \"+/-\"]\n\n+/-\n" | partie convert | grep -e Result -e Term >actual
    holds actual "[Result \"1-0\"]" "[Termination \"forfeit\"]"
'

check 'coordinate notation has its own signs' '
    echo "1. e4 d5 2. exd5 c6 3. dxc6 Nf6 4. cxb7 e6 5. bxa8=Q Bb4 6. Nf3 O-O 7. a3 Bxd2+ *" >input
    partie convert --to coordinate --strip tags --width 0 input >actual
    holds actual "1. e2–e4 d7–d5 2. e4:d5 c7–c6 3. d5:c6 Ng8–f6 4. c6:b7 e7–e6 5. b7:a8Q Bf8–b4 6. Ng1–f3 0–0 7. a2–a3 Bb4:d2+ *" ""
    echo "1. e4 *" | partie convert --to coordinate --ascii --strip tags >actual
    holds actual "1. e2-e4 *" ""
'

check 'JSON has every note' '
    partie convert --to json tree.pgn >actual
    tr -d "\n" <<-"END" >expected && echo >>expected
	{"tags":{"White":"Ada","Annotator":"A \"B\" \\ C","PlyCount":"4"},"moves":[
	{"san":"e4","uci":"e2e4","nags":[1],"comments_before":["Start"],
	"comments":["[%clk 0:03:00] [%eval 0.17] best"],"clock":180,"eval":0.17},
	{"san":"e5","uci":"e7e5","variations":[[{"san":"c5","uci":"c7c5","comments_before":["Or"]},
	{"san":"Nf3","uci":"g1f3","variations":[[{"san":"c3","uci":"c2c3"}]]},{"san":"d6","uci":"d7d6"}]]},
	{"san":"Nf3","uci":"g1f3"},{"san":"Nc6","uci":"b8c6"}],"result":"1-0"}
	END
    cmp expected actual
'

check 'FEN and EPD lines are chosen by --ply' '
    prints "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1" \
        partie convert --to fen --ply 1 tree.pgn
    prints "r1bqkbnr/pppp1ppp/2n5/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R w KQkq -" \
        partie convert --to epd --ply last tree.pgn
    [ "$(partie convert --to epd tree.pgn | wc -l)" -eq 5 ]
    [ "$(partie convert --to epd --ply 3..30 tree.pgn | wc -l)" -eq 2 ]
    exits 2 partie convert --ply 3 tree.pgn
'

check '--unique keeps the first of each position, in memory or not' '
    cat "$top/seeds/classics.pgn" "$top/seeds/classics.pgn" >twice.pgn
    partie convert --to fen twice.pgn | awk "!seen[\$1 \$2 \$3 \$4]++" >expected
    partie convert --to fen --unique twice.pgn | cmp - expected
    partie convert --to fen --unique --memory 64K twice.pgn | cmp - expected
'

check '--strip leaves out what it names' '
    prints "1. e4 e5 2. Nf3 Nc6 1-0" moves --strip comments,variations,nags
    prints "{Start} 1. e4 \$1 {[%eval 0.17] best} 1... e5 2. Nf3 Nc6 1-0" moves --strip clocks,variations
'

check '--strip tags keeps the set-up' '
    printf "[White \"Ada\"]\n[FEN \"4k3/8/8/8/8/8/8/R3K3 w Q - 0 1\"]\n1. O-O-O *" |
        partie convert --strip tags >actual
    holds actual "[FEN \"4k3/8/8/8/8/8/8/R3K3 w Q - 0 1\"]" "[SetUp \"1\"]" "" "1. O-O-O *" ""
'

check '--max-plies cuts every line, and keeps the result' '
    prints "1. e4 e5 (1... c5) 1-0" moves --max-plies 2 --strip comments,nags
    partie convert --max-plies 2 tree.pgn >actual
    contains actual "[PlyCount \"2\"]"
'

check '--from-ply starts the game later' '
    prints "{[%clk 0:03:00] [%eval 0.17] best} 1... e5 2. Nf3 Nc6 1-0" moves --from-ply 1 --strip variations
    prints "fen rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2 moves g1f3 b8c6" \
        partie convert --from-ply 2 --to uci tree.pgn
'

check '--flatten makes each variation a game' '
    moves --flatten --strip comments,nags >actual
    holds actual "1. e4 e5 2. Nf3 Nc6 1-0" "1. e4 c5 2. Nf3 d6 *" "1. e4 c5 2. c3 *"
'

check '--one-tree joins games, and undoes --flatten' '
    printf "1. e4 {a} e5 1-0 1. d4 * 1. e4 {a} {b} c5 0-1" | partie convert --one-tree --strip tags >actual
    holds actual "1. e4 {a} {b} (1. d4) 1... e5 (1... c5) *" ""
    partie convert --flatten tree.pgn | partie convert --one-tree --strip tags,comments >actual
    holds actual "1. e4 \$1 e5 (1... c5 2. Nf3 (2. c3) 2... d6) 2. Nf3 Nc6 *" ""
'

check '--start is for games that name none' '
    printf "2. Nf3 *\n\n[FEN \"4k3/8/8/8/8/8/8/R3K3 w - - 0 1\"]\n1. Ra2 *" >input
    partie convert --start "1. e4 c5" --to uci input >actual
    holds actual "fen rnbqkbnr/pp1ppppp/8/2p5/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2 moves g1f3" \
        "fen 4k3/8/8/8/8/8/8/R3K3 w - - 0 1 moves a1a2"
'

check_with 'gzip zstd' 'the name of the output chooses its compression' '
    partie convert --to uci -o out.gz tree.pgn
    prints "e2e4 e7e5 g1f3 b8c6" gzip -dc out.gz
    partie convert --to uci -o out.zst tree.pgn && prints "e2e4 e7e5 g1f3 b8c6" zstd -dc out.zst
'

check_with pgn-extract 'pgn-extract reads the same moves from our PGN, after coordinate notation' '
    uci() {
        pgn-extract -s -Wuci --notags --noresults -w100000 | tr -d "+#" | tr "QRBN" "qrbn" | grep . |
            sed "s/ *\$//"
    }
    uci <"$top/seeds/classics.pgn" >expected
    partie convert --to uci "$top/seeds/classics.pgn" | cmp - expected
    partie convert --to coordinate "$top/seeds/classics.pgn" | partie convert | uci | cmp - expected
'

check 'the seeds have no error and no warning' '
    partie check --strict "$top"/seeds/*.txt "$top"/seeds/*.pgn
'

check 'in one tree a variation that repeats a move does not take over its line' '
    echo "1. d4 (1. d4 f5) d5 (1... Nf6 2. c4 (2. c4 g6) e6) 2. c4 *" | partie convert --one-tree --strip tags >tree
    contains tree "1. d4 d5 (1... f5) (1... Nf6 2. c4 e6 (2... g6)) 2. c4 *"
'

check 'a start keeps the Polyglot key of an en passant square that a pinned pawn attacks' '
    printf "[FEN \"3k4/3p4/8/K3P2q/8/8/8/8 b - - 0 1\"]\n\n1... d5 *\n" >pinned.pgn
    key=$(partie convert --no-header --fields key pinned.pgn)
    partie convert --from-ply 1 pinned.pgn >start.pgn
    prints "$key" partie convert --no-header --fields key --ply 0 start.pgn
    prints "$key" partie pos --no-header --fields key "3k4/8/8/K2pP2q/8/8/8/8 w - d6 0 2"
'

check '--opcodes adds the next move and a name to an EPD, and keeps those that it has' '
    printf "[White \"%s\"]\n[Black \"Bob\"]\n\n1. e4 e5 (1... c5 2. Nf3) *\n" "A;\\\"x" >suite.pgn
    partie convert --to epd --opcodes bm,id suite.pgn >suite.epd
    cut -d " " -f 5- suite.epd | tr "\047" _ >actual
    holds actual "bm e4; id \"A _x - Bob, game 1, ply 0\";" "bm e5; id \"A _x - Bob, game 1, ply 1\";" \
        "id \"A _x - Bob, game 1, ply 2\";"
    partie convert --to epd --opcodes bm,id suite.epd | same suite.epd
    partie grep --variations --position "1. e4 c5" --to epd --opcodes bm suite.pgn >actual
    holds actual "rnbqkbnr/pp1ppppp/8/2p5/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - bm Nf3;"
    exits 2 partie convert --opcodes bm suite.pgn
'

finish
