#!/bin/sh
# How ./bootstrap sets up, on a made-up system: its PATH has stand-ins, so nothing is installed.
. "$(dirname "$0")/lib.sh"

# stand_in NAME COMMANDS
stand_in() {
    printf '#!/bin/sh\n%s\n' "$2" >"system/$1" && chmod +x "system/$1"
}

# A system with all but libzstd, until the file "installed" exists, and a tree that is configured.
new_system() {
    rm -rf system tree calls installed
    mkdir -p system tree/build tree/build-aux
    for program in awk cat cut dirname env grep head mkdir rm sed tr wc; do
        ln -s "$(command -v "$program")" system
    done
    stand_in cc cat
    stand_in pkg-config "[ \$2 != libzstd ] || [ -e '$PWD/installed' ]"
    stand_in make "echo make \$* >>'$PWD/calls'"
    stand_in id "echo $1"
    cp "$top/bootstrap" tree
    touch tree/configure tree/Makefile.in tree/build/Makefile
}

with_apt() {
    stand_in apt-get "echo apt-get \$* >>'$PWD/calls'; : >'$PWD/installed'"
}

bootstrap() {
    env -i PATH="$PWD/system" tree/bootstrap "$@" >out 2>err
}

check 'what is missing is named and installed, and then the tree is built and tested' '
    new_system 0 && with_apt && bootstrap check &&
    contains out "libzstd      (Debian: libzstd-dev)" &&
    holds calls "apt-get -q update" "apt-get -q install -y --no-install-recommends libzstd-dev" \
        "make -s -C build -j1" "make -s -C tree/build -j1 check"
'

check 'a missing header is noticed' '
    new_system 0 && touch installed && stand_in cc "grep -q \"<stdio.h>\"" &&
    exits 2 bootstrap check &&
    holds out "The build needs:" "  bzlib.h      (Debian: libbz2-dev)"
'

check 'nothing is installed when nothing is missing' '
    new_system 0 && with_apt && touch installed && bootstrap check &&
    lacks calls apt-get
'

check 'a checkout needs Autotools, which a release does not' '
    new_system 0 && touch installed && mkdir tree/.git &&
    exits 2 bootstrap check &&
    contains out "(Debian: automake)"
'

check 'a user who is not root installs through sudo, or is told to ask root' '
    new_system 1000 && with_apt &&
    exits 2 bootstrap check && contains err "there is no sudo" &&
    stand_in sudo "echo sudo >>\"$PWD/calls\"; exec \"\$@\"" && bootstrap check &&
    prints 2 grep -c "^sudo" calls
'

check 'without apt-get, what is missing is listed and nothing is built' '
    new_system 0 && exits 2 bootstrap check &&
    contains out libzstd && contains err "install these" && test ! -e calls
'

check 'a failing test fails the command' '
    new_system 0 && touch installed && stand_in make "[ \"\$5\" != check ]" &&
    exits 1 bootstrap check
'

check 'a missing file or a wrong command is refused before any work' '
    new_system 0 && with_apt &&
    exits 2 bootstrap demo absent.pgn && holds err "bootstrap: absent.pgn: no such file" &&
    exits 2 bootstrap chekc && contains err Usage: && test ! -e calls
'

check 'the demo stops at a command that is in trouble' '
    new_system 0 && touch installed "a b.pgn" && stand_in partie "exit 2" &&
    exits 2 bootstrap demo "a b.pgn" &&
    holds err "bootstrap: that command failed with status 2" &&
    tail -n 1 out | tr "\047" "\"" >last && holds last "\$ partie check \"a b.pgn\""
'

tools='partie partie-check partie-convert partie-index partie-pos partie-query'

new_system_with_tools() {
    new_system 0 && touch installed && cp -R "$top/seeds" tree
    for tool in $tools; do
        ln -s "$build/$tool" tree/build
    done
}

check_with "$tools" 'the demo takes the seeds through to a query' '
    new_system_with_tools && bootstrap demo &&
    contains out " 0 errors" && contains out "0–0–0" && contains out "last_year" &&
    test -s tree/build/demo/games.db
'

check_with "$tools" 'the demo reports a broken game, and goes on with the others' '
    new_system_with_tools &&
    printf "[Event \"%s\"]\n\n1. e4 %s *\n\n" broken Ke3 sound e5 >games.pgn &&
    bootstrap demo games.pgn &&
    contains err "games.pgn:3:" && contains tree/build/demo/games.pgn sound
'

finish
