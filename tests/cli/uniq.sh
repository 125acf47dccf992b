#!/bin/sh
. "$(dirname "$0")/lib.sh"
. "$top/tests/cli/curate-lib.sh"

short='1. e4 e5 2. Nf3 Nc6'
long="$short 3. Bb5 a6 4. Ba4 Nf6"

check 'a repeated game goes, however it is written, and the others keep their bytes' '
    { game 1 A B "1.e4  e5 *"; game 2 C D "1. d4 *"; } >first
    game 3 A B "1. e2-e4 e7-e5 *" >second
    partie uniq first second | same first
    cat first first | partie uniq | same first
'

check 'games that differ in a player, the start, a move or a known fact all stay' '
    {
        game 1 A B "$short 1-0" Date=2020.01.02 Round=1 UTCTime=10:00:00
        game 2 A C "$short 1-0" Date=2020.01.02 Round=1
        game 3 B A "$short 1-0" Date=2020.01.02 Round=1
        game 4 A B "$short 0-1" Date=2020.01.02 Round=1
        game 5 A B "$short 1-0" Date=2020.01.03 Round=1
        game 6 A B "$short 1-0" Date=2020.01.02 Round=2
        game 7 A B "$short 1-0" Date=2020.01.02 Round=1 UTCTime=10:05:00
        game 8 A B "1. Nf3 Nc6 2. e4 e5 1-0" Date=2020.01.02 Round=1
        game 9 A B "$short 1-0" "FEN=rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/R1BQKBNR w KQkq - 0 1"
        game 10 A B "1-0" Event=Spring
        game 11 A B "1-0" Event=Autumn
    } >in
    partie uniq in | same in
    partie uniq --fuzzy in | same in
'

check 'what one copy does not know is no difference, and the better informed stays' '
    {
        game 1 A B "$short *" "Date=2020.??.??" "Round=?"
        game 2 C D "1. d4 *"
        game 3 A B "$short 1-0" Date=2020.01.02 Round=4
    } >in
    gives "2 3" partie uniq in
    gives "1" partie uniq -d in
'

check 'a copy with no round does not unite two rounds' '
    { game 1 A B "$short *"; game 2 A B "$short *" Round=1; game 3 A B "$short *" Round=2; } >in
    gives "2 3" partie uniq in
'

middle="$long 5. O-O Be7 6. Re1 b5 7. Bb3 d6 8. c3 O-O 9. h3 Nb8 10. d4 Nbd7"
full="$middle 11. Nbd2 Bb7 12. Bc2 Re8 13. Nf1 Bf8 14. Ng3 g6 15. a4 c5 16. d5 c4 17. Bg5 h6"
full="$full 18. Be3 Nc5 19. Qd2 h5 20. Bg5 Be7"

# stay COUNT MOVES TAGS MOVES TAGS [OPTION]: so many of two games stay, in either order.
# The tags are separated by |.
stay() (
    IFS='|'
    set -f
    # shellcheck disable=SC2086
    game 1 A B "$2" $3 >one && game 2 A B "$4" $5 >two &&
        partie uniq ${6:+"$6"} one two >out && partie uniq ${6:+"$6"} two one >>out &&
        prints $(($1 * 2)) grep -c Id out
)

check 'another event or site makes another game, unless the rest proves a copy' '
    draw="$short 1/2-1/2"
    day=Date=2020.01.02
    for option in "" --fuzzy; do
        stay 2 "$draw" "Event=Rapid|$day|Round=1" "$draw" "Event=Blitz|$day|Round=1" $option
        stay 2 "$draw" "Event=Open|Site=Oslo" "$draw" "Event=Open|Site=Riga" $option
        stay 2 "$draw" "Event=Cup" "$draw" "Event=Cup Blitz" $option
        stay 2 "$full 1/2-1/2" "Event=Cup" "$full 1/2-1/2" "Event=League" $option
        stay 1 "$draw" "Event=Réti Memorial" "$draw" "Event=RETI-memorial" $option
        stay 1 "$draw" "Site=Linares ESP|$day" "$draw" "Site=Linares|$day" $option
        stay 1 "$draw" "Event=Cup|Site=Oslo" "$draw" "Event=?" $option
        stay 1 "$middle *" "Event=Wch|$day|Round=2" "$middle *" "Event=World|$day|Round=2" $option
        stay 1 "$full 1-0" "Event=Wch|Site=Moscow" "$full 1-0" "Event=World|Site=Moskva" $option
    done
'

check 'games with their own addresses or times are different' '
    stay 2 "$full 1-0" Site=https://lichess.org/a "$full 1-0" Site=https://lichess.org/b
    stay 2 "$full 1-0" Link=https://chess.com/g/1 "$full 1-0" Link=https://chess.com/g/2
    stay 1 "$full 1-0" Link=https://chess.com/g/1 "$full 1-0" Link=http://www.chess.com/g/1
    stay 2 "$full 1-0" StartTime=10:00:00 "$full 1-0" StartTime=10:07:00
'

check 'a round matches the same round with a board, but no other board' '
    for same in 7:7.12 07:7 7.0:7 "7.?:7.1" 7.1:7.1.4; do
        stay 1 "$short *" "Round=${same%:*}" "$short *" "Round=${same#*:}"
    done
    for other in 7.1:7.2 7.1:7.10 7:71 0:1 7.1.3:7.1.4; do
        stay 2 "$short *" "Round=${other%:*}" "$short *" "Round=${other#*:}"
    done
    { game 1 A B "e4 *" Round=7; game 2 A B "e4 *" Round=7.1; game 3 A B "e4 *" Round=7.2; } >in
    gives "2 3" partie uniq in
'

check 'irregular results tell games apart, and are merged' '
    stay 2 "$short *" Result=0-0 "$short *" Result=0-1/2
    stay 2 "$short *" Result=1/2-0 "$short 1-0" Result=1-0
    { game 1 A B "1. e4 {x} *"; game 2 A B "1. e4 *" Result=0-1/2; } >in
    gives 1 partie uniq -q --merge-tags in
    contains out "[Result \"0-1/2\"]"
'

check 'a finished game is a cut copy only of a game of the same occasion' '
    stay 2 "$short 1-0" Date=2020.01.02 "$long 1-0" Date=2020.01.02 --fuzzy
    stay 2 "$short 1-0" "Round=2|Event=Cup" "$long 1-0" "Round=2|Event=League" --fuzzy
    stay 2 "$full 1/2-1/2" Event=Match "$full 21. Ra3 1/2-1/2" Event=Match --fuzzy
    stay 1 "$short 1-0" "Round=2|Event=Cup" "$long 1-0" "Round=2|Event=Cup" --fuzzy
    stay 1 "$full 1-0" Event=Match "$full 21. Ra3 1-0" Event=Match --fuzzy
'

check 'an option that has no effect is reported' '
    game 1 A B "*" >in
    printf "A00\tX\t1. a3\n" >table
    partie uniq --by White --drop-notes --openings table in >out 2>err
    contains err "--drop-notes has no effect"
    contains err "--openings has no effect"
    partie uniq --by opening --openings table in >out 2>err
    holds err
'

check 'an annotated copy outranks one with more tags, and keeps its bytes' '
    game 1 A B "1. e4 {good} e5 *" Event=E Site=S Round=1 >first
    game 2 A B "1.e4 { good move } e5 (1...c5) *" >second
    partie uniq first second | same second
'

check 'the copy that stays takes over the annotations that only another has' '
    {
        game 1 A B "1. e4 \$1 e5 {solid} (1... c5) 2. Nf3 *"
        game 2 A B "1. e4 {the best by test} e5 (1... e6 2. d4) (1... c5) 2. Nf3 *"
    } >in
    gives 2 partie uniq in 2>err
    contains out "1. e4 {the best by test} \$1 1... e5 {solid} (1... e6 2. d4) (1... c5) 2. Nf3 *"
    contains err "1 game rewritten"
    gives 2 partie uniq --drop-notes in
    lacks out solid
'

check 'no comment is lost among a hundred copies that each have their own' '
    for n in $(seq 100 199); do game "$n" A B "1. e4 {note$n} *"; done >in
    partie uniq -q in | grep -o "note[0-9]*" | sort >notes
    seq 100 199 | sed "s/^/note/" | same notes
'

check 'fuzzy matching allows other spellings' '
    while IFS="|" read -r one other; do
        { game 1 "$one" B "$long 1-0"; game 2 "$other" B "$long 1-0"; } >in
        gives "1 2" partie uniq in
        gives 1 partie uniq --fuzzy in
    done <<EOF
Anand, Viswanathan|Anand,V
Carlsen, Magnus|magnus CARLSEN
Viktor Korchnoi|Kortschnoj, V.
Hübner, Robert|Huebner, Robert
Yusupov, Artur|Jussupow, Artur
Alekhine, Alexander|Aljechin, Alex.
Nimzowitsch, Aaron|Aron Nimzowitsch
Hou, Yifan|Hou Yifan
So, Wesley|So,W
EOF
'

check 'fuzzy matching keeps other people apart' '
    while IFS="|" read -r one other; do
        { game 1 "$one" B "$long 1-0"; game 2 "$other" B "$long 1-0"; } >in
        gives "1 2" partie uniq --fuzzy in
    done <<EOF
Polgar, Judit|Polgar, S
Karpov, A|Kasparov, A
Ivanov, M|Ivanova, M
Li, Chao|Lin, Chao
Wang, Hao|Wang, Yue
player1|player11
Stockfish 16|Stockfish 1
Tal|?
A|Anand
EOF
'

check 'a copy cut short gives way to the whole game, which keeps its comments' '
    { game 1 A B "1. e4 {early} e5 *"; game 2 A B "$long 1-0"; game 3 A B "$short *"; } >in
    gives "1 2 3" partie uniq in
    gives 2 partie uniq -q --fuzzy in
    contains out "1. e4 {early} 1... e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6 1-0"
'

check 'a short draw is no cut copy, and a common beginning unites no two games' '
    { game 1 A B "$short 1/2-1/2"; game 2 A B "$long 1/2-1/2"; } >in
    gives "1 2" partie uniq --fuzzy in
    { game 1 A B "$short *"; game 2 A B "$long *"; game 3 A B "$short 3. d4 *"; } >in
    gives "2 3" partie uniq --fuzzy in
'

check 'merged tags fill the gaps and replace nothing that is known' '
    {
        game 1 A B "1. e4 {x} *" Event=Open "Site=?" "Date=2020.??.??"
        game 2 A B "1. e4 1-0" Event=OPEN Site=Oslo Date=2020.03.04 WhiteElo=2500
    } >in
    partie uniq -q --merge-tags in >out
    holds out "[Event \"Open\"]" "[Site \"Oslo\"]" "[Date \"2020.03.04\"]" "[Round \"?\"]" \
        "[White \"A\"]" "[Black \"B\"]" "[Result \"1-0\"]" "[Id \"1\"]" "[WhiteElo \"2500\"]" "" \
        "1. e4 {x} 1-0" ""
'

check 'by fields the first stays, and games that lack them all stay' '
    { game 1 A B "*" Site=x; game 2 C D "1. d4 *" Site=x; game 3 A B "*"; game 4 A B "*"; } >in
    gives "1 3 4" partie uniq --by Site in
    gives "1 2" partie uniq --by White,Black in
'

check 'games that another file has are dropped, and the log says for what' '
    { game 1 E F "1. c4 *"; game 2 A B "$short *"; } >old
    { game 3 A B "$short {new} *"; game 4 C D "1. d4 *"; game 5 C D "1. d4 *"; } >in
    gives 4 partie uniq --against old --log log in
    tr "\t" " " <log >rows
    holds rows "file line number kept_file kept_line kept_number" "in 1 1 old 7 2" "in 13 3 in 7 2"
'

check 'without its reference file, or with a log that is an input, nothing is written' '
    game 1 A B "*" >in
    exits 2 partie uniq --against absent in >out
    holds out
    exits 2 partie uniq --log in in
    prints 1 ids in
'

check 'broken games that differ only after the fault are both kept on request' '
    { game 1 A B "1. e4 Ke7 2. d4 *"; game 2 A B "1. e4 Ke7 2. c4 *"; game 3 A B "1. e4 *"; } >in
    exits 3 partie uniq in >out
    gives "1 2 3" partie uniq --keep-broken --fuzzy in
'

check 'lines of EPD stay lines, and other operations make another problem' '
    board="4k3/8/8/8/8/8/4P3/4K3 w - -"
    printf "%s\n" "$board bm e4;" "$board" "$board bm e3;" "$board bm e4;" | partie uniq >out
    holds out "$board bm e4;" "$board bm e3;"
'

check 'the answer is the same in little memory and with any threads' '
    many 9000 3000 >in
    gives "$(seq -s " " 3000)" partie uniq -j1 in
    partie uniq -j3 --memory 64K in | same out
    partie uniq -j2 --memory 64K --fuzzy in | same out
'

check_shared 'the benchmark has 176,564 different games' '
    partie uniq "$shared/corpus/bench/otb.pgn.zst" | grep -c "^\[Event " >count
    holds count 176564
'

check 'a short draw that is repeated in another stage, time control or year is another game' '
    for pair in "Event=Cup Rapid|Event=Cup Blitz" "Event=Cup|Event=Cup Play-off" \
        "TimeControl=600+5|TimeControl=60" "EndTime=09:30:00|EndTime=09:45:00" \
        "EventDate=2001.05.01|EventDate=2002.05.01"; do
        moves="$(yes "Nf3 Nf6 Ng1 Ng8" | head -n 6) 1/2-1/2"
        game 1 A B "$moves" Date=2002.05.03 Round=1 "${pair%|*}" >in
        game 2 A B "$moves" Date=2002.05.03 Round=1 "${pair#*|}" >>in
        game 3 A B "$moves" Date=2002.05.03 Round=1 "${pair#*|}" >>in
        gives "1 2" partie uniq in
        gives "1 2" partie uniq --fuzzy in
        sed "s|1/2-1/2|$(yes "Nc3 Nc6 Nb1 Nb8" | head -n 4 | paste -sd " " -) 1-0|" in >long-win
        gives 1 partie uniq long-win
    done
'

check '--prefixes keeps only the longest lines, whatever their tags, and loses no comment' '
    printf "[White \"%s\"]\n\n%s *\n\n" a "1. e4 e5 2. Nf3" b "1. e4 {best}" c "1. d4" d "1. e4 c5" \
        e "1. e4 e5" f "1. d4" g "1. Nf3 e5 2. e4" >lines.pgn
    partie uniq --prefixes lines.pgn >kept.pgn
    partie convert --to csv --no-header --fields White kept.pgn >actual
    holds actual a c d g
    contains kept.pgn "{best}"
    printf "%s\n" "e2e4" "e2e4 e7e5" "d2d4" | partie uniq --prefixes >actual
    holds actual "e2e4 e7e5" d2d4
    exits 2 partie uniq --prefixes --against kept.pgn lines.pgn
'

finish
