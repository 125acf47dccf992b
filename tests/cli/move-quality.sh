#!/bin/sh
# The fields that judge moves by their evaluations.
. "$(dirname "$0")/lib.sh"

# judged BEFORE AFTER: prints the judgement and the loss of White's move between two evaluations,
# and then those of Black's move between the opposite ones.
judged() {
    opposite=$(printf '%s %s\n' "$1" "$2" | sed -E 's/(^| )(#?)/\1\2-/g; s/--//g')
    {
        echo "1. e4 e5 {[%eval $1]} 2. Nf3 {[%eval $2]} *"
        echo "1. e4 {[%eval ${opposite% *}]} e5 {[%eval ${opposite#* }]} *"
    } | partie-convert --to csv --raw --no-header --ply last --fields judgement,loss
}

# 100 / (1 + exp(-0.00368208 x)) is 45 at x = -54.5, 40 at -110.1 and 35 at -168.1. From 3000 to
# 700 it falls by 7.1, but from 1000 to 700 only by 4.6.
cat >rules <<'END'
0.00 -0.54 ,54
0.00 -0.55 inaccuracy,55
0.00 -1.10 inaccuracy,110
0.00 -1.11 mistake,111
0.00 -1.68 mistake,168
0.00 -1.69 blunder,169
0.00 3.00 ,0
30.00 7.00 inaccuracy,300
10.00 7.00 ,300
#3 10.00 inaccuracy,0
#3 9.99 mistake,1
#3 7.01 mistake,299
#3 7.00 blunder,300
#3 #-2 blunder,2000
#3 #9 ,0
#-9 #-1 ,0
#-2 1.00 ,0
1.00 #4 ,0
-10.00 #-5 inaccuracy,0
-9.99 #-5 mistake,1
-7.00 #-5 blunder,300
1.00 #0 ,0
END

check 'each rule of Lichess holds at its limits, for both colours' '
    while read -r before after wanted; do
        judged "$before" "$after" >actual
        printf "%s\n" "$wanted" "$wanted" | same actual
    done <rules
'

echo '1. e4 {[%eval 0.15]} e5 {[%eval 0.15]} 2. Ba6 {[%eval -3.00]} Nc6 {[%eval 0.15]}
      (2... Nxa6 {[%eval -3.10]} 3. Qh5 {[%eval #-9]}) 3. Nf3 bxa6 {[%eval -3.00]} *' >game.pgn

# The chances at 15 and -300 are 51.38 and 24.89, and a fall of 26.49 has the accuracy 30.38.
check 'a move needs both evaluations, and the first is judged from +0.15' '
    partie-convert --to csv --raw --no-header --fields san,win_chance,loss,accuracy game.pgn >actual
    printf "%s\n" e4,51.4,0,100 e5,51.4,0,100 Ba6,24.9,315,30.4 Nc6,51.4,315,30.4 Nf3,,, \
        bxa6,24.9,, | same actual
'

# The weights are 0.5 and 12, so the means are 33.17 and 2 / (1/100 + 1/30.38) = 46.60.
check 'the accuracy of a game lies between the weighted and the harmonic mean' '
    partie-convert --to csv --raw --no-header \
        --fields white_accuracy,black_accuracy,white_loss,black_loss game.pgn >actual
    echo 39.9,39.9,157.5,157.5 | same actual
'

check 'a set-up position is not assumed to be equal' '
    echo "[FEN \"4k3/8/8/8/8/8/8/q3K3 w - - 0 1\"] 1. Kd2 {[%eval #-8]} *" |
        partie-convert --to csv --raw --no-header --fields san,judgement,white_accuracy >actual
    echo Kd2,, | same actual
'

check 'moves in variations are judged too' '
    partie-grep --variations -e "judgement == \"blunder\"" --fields san --no-header game.pgn >actual
    printf "%s\n" Ba6 Nc6 Qh5 | same actual
'

check '--either-color swaps the chance and the fields of the two players' '
    echo "1. e4 {[%eval 0.15]} f5 {[%eval 2.15]} *" >black.pgn
    for test in "white_loss == 200" "black_accuracy == 100" "win_chance < 32"; do
        exits 1 partie-grep -e "$test" black.pgn
        partie-grep --either-color -e "$test" --count black.pgn >actual
        holds actual 1
    done
'

finish
