#!/bin/sh
# Every option either changes the output or gets a message.
. "$(dirname "$0")/lib.sh"

cat >game.pgn <<'END'
[Event "=Open"]
[White "Ann"]
[Black "Bob"]

1. e4 $1 {usual [%clk 0:01:00]} e5 (1... c5) 2. Nf3 Nc6 3. Bc4 Nf6 4. Bxf7+ Kxf7 5. Ng1 Ng8 6. Nf3 Nf6 1-0
END
printf 'X01\tMine\t1. e4\n' >names.tsv

# heeds 'COMMAND' 'OPTION'...: each OPTION changes the output of COMMAND or is named in a message,
# and a warning that it has no effect is true.
# shellcheck disable=SC2086
heeds() {
    command=$1
    shift
    partie $command >plain
    for option; do
        status=0
        partie $command $option >out 2>err || status=$?
        if [ "$status" -eq 2 ]; then
            contains err "${option%% *}"
        elif command cmp -s plain out; then
            echo "$command $option" && contains err "${option%% *}"
        else
            echo "$command $option" && holds err
        fi
    done
}

# shaping COMMAND [OPTION...]: the same, with the options that shape every output format.
shaping() {
    heeds "$@" --ascii "--to-lang de" "--notation uci" --no-header --raw "--openings names.tsv"
}

for to in pgn coordinate uci fen epd json csv tsv table markdown html \
    "json --fields san" "pgn --notation iccf --strip nags"; do
    check "convert --to $to ignores no option in silence" '
        case $to in
        *iccf*) heeds "convert game.pgn --to $to" "--to-lang de" --ascii ;;
        *)
            shaping "convert game.pgn --to $to" "--width 20" --comment-lines "--tag-order Black" \
                "--memory 1M" --flatten "--strip comments" "--strip nags" "--strip clocks" \
                "--strip variations" "--strip numbers" "--strip checks" "--strip result"
            ;;
        esac
    '
done

for mode in -c -l "--to uci" "--to csv" "--fields eco"; do
    check "grep $mode ignores no option in silence" '
        shaping "grep game.pgn $mode" "--width 20" "--seed 1" --either-color "--memory 1M"
    '
done

for mode in "--to board" "--to fen" "--to pieces" "--to svg" "--to json" --moves --status \
    "--perft 1" "--perft 1 --divide --notation coordinate" "--fields eco"; do
    check "pos $mode ignores no option in silence" '
        shaping "pos e4 $mode" --flip "--color always" --progress
    '
done

check 'the warning changes neither the output nor the status' '
    prints 1 partie grep -c --seed 1 game.pgn 2>errors
    holds errors "partie-grep: warning: --seed has no effect here; it needs --sample"
'

finish
