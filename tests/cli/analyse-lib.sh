# What the tests of partie-analyse share: the scripted engine, and its view of the fool's mate.
# shellcheck shell=bash disable=SC2154

engine=$top/tests/cli/scripted-engine
export SCRIPT=$PWD/script

analyse() {
    partie analyse --engine "$engine" "$@"
}

# on MOVES COMMANDS: prints the line of a script for the position after MOVES.
on() {
    echo "$(partie pos --to fen "$1" | cut -d ' ' -f 1,2)|$2"
}

# movetext [FILE]: the moves of each game, on one line.
movetext() {
    partie convert --width 0 "$@" | grep -v '^\[\|^$'
}

echo '1. f3 e5 2. g4 Qh4# 0-1' >fool.pgn
{
    on startpos 'answer "cp 30 pv e2e4 e7e5" "cp 25 pv d2d4" "cp -70 pv f2f3"'
    on 'f3' 'answer "cp 70 pv e7e5 b1c3"'
    on 'f3 e5' 'answer "cp -60 pv b1c3 d7d5" "cp -80 pv e2e4"'
    on 'f3 e5 g4' 'answer "mate 1 pv d8h4" "cp 90 pv d7d5"'
    on 'f3 d5' 'answer "cp 120 pv d2d4"'
    on 'e4' 'answer "cp -31 pv c7c5"'
} >sound
cp sound script
