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

check 'a regular expression that cannot be decided is trouble' '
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

finish
