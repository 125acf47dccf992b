#!/bin/sh
# partie serve: its options here, and its answers through the client in serve_client.py.
. "$(dirname "$0")/lib.sh"

# scenario NAME SENTENCE
scenario() {
    check_with python3 "$2" "mkdir $1 && cd $1 && python3 -B \"\$top/tests/cli/serve_client.py\" $1"
}

scenario same_as_query '/masters answers as query --to explorer does, with and without filters'
scenario top_games 'the top games are those with the highest ratings, also in later requests'
scenario lichess "/lichess filters by speed, rating group and month, and has Lichess's extra members"
scenario games 'ids are unique over databases, and lists and downloads have each game once'
scenario hosts 'a foreign Host is refused, and only an origin of --cors gets a CORS header'
scenario bad_requests 'malformed and oversized requests get an error, and the server goes on'
scenario deadlines 'slow clients and a locked database time out, and others are served meanwhile'
scenario changes 'games can be added, deleted and replaced while clients keep the server busy'

check 'a file that is no database, or a wrong option, is an error before an address is printed' '
    echo "1. e4 *" >games.pgn
    partie index -q games.db games.pgn
    exits 2 partie serve --port 0 games.db games.pgn >out 2>err
    contains err "games.pgn: is not a partie database"
    exits 2 partie serve --port 0 --repertoire games.pgn games.db >>out 2>err
    contains err "--side"
    exits 2 partie serve --port 0 --cors example.org games.db >>out 2>err
    contains err "is not an origin"
    exits 2 partie serve >>out
    holds out
'

finish
