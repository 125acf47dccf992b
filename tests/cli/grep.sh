#!/bin/sh
# partie-grep and the selection options.
. "$(dirname "$0")/lib.sh"

cat >games.pgn <<'END'
[Event "Zürich Open"] [White "Tal, Mihail"] [Black "Anand,V"] [Date "1989.??.??"]
[WhiteElo "2600"] [BlackElo "2500"] [ECO "B50"]

1.e4   c5 2.Nf3 d6 {kept   as it is} 1-0

[Event "Club"] [Site "Riga"] [White "Rozentalis, E"] [Black "Tal, M"] [Date "1990.03.15"]
[WhiteElo "2400"]

1. Nf3 c5 2. e4 d6 3. d4 (3. Bb5+ Bd7 4. Bxd7+) cxd4 4. Nxd4 1/2-1/2

[White "Anand, Viswanathan"] [Black "Tal"] [FEN "4k3/4p3/8/8/8/8/r7/R3K3 b - - 0 1"]

1... Rxa1+ 2. Ke2 Ra2+ 3. Ke3 0-1
END

# finds 'NUMBER...' OPTION...: the options select just the games with these numbers.
finds() {
    finds_wanted=$1
    shift
    partie grep "$@" --fields number --no-header games.pgn >found || [ $? -eq 1 ]
    [ "$(paste -sd' ' found)" = "$finds_wanted" ] && return
    echo "$*: found $(paste -sd' ' found), not $finds_wanted"
    return 1
}

check 'a game is copied in its original bytes' '
    partie grep --white tal games.pgn >actual
    { head -n 4 games.pgn && echo; } | same actual
'

check 'players are found by whole words, and a repeated option means any' '
    finds "1 2 3" --player Tal
    finds "1 3" --player "Anand, Viswanathan"
    finds "2 3" --black tal
    finds "1 2" --white tal --white rozentalis
    finds "1" --white tal --black anand
    finds "1 3" --white tal --black anand --either-color
'

check 'events, dates, results and ratings select' '
    finds "1" --event ZURICH
    finds "2" --site rig
    finds "1 2" --since 1989-12-31 --until 1990-03
    finds "2" --since 1990.03.15
    finds "" --since 1990-03-16
    finds "2 3" --result 0-1,1/2-1/2
    finds "1" --min-elo 2500
    finds "" --min-elo 2501
    finds "1" --max-elo 2600
'

check '--eco takes the tag, or else the moves' '
    finds "1 2" --eco B20-B99
    finds "1" --eco B50
    finds "2" --eco b54
    finds "" --eco A,C-E
'

check '--position finds a transposition, and --line does not' '
    finds "1 2" --position "1. e2–e4 c7–c5 2. Ng1–f3 d7–d6"
    finds "1" --line "e4 c5 Nf3 d6"
    printf "# two\n\n1. Nf3\n4k3/4p3/8/8/8/8/8/r3K3 w - -\n" >list
    finds "2 3" --positions list
    echo "1. Ke2" >>list
    exits 2 partie grep --positions list games.pgn 2>errors
    contains errors "list:5: "
'

check 'material is found for one side or either, for long enough, and within plies' '
    finds "3" --material "K v KRP"
    finds "" --material "KRP+ v K"
    finds "3" --material "KRP+ v K" --either-color --for 4
    finds "" --material "K v KRP" --for 5
    finds "" --material "KR v KRP" --ply 1..
    finds "3" --material "K v KRP" --ply last
'

check 'a pawn structure may be given without the pieces' '
    finds "3" --pawns 8/4p3/8/8/8/8/8/8
    finds "1 2" --pawns "1. e4 d6 2. Nc3 c5"
'

check 'conditions on plies hold at one ply, and a position at any' '
    finds "" --pattern Ng1 -e captured
    finds "2" -e "any(has(\"Ng1\"))" -e captured
    finds "2" --position "1. Nf3" -e captured
'

check 'side is the selected player, or the first side of the material' '
    partie grep --player tal --fields side,side_score,opponent,opponent_elo --no-header \
        --to csv games.pgn >actual
    holds actual "white,1,\"Anand,V\",2500" "black,0.5,\"Rozentalis, E\",2400" \
        "black,1,\"Anand, Viswanathan\","
    finds "3" --material "KRP v K" --either-color -e "side == \"black\""
    finds "1 3" --player tal --player anand -e "side_score == 0"
'

check 'fields of a ply, and positions, are those of the matches' '
    partie grep -e captured --fields number,ply,san --to csv games.pgn >actual
    holds actual number,ply,san 2,6,cxd4 2,7,Nxd4 3,1,Rxa1+
    prints "4k3/4p3/8/8/8/8/r3K3/8 w - -" partie grep -e "san == \"Ra2+\"" --to epd games.pgn
'

check '--variations searches, marks and cuts side lines' '
    finds "" --pattern Bb5
    finds "2" --pattern Bb5 --variations
    partie grep --pattern Bb5 --variations --mark games.pgn >actual
    contains actual "(3. Bb5+ {match} 3... Bd7 4. Bxd7+) 3... cxd4"
    prints "fen rnbqkbnr/pp2pppp/3p4/1Bp5/4P3/5N2/PPPP1PPP/RNBQK2R b KQkq - 1 3 moves c8d7 b5d7" \
        partie grep --pattern Bb5 --variations --cut --to uci games.pgn
'

check '--cut starts a game at its first match' '
    prints "fen 4k3/4p3/8/8/8/8/8/r3K3 w - - 0 2 moves e1e2 a1a2 e2e3" \
        partie grep -e check --cut --to uci games.pgn
'

check '-v, -m, --range, -c and -l choose and count' '
    finds "2 3" -v --white tal
    finds "1 2" -m 2
    finds "2" --range 2
    finds "1" --range 2.. -v
    prints 4 partie grep -c --black tal games.pgn games.pgn
    prints 2 partie grep -c --range 1 games.pgn games.pgn
    echo "1. e4 *" >other.pgn
    prints games.pgn partie grep -l --player tal other.pgn games.pgn
    exits 1 partie grep -c --player nobody games.pgn >actual
    holds actual 0
'

check 'tags alone replay nothing, and a game that proves broken is reported and not counted' '
    printf "[White \"A\"]\n1. e4 e4 *\n\n[White \"A\"]\n1. e4 e5 *\n" >broken.pgn
    prints 2 partie grep -c --white A broken.pgn
    exits 1 partie grep -e "plies > 0 and White == \"B\"" broken.pgn
    exits 3 partie grep -c -v -e "plies > 5" broken.pgn >actual 2>errors
    holds actual 1
    contains errors "[illegal-move]"
'

check 'lines of EPD stay lines' '
    printf "4k3/8/8/8/8/8/8/R3K3 w - - id \"rook\";\n4k3/8/8/8/8/8/8/Q3K3 w - -\n" >suite.epd
    prints "4k3/8/8/8/8/8/8/R3K3 w - - id \"rook\";" partie grep --pattern R suite.epd
    exits 2 partie grep suite.epd games.pgn -o mixed 2>errors
    contains errors "use --to"
'

check 'a sample and its inverse share out the games, alike for any threads' '
    awk "BEGIN { for (i = 1; i <= 30000; i++) print \"[Round \\\"\" i \"\\\"]\n1. e4 e5 *\n\" }" >many.pgn
    partie grep -j1 --sample 0.25 --fields Round --no-header many.pgn >part
    partie grep -j4 --sample 0.25 -e "san ~ \"5\"" --fields Round --no-header many.pgn | same part
    partie grep -j4 --sample 0.25 -v --fields Round --no-header many.pgn | sort -n - part >all
    seq 30000 | same all
    [ "$(wc -l <part)" -gt 7200 ]
    [ "$(wc -l <part)" -lt 7800 ]
    partie grep --sample 0.25 --seed 1 --fields Round --no-header many.pgn >other
    exits 1 cmp -s part other
    prints 20000 partie grep -j4 -c -m 20000 many.pgn
'

check 'an error in an expression is pointed at, and leaves no output' '
    exits 2 partie grep -e "year > 1 and yaer < 2" -o out.pgn games.pgn 2>errors
    holds errors "partie-grep: -e: column 14: there is no field \"yaer\"; did you mean year?" \
        "    year > 1 and yaer < 2" "                 ^"
    [ ! -e out.pgn ]
'

check 'values and options that make no sense are refused' '
    for options in "--since soon" "--eco F00" "--eco B99-B20" "--result 2-0" "--min-elo high" \
        "--material KQ" "--pattern e4" "--line e5" "--player ,," "--for 2" "--mark" "-c --to json" \
        "--fields ply --to pgn"; do
        exits 2 partie grep $options games.pgn
    done
'

check 'a regular expression that cannot be decided is an error' '
    printf "[Event \"%060d!\"]\n*\n" 0 >long.pgn
    exits 2 partie grep -e "Event ~ \"(*LIMIT_MATCH=1000)^(0|00)+\$\"" long.pgn 2>errors
    contains errors "long.pgn: game 1: the regular expression is too costly"
'

check_with pgn-extract 'pgn-extract finds the same mates' '
    pgn-extract -s --quiet -M "$top/seeds/classics.pgn" | partie convert --to uci >expected
    [ -s expected ]
    partie grep -e mate --to uci "$top/seeds/classics.pgn" | same expected
'

check 'a list of positions is read however it was saved' '
    printf "\357\273\277# M\351thode\r1. e4\r1. c4\r" >list.txt
    printf "1. e4 *\n\n1. d4 *\n\n1. c4 *\n" >three.pgn
    prints 2 partie grep -c --positions list.txt three.pgn
'

cat >boards.pgn <<'END'
1. e4 e5 2. Nf3 Nc6 *

1. e4 e5 2. Ke2 Ke7 3. Ke1 Ke8 4. Nf3 *

1. e3 e5 2. e4 Nc6 3. Nf3 Nb8 *

1. e4 a6 2. e5 d5 *

1. e4 f6 2. Qh5+ *

[Variant "Chess960"]
[FEN "1r2k1r1/8/8/8/8/8/8/1R2K1R1 b KQkq - 0 1"]

*
END

check 'what a position leaves out may be anything' '
    board=rnbqkbnr/pppp1ppp/8/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R
    prints 3 partie grep -c --position $board boards.pgn
    prints 2 partie grep -c --position "$board b" boards.pgn
    prints 1 partie grep -c --position "$board b -" boards.pgn
    prints 1 partie grep -c --position "$board w KQkq - 0 1" boards.pgn
    prints 3 partie grep -c -e "position(\"$board\")" boards.pgn
    printf "%s\n" rnbqkbnr/1pp1pppp/p7/3pP3/8/8/PPPP1PPP/RNBQKBNR \
        rnbqkbnr/ppppp1pp/5p2/7Q/4P3/8/PPPP1PPP/RNB1KBNR 1r2k1r1/8/8/8/8/8/8/1R2K1R1 >list.txt
    prints 3 partie grep -c --positions list.txt boards.pgn
    men="White: Ke1, Rb1, Rg1. Black: Ke8, Rb8, Rg8."
    prints 1 partie grep -c --position "$men" boards.pgn
    exits 1 partie grep --position "$men White to move." boards.pgn
    exits 2 partie grep -e "fen == \"$board\"" boards.pgn 2>errors
    contains errors "position() takes other forms"
'

check 'a FEN may have no-break spaces and typographic dashes' '
    fen=$(printf "rnbqkbnr/pppp1ppp/8/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R\302\240b\342\200\257\342\200\223 \342\210\222\302\2400\302\2404")
    prints 2 partie grep --position "$fen" --no-header --fields number boards.pgn
'

check 'no capture differs from every capture, but an unknown value from nothing' '
    echo "1. e4 d5 2. exd5 Qxd5 3. Nf3 Nc6 4. Be2 Qxf3 5. O-O Qxe2 *" >quiet.pgn
    plies() { partie grep -e "$1" --no-header --fields ply quiet.pgn | paste -s -d " " -; }
    prints "3 8 10" plies "captured and prev(captured) != \"P\""
    prints "4 8 10" plies "captured and next(captured) != captured"
    prints "1 2 5 6 7 8 9 10" plies "captured != \"P\""
    prints "2 4 6 8" plies "mover == \"black\" and prev(castle) !~ \"short\""
    prints 9 plies "castle and prev(promotion) != \"Q\""
    exits 1 partie grep -e "promotion != \"Q\" or eval != 0 or WhiteElo != 2000" quiet.pgn
'

# The second game is the first with the colours swapped.
cat >mirror.pgn <<'END'
[White "Ann"]
[Black "Bob"]
[WhiteElo "2100"]
[BlackElo "1900"]
[Result "1-0"]
[FEN "4k3/1p6/8/8/8/8/P7/R3K3 w Q - 0 1"]

1. O-O-O {[%eval 5.5]} b5 2. Rd7 {[%eval #9]} 1-0

[White "Bob"]
[Black "Ann"]
[WhiteElo "1900"]
[BlackElo "2100"]
[Result "0-1"]
[FEN "r3k3/p7/8/8/8/8/1P6/4K3 b q - 0 1"]

1... O-O-O {[%eval -5.5]} 2. b4 Rd2 {[%eval #-9]} 0-1
END

check '--either-color swaps everything in an expression' '
    key=$(partie convert --no-header --fields key --ply 2 mirror.pgn | sed 1q)
    while read -r test; do
        prints 1 partie grep -e "$test" --no-header --fields number mirror.pgn
        prints 2 partie grep -e "$test" --either-color -c mirror.pgn
    done <<END
White == "Ann"
tag("BlackElo") < 2000
elo_diff > 0
result == "1-0" and Result ~ "^1"
men("KRP v KP") and has("Rd7")
position("4k3/3R4/8/1p6/8/8/P7/2K5")
passed("P") + count("R[d]") == 1 and ply == 3
material == "KRP v KP" and final_material == "KRP v KP"
balance == 5
eval > 5 and next(next(eval_mate)) == 9
castle and mover == "white" and turn == "black"
san == "Rd7" and uci == "d1d7" and from == "d1" and to == "d7" and coordinate ~ "d7"
moves == "O-O-O b5 Rd7" and moves_uci ~ "b7b5"
epd == "4k3/3R4/8/1p6/8/8/P7/2K5 b - -" and fen ~ "^4k3" and fen_before ~ "^4k3"
final_fen ~ "2K5 b" and FEN ~ " w Q "
key == "$key"
END
'

check 'with --either-color all conditions are swapped together' '
    either() { partie grep --either-color -c "$@" mirror.pgn || :; }
    prints 2 either --material "KRP v KP" -e "result == \"1-0\""
    prints 0 either --material "KRP v KP" -e "result == \"0-1\""
    prints 0 either -e "balance > 0" -e "elo_diff < 0"
    prints 2 either --white Ann -e "balance > 0"
    prints 0 either --black Ann -e "balance > 0"
    prints 2 either --position 4k3/3R4/8/1p6/8/8/P7/2K5 -e "castle and mover == \"white\""
    prints 0 either --position 4k3/3R4/8/1p6/8/8/P7/2K5 -e "castle and mover == \"black\""
    prints 2 either -e "elo_diff > 0 and side_score == 1"
    prints 2 either --material "KRP v KP" -e "if(side == \"white\", WhiteElo, BlackElo) == 2100"
    prints 1 either --material "KRP v KP" -e "side == \"black\" and result == \"0-1\""
    partie grep --either-color -e "balance > 0" --no-header --fields side mirror.pgn >sides
    holds sides white black
'

check 'the fields of a match in a variation describe that line' '
    printf "[Termination \"Time forfeit\"]\n\n1. e4 e5 (1... f6 2. d4 g5 3. Qh5#) (1... c5) 2. Nf3 1-0\n" >side.pgn
    row() { partie grep --variations --to csv --no-header "$@" side.pgn; }
    prints "d4,5,e4 f6 d4 g5 Qh5#,checkmate,fools" row -e "san == \"d4\"" --fields san,plies,moves,ending,mate_name
    prints "e2e4 c7c5,B20,unfinished" row --position "e4 c5" --fields moves_uci,eco,ending
    prints "e4 e5 Nf3,time" row --position e4 --fields moves,ending
    prints 5 row -e "any(mate)" --fields plies
    prints f6 row -e "ply == 2 and last(mate)" --fields san
    prints "e4 c5" row --line "e4 c5" --fields moves
    exits 1 row --line "e4 d5" --fields moves
    partie grep --variations -e "san == \"g5\"" --mark --cut side.pgn >cut.pgn
    contains cut.pgn "{match} 3. Qh5#"
'

check '--for with --ply last looks at the last plies' '
    prints 2 partie grep -c -e "not check" --ply last --for 4 mirror.pgn
    exits 1 partie grep -e "ply > 1" --ply last --for 3 mirror.pgn
'

check 'results that an arbiter gives are not unfinished games' '
    for result in 0-0 0-1/2 1/2-0 "*"; do
        printf "[White \"Ann\"]\n[Result \"%s\"]\n\n1. e4 *\n\n" "$result"
    done >arbiter.pgn
    partie grep --white Ann --to csv --no-header --fields result,side_score arbiter.pgn >rows
    holds rows 0-0,0 0-1/2,0 1/2-0,0.5 "*,"
    prints 4 partie grep --result "*" --no-header --fields number arbiter.pgn
    prints 1 partie grep --result 0-0 --no-header --fields number arbiter.pgn
    prints 2 partie grep -e "result == \"0-1/2\"" --no-header --fields number arbiter.pgn
'

check 'a move is found with or without its check sign' '
    prints 1 partie grep -c -e "san == \"Qh5\"" boards.pgn
    prints 1 partie grep -c -e "san in [\"Qh5+\", \"e4+\"]" boards.pgn
    exits 1 partie grep -e "last(san) == \"Qh5#\" or (check and san != \"Qh5\")" boards.pgn
    exits 2 partie grep -e "san == \"0-0\"" boards.pgn
'

check 'a date tag compares as a date' '
    printf "[Date \"%s\"]\n*\n\n" 2015.01.20 2015-08-01 "????.??.??" "2016.??.??" >dates.pgn
    found() { partie grep -e "$1" --no-header --fields number dates.pgn | paste -s -d " " -; }
    prints "2 4" found "Date >= \"2015-06\""
    prints "2 4" found "Date >= \"2015.06\""
    prints 4 found "Date > 2015"
    prints "1 3 4" found "Date != \"2015.08.01\""
    prints 3 found "Date == \"????.??.??\""
'

check 'of two players who match, the side is the one with just that name' '
    printf "[White \"Fish dev\"]\n[Black \"Fish\"]\n1-0\n" >engines.pgn
    prints black,0 partie grep --player fish --to csv --no-header --fields side,side_score engines.pgn
'

check 'a FEN or an EPD in a comparison may name an en passant square that no pawn can use' '
    echo "1. e4 e5 *" >one.pgn
    board=rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR
    for test in "epd == \"$board b KQkq e3\"" "\"$board b KQkq e3 0 1\" == fen" \
        "prev(epd) in [\"$board  b KQkq e3\"]" "epd == \"$board b KQkq -\""; do
        prints 1 partie grep -c -e "$test" one.pgn
    done
'

check 'the file of --positions may be PGN, of which the end of each line counts' '
    printf "[White \"%s\"]\n\n%s *\n\n" a "1. e4 e5 2. Nf3" b "1. e4 c5" c "1. e4 e6" d "1. Nf3 d5 2. d4" \
        e "1. c4" >played.pgn
    printf "[Event \"?\"]\n\n%s *\n\n" "{Introduction}" "1. e4 e5 (1... c5)" "1. d4 d5 2. Nf3" >wanted.pgn
    printf "[FEN \"%s\"]\n\n*\n" "$(partie pos c4 --to fen)" >>wanted.pgn
    partie grep --positions wanted.pgn --to csv --no-header --fields White played.pgn >actual
    holds actual a b d e
    printf "[Event \"?\"]\n\n1. e5 *\n" >illegal.pgn
    exits 2 partie grep --positions illegal.pgn played.pgn 2>error
    contains error "illegal.pgn:1:"
'

finish
