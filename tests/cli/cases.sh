#!/bin/sh
# Untidy and broken PGN: each file of fixtures/cases/ against its row of expected.tsv.
. "$(dirname "$0")/lib.sh"

# Prints the main line and the result of each sound game, with bars between the games.
read_games() {
    partie convert --to json "$1" >games.json || [ "$verdict" = error ]
    sed 's/.*"result":"\([^"]*\)"}$/\1/' games.json >results
    partie convert --skip-broken "$1" | partie convert --to uci | sed 's/^fen .* moves *//' |
        paste -d ' ' - results | sed 's/^ //' | paste -s -d '|' -
}

while IFS=$tab read -r file verdict about games; do
    check "$about" '
        prints "$games" read_games "$fixtures/cases/$file"
        case $verdict in
        ok) partie check "$fixtures/cases/$file" ;;
        warning) partie check "$fixtures/cases/$file" &&
            exits 1 partie check --strict "$fixtures/cases/$file" ;;
        *) exits 1 partie check "$fixtures/cases/$file" &&
            exits 3 partie convert "$fixtures/cases/$file" ;;
        esac
    '
done <"$fixtures/cases/expected.tsv"

finish
