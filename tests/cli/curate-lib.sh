# Helpers for the tests of uniq, sort, split and tag.

# game ID WHITE BLACK MOVETEXT [NAME=VALUE...]: prints a game whose Id tag is ID.
game() {
    printf '[Id "%s"]\n[White "%s"]\n[Black "%s"]\n' "$1" "$2" "$3"
    game_moves=$4
    shift 4
    for game_tag; do
        printf '[%s "%s"]\n' "${game_tag%%=*}" "${game_tag#*=}"
    done
    printf '\n%s\n\n' "$game_moves"
}

# ids FILE...: prints the Id tags of the games, on one line.
ids() {
    cat "$@" | sed -n 's/^\[Id "\(.*\)"\].*/\1/p' | paste -sd ' ' -
}

# gives 'ID...' COMMAND...: COMMAND succeeds, and prints these games, which are left in "out".
gives() {
    gives_wanted=$1
    shift
    "$@" >out && prints "$gives_wanted" ids out
}

# many COUNT KINDS: prints COUNT games, of which the Nth is of round N * 7919 % KINDS.
many() {
    awk -v count="$1" -v kinds="$2" 'BEGIN {
        for (n = 1; n <= count; n++)
            printf "[Id \"%d\"]\n[White \"A\"]\n[Black \"B\"]\n[Round \"%d\"]\n\n%s\n\n",
                n, n * 7919 % kinds, "1. e4 e5 2. Nf3 Nc6 1/2-1/2"
    }'
}
