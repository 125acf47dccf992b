#!/bin/sh
# libpartie as it is installed: its symbols, its manual's example, and its databases.
. "$(dirname "$0")/lib.sh"

if [ -n "${PARTIE_SANITIZER-}" ]; then
    skip 'the installed library serves other programs' 'it is built with a sanitizer'
    finish
fi

# Released for ever: a later version adds to this list, and takes nothing away.
released='pt_board_error pt_board_fen pt_board_free pt_board_key pt_board_move
    pt_board_move_count pt_board_new pt_board_piece pt_board_play pt_board_set
    pt_board_status pt_board_undo pt_database_error pt_database_free pt_database_games
    pt_database_move pt_database_move_count pt_database_new pt_database_next
    pt_database_open pt_database_query pt_input_error pt_input_free pt_input_new
    pt_input_next pt_input_open pt_input_open_memory pt_input_set_option
    pt_scoresheet_add_comment pt_scoresheet_comment pt_scoresheet_error
    pt_scoresheet_free pt_scoresheet_from_board pt_scoresheet_move pt_scoresheet_new
    pt_scoresheet_plies pt_scoresheet_result pt_scoresheet_set_tag pt_scoresheet_tag
    pt_scoresheet_tag_name pt_scoresheet_text pt_scoresheet_to_board pt_version'

stage=$PWD/stage
targets() {
    [ "$1" = install ] && shared_library=install-exec-local ||
        shared_library=uninstall-shared-library
    MAKEFLAGS='' make -s -C "$build" DESTDIR="$stage" "$shared_library" \
        "$1-libLIBRARIES" "$1-includeHEADERS" "$1-nodist_pkgconfigDATA"
}

installed() {
    find "$stage" -name "$1"
}

# The flags of partie.pc, for the staged copy.
flags() {
    folder=$(dirname "$(installed partie.pc)")
    PKG_CONFIG_PATH=$folder${PKG_CONFIG_PATH:+:$PKG_CONFIG_PATH} pkg-config \
        --define-variable=libdir="$(dirname "$(installed libpartie.a)")" \
        --define-variable=includedir="$(dirname "$(installed partie.h)")" "$@" partie
}

run() {
    LD_LIBRARY_PATH=$(dirname "$(installed libpartie.a)") "$@"
}

cat >games.pgn <<'EOF'
[White "Fool"]

1. f3 e5 2. g4 Qh4# 0-1

[White "Broken"]

1. f3 Ke7 *

[White "Second"]

1. f3 d5 1-0

[White "Third"]

1. f3 e5 *

[White "Short"]

1. f3 1/2-1/2
EOF

example_works() {
    run ./replies games.pgn games.db >actual 2>errors &&
        holds actual "Fool: 0-1, checkmate" "  usual reply: e5, in 2 of 4" \
            "Second: 1-0, ongoing" "  usual reply: e5, in 2 of 4" \
            "Third: *, ongoing" "  usual reply: e5, in 2 of 4" \
            "Short: 1/2-1/2, ongoing" "  usual reply: e5, in 2 of 4" &&
        contains errors "games.pgn:7:7: error: 1... Ke7 is illegal"
}

sed -n '/^#include <inttypes/,/^\.Ed/p' "$top/man/libpartie.3" | sed '$d; s/\\e/\\/g' >replies.c
strict='-Wall -Wextra -Wpedantic -Werror'

check 'the library installs below DESTDIR, shared and static, with its header and its .pc' '
    targets install
    find "$stage" ! -type d | sed "s|.*/||" | sort >actual
    holds actual libpartie.a libpartie.so libpartie.so.0 libpartie.so.0.0.0 \
        partie.h partie.pc
    prints "$(partie --version | sed "1!d; s/.* //")" flags --modversion
    partie index --skip-broken games.db games.pgn
'

check_with nm 'it exports the released functions, under their version, and no more' '
    printf "%s@@PARTIE_0\n" $released >expected
    nm -D --defined-only "$(installed libpartie.so)" | awk "\$2 != \"A\" { print \$3 }" |
        sort | same expected
'

check 'the header declares just those functions, and the manual has each' '
    printf "%s\n" $released >expected
    grep -o "pt_[a-z_]*(" "$(installed partie.h)" | tr -d "(" | sort | same expected
    grep -o "Fn pt_[a-z_]*" "$top/man/libpartie.3" | cut -c4- | sort -u | same expected
'

check_with readelf 'the example of the manual works as C, with the shared library by its soname' '
    cc -std=c99 $strict -o replies replies.c $(flags --cflags --libs)
    readelf -d replies >dynamic
    contains dynamic "[libpartie.so.0]"
    example_works
'

check_with c++ 'it works as C++' '
    c++ -std=c++11 $strict -o replies -x c++ replies.c $(flags --cflags --libs)
    example_works
'

check_with readelf 'it works with the static library, given the flags of pkg-config --static' '
    cc -o replies replies.c $(flags --static --cflags --libs | sed "s/-lpartie/-l:libpartie.a/")
    readelf -d replies >dynamic
    lacks dynamic libpartie
    example_works
'

check_with nm 'every name in the static library has our prefix' '
    nm -g --defined-only "$(installed libpartie.a)" | awk "NF == 3 { print \$3 }" >names
    contains names pt_board_new
    exits 1 grep -v "^pt_" names
'

check 'a database gives its totals by result, and its games; another file is refused' '
    cc -std=c99 $strict -o ask "$top/tests/cli/ask-database.c" $(flags --cflags --libs)
    run ./ask games.db f3 >actual
    holds actual "all 4 1 1 1 1" "e7e5 2 0 0 1 1" "d7d5 1 1 0 0 0" Fool Second Third Short
    run ./ask games.db e4 >actual
    holds actual "all 0 0 0 0 0"
    exits 4 run ./ask games.pgn f3
'

check 'a database is an input too' '
    run ./replies games.db games.db >actual
    prints 4 grep -c "^[A-Z]" actual
'

check 'uninstalling leaves no file' '
    targets uninstall
    find "$stage" ! -type d >actual
    holds actual
'

finish
