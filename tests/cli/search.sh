#!/bin/sh
# Sets of squares, sequences, symmetries, definitions and the classic motifs.
. "$(dirname "$0")/lib.sh"

classics=$top/seeds/classics.pgn

# game FEN MOVES: prints a game.
game() {
    printf '[FEN "%s"]\n\n%s\n\n' "$1" "$2"
}

# hits OPTION...: the moves at which games on standard input match, on one line.
hits() {
    { partie grep "$@" --fields san --to tsv --no-header || [ $? = 1 ]; } | paste -s -d ' '
}

# finds MOVES FILE OPTION...
finds() {
    finds_moves=$1 finds_file=$2
    shift 2
    prints "$finds_moves" hits "$@" "$finds_file"
}

# refuses MESSAGE OPTION...
refuses() {
    refuses_message=$1
    shift
    exits 2 partie grep "$@" "$classics" 2>message
    contains message "$refuses_message"
}

echo '1. e4 e6 2. d4 d5 3. Nc3 Nf6 4. e5 Nfd7 5. Nf3 Bb4 6. Bd3 O-O 7. Bxh7+ Kxh7 8. Ng5+ Kg8 *' >white.pgn
echo '1. e3 e5 2. d4 e4 3. c4 d5 4. Be2 Bd6 5. Nh3 Nf6 6. O-O Nc6 7. Nf4 a6 8. Nxd5 Bxh2+ 9. Kxh2 Ng4+ *' >black.pgn
game '1k6/ppp5/8/8/8/2N1B3/8/4K3 w - - 0 1' '1. Bxa7+ Kxa7 2. Nb5+ *' >queenside.pgn
echo '1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qf3 *' >missed.pgn

check 'sets are printed as their squares' '
    partie grep --ply 10 --to tsv --no-header white.pgn \
        --fields "pinned(\"b\", \"K\"), attacks(to), hanging(\"Aa\"), follow(\"g8\"), origin(to), own(\"P4\")" >actual
    holds actual "$(printf "c3\ta3 c3 a5 c5 d6 e7 f8\t\td7\tf8\td5")"
'

check 'sets are compared in all their squares' '
    finds O-O white.pgn -e "to == own(\"K\") and ply < 13"
    finds "" white.pgn -e "squares(\"a1 h8\") == \"h8\""
'

check 'see counts the whole exchange' '
    finds Bxh7+ white.pgn -e "see == -2"
    finds Kxh7 white.pgn -e "see == 3"
'

check 'moves may name the capture, the origin and the side' '
    finds Bxh7+ white.pgn --sequence "7. BxP+ KxB, Nfg5+"
    finds "" white.pgn --sequence "...Bxh7+"
    finds "" white.pgn --sequence "B-h7"
    finds "" white.pgn --sequence "d3xh7"
    finds Bxh7+ white.pgn --sequence "d3h7"
    finds O-O white.pgn --sequence "0-0 A+"
    finds "e4 Nf3" white.pgn --sequence "e2e4 e6" --sequence "Nf3"
'

check 'the symmetries find the other side and the other wing' '
    finds "" black.pgn --sequence "Bxh7+ Kxh7 Ng5+"
    finds Bxh2+ black.pgn --sequence "Bxh7+ Kxh7 Ng5+" --either-color
    finds Bxa7+ queenside.pgn --motif greekGift --mirror
    finds Nb5+ queenside.pgn --pattern kh7 -e "to == \"g5\"" --mirror
    finds "" queenside.pgn --pattern ka7 -e "to == \"g5\"" --mirror
    finds "e5 Nfd7" white.pgn --pattern "Pa2 Pb3" --shift --ply 1..8
'

check 'the classic motifs are found for both sides' '
    finds Bxh7+ white.pgn --motif greekGift
    finds Bxh2+ black.pgn --motif royalFork,GREEKGIFT
    finds Qf3 missed.pgn --motif missedMate
    finds Bb7+ "$classics" --motif perpetualCheck --white Hamppe
    finds Rxf6 "$classics" --motif exchangeSacrifice --white Fischer
    game "3q3k/3r4/8/r7/8/8/8/K7 w - - 0 1" "1. Kb1 Rad5 2. Kb2 Kg8 *" >gun.pgn
    finds Rad5 gun.pgn --motif alekhinesGun
'

check 'a windmill and a king hunt are found once, where they begin' '
    game "r3rnk1/pb3pp1/3ppB1p/7q/1P1P4/4N1R1/P4PPP/4R1K1 w - - 0 26" \
        "26. Rxg7+ Kh8 27. Rxf7+ Kg8 28. Rg7+ Kh8 29. Rxb7+ Kg8 30. Rg7+ Kh8 31. Rxa7+ *" >mill.pgn
    finds Rxf7+ mill.pgn --motif windmill
    game "rn3rk1/pbppq1pp/1p2pb2/4N2Q/3PN3/3B4/PPP2PPP/R3K2R w KQ - 0 11" \
        "11. Qxh7+ Kxh7 12. Nxf6+ Kh6 13. Neg4+ Kg5 14. h4+ Kf4 15. g3+ Kf3 1-0" >hunt.pgn
    finds Qxh7+ hunt.pgn --motif kingHunt
    finds "" mill.pgn --motif kingHunt
'

cat >own.txt <<'END'
# A comment, with a "quote.
def hits(piece) = attacks(to) & enemy(piece) # another
def check_count = sum(check)
motif knightCheck "a knight checks" =
    piece == "N" and
hits("K")
END

check 'a file defines names and motifs, and may have conditions' '
    finds Ng5+ white.pgn -f own.txt --motif knightCheck
    finds "Bxh7+ Ng5+" white.pgn -f own.txt -e "hits(\"K\")"
    printf "hits(\"K\")\r\npiece == \"B\"\r\n" >more.txt
    finds Bxh7+ white.pgn -f own.txt -f more.txt
    partie grep -f own.txt --list-motifs >list
    contains list "a knight checks"
    contains list greekGift
'

check 'stats, index and query take them too' '
    partie stats -f own.txt --motif greekGift --by check_count --sum check_count --save run.stats \
        white.pgn black.pgn missed.pgn
    partie stats --merge run.stats --to csv --no-header | cut -d, -f1,2 >actual
    holds actual 2,2
    partie index -q all.db white.pgn black.pgn missed.pgn
    prints 2 partie query all.db --motif greekGift --count
    partie index -q some.db -f own.txt --motif missedMate white.pgn missed.pgn
    prints 1 partie grep -c some.db
'

check 'a database finds the games that its file has, whatever else narrows the search' '
    partie index -q --keep-duplicates classics.db "$classics"
    for search in "--sequence Qb8+" "--sequence O-O-O --either-color --material KQR*B*N*P*vKQR*B*N*P*" \
        "--sequence BxPh7+ --mirror" "--motif royalFork,kingHunt --player Anderssen" \
        "--sequence Bxf7+ --position e4 --either-color" "--pattern Nd5,pd6 --shift" \
        "--sequence Nf3 --pattern Pe4 --ply 3..9" "--pattern kb8 --mirror --line e4"; do
        set -f
        partie grep $search --fields White,Black --to tsv "$classics" >expected
        partie query classics.db $search --games --fields White,Black --to tsv | sort >actual
        sort expected | same actual
        set +f
    done
'

# Defines pick(WORDS, SEPARATOR) for awk. The generator is Park and Miller's, so that every awk
# makes the same choices.
pick='function pick(words, separator,    list, count) {
    count = split(words, list, separator)
    seed = seed * 16807 % 2147483647
    return count ? list[1 + seed % count] : ""
}'

# Prints 30 games of up to 60 random plies. Captures are preferred, so that the material varies.
random_games() {
    for _ in 1 2 3 4 5; do printf '%s\n' e4 d4 c4 Nf3 f4 b3; done >lines
    for ply in $(seq 2 60); do
        partie pos --batch --moves <lines >legal
        paste lines legal | awk -F '\t' -v seed=$((ply * 7654321)) "$pick"'{
            move = pick($2, " ")
            for (i = 0; i < 3 && move !~ /[xO+]/; i++) move = pick($2, " ")
            print $1, move
        }' >longer
        mv longer lines
    done
    awk '{ printf "[Round \"%d\"]\n\n%s *\n\n", NR, $0 }' lines
}

# Prints 48 searches, one on each line, with ";" between the arguments.
random_searches() {
    awk -v seed=20 "$pick"'
    function square() { return pick("a b c d e f g h", " ") pick("2 3 4 5 6 7", " ") }
    function piece() { return pick("K Q R B N P k q r b n p", " ") }
    function step() { return pick("K Q R B N", " ") pick("x xP + x" square() " -" square(), " ") }
    function term(    kind) {
        kind = pick("1 2 3 4 5", " ")
        if (kind == 1) return "seq(\"" step() "\", gap(0, 4), \"" step() "\")"
        if (kind == 2) return "size(attackers(squares(\"" piece() "\"))) > 2"
        if (kind == 3) return "anywhere(\"" piece() square() "," piece() square() "\")"
        return pick("either_color mirror", " ") "(size(squares(\"" piece() square() "\")) > 0)"
    }
    BEGIN {
        for (i = 0; i < 48; i++) {
            if (i % 3 == 0) search = "-e;" term() pick(" and , or , and not ", ",") term()
            if (i % 3 == 1) search = "--sequence;" step() pick(",, Ax, " step(), ",")
            if (i % 3 == 2) search = "--motif;" pick("royalFork missedMate kingHunt", " ") "," \
                pick("exchangeSacrifice missedMate perpetualCheck greekGift windmill", " ")
            narrower = ",,,;--pattern;" piece() square() ",;--line;e4,;--ply;10..40"
            print search pick(narrower ",;--material;KQR*B*N*P*vKR*B*N*P*", ",") \
                pick(",;--either-color,;--mirror,;--either-color;--mirror", ",")
        }
    }'
}

check 'a database loses no match of random searches in random games' '
    random_games >random.pgn
    partie index -q --keep-duplicates random.db random.pgn
    prints 30 partie query random.db --count
    random_searches >searches
    selective=0
    set -f
    while read -r search; do
        echo "$search"
        IFS=";"
        set -- $search --fields Round --to tsv --no-header
        unset IFS
        partie grep "$@" random.pgn >expected || test $? = 1
        partie query random.db --games "$@" >actual || test $? = 1
        same expected <actual
        case $(($(wc -l <expected))) in 0 | 30) ;; *) selective=$((selective + 1)) ;; esac
    done <searches
    set +f
    test $selective -ge 16
'

check '--mark draws the match, and --cut starts before its move' '
    partie grep --motif greekGift --mark --cut white.pgn >actual
    contains actual "rnbq1rk1/pppn1ppp/4p3/3pP3/1b1P4/2NB1N2/PPP2PPP/R1BQK2R w KQ - 5 7"
    contains actual "7. Bxh7+ {match [%cal Gd3h7,Gf3g5,Yg8h7]}"
    partie grep -e "pinned(to, enemy(\"K\"))" --mark --width 0 white.pgn >actual
    contains actual "Bb4 {match [%csl Rc3] [%cal Gf8b4,Rb4e1]}"
    partie grep --motif missedMate --mark --width 0 missed.pgn >actual
    contains actual "Qf3 {match [%cal Gh5f3,Rh5f7]}"
'

check 'a mistake gets its place and a hint' '
    refuses "column 1: write moves as seq(\"Bxh7+ Kxh7\")" -e "Bxh7+ Kxh7"
    refuses "column 11: a move with English letters" -e "seq(\"Bxh7 Kh9\")"
    refuses "write and for &" -e "check & mate"
    refuses "size() counts its squares" -e "attacks(to) > 2"
    refuses "write & for ==" -e "to == \"e4\" | \"d4\""
    refuses "did you mean greekGift?" --motif grekGift
    refuses "only in the test of where()" -e "attacks(it)"
    refuses "cannot use \"it\"" -e "where(\"A\", any(it & to))"
    refuses "cannot be inside legal()" -e "legal(clock < 5)"
    refuses "text alone is always true" -e "seq(\"Bxh7\" and check)"
    refuses "at least one ply" -e "repeat(gap(0, 1), 0, many)"
    printf "def a = check\ndef b =\n    a and chek\n" >bad.txt
    refuses "bad.txt:3:11: there is no field \"chek\"; did you mean check?" -f bad.txt
    echo "def a = a" >loop.txt
    refuses "loop.txt:1:9: a can be used only after its definition" -f loop.txt
'

check 'what would grow without bounds is refused' '
    awk "BEGIN { print \"def d0 = check\"
        for (i = 1; i < 40; i++) printf \"def d%d = d%d or d%d\\n\", i, i - 1, i - 1 }" >doubling.txt
    refuses "more than 256 KiB" -f doubling.txt
    refuses "too many steps" -e "seq(check, gap(0, 5000))"
    refuses "4 deep" -e "legal(legal(legal(legal(legal(mate)))))"
'

check 'nested gaps finish on a very long game' '
    awk "BEGIN { for (i = 0; i < 5000; i++) print \"Nf3 Nf6 Ng1 Ng8\"; print \"e4 *\" }" >long.pgn
    finds e4 long.pgn -q \
        -e "piece == \"P\" and not any(seq(repeat(seq(true, gap(0, many)), 1, many), mate))"
'

# The numbers of these games were found with chessops.
check_shared 'the ten searches of the guide find their games first' '
    sed -n "/^\.Ss Ten searches/,/^\.El/s/^\.Dl \(.*\) big\.pgn/\1/p" "$top/man/partie.7" |
        sed "s/\\\\(aq/\x27/g; s/\\\\(dq/\"/g" >searches
    while read -r search; do
        eval "$search -q -m 1 --fields number --to tsv --no-header \"\$shared/corpus/bench/otb.pgn.zst\""
    done <searches >actual
    holds actual 3398 75859 370 223 974 6 9 530 2 3338
'

finish
