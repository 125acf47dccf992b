#!/bin/sh
# The completions offer what the option tables hold.
. "$(dirname "$0")/lib.sh"

# bash_offers WORD...: prints what bash offers for the last word.
bash_offers() {
    bash -c '. "$0" && COMP_WORDS=("$@") && COMP_CWORD=$(($# - 1)) && _partie && echo "${COMPREPLY[*]}"' \
        "$top/data/completions/partie.bash" "$@"
}

# zsh_describes WORD...: prints what the completion hands to zsh, an item a line.
zsh_describes() {
    zsh -fc '_arguments() { print -rl -- "$@" }; _describe() { print -rl -- ${(P)2} }
        words=("$@") CURRENT=$#; complete() { . $1 }; complete $0' "$top/data/completions/_partie" "$@"
}

check_with bash 'bash offers tools, subcommands, options and their choices' '
    prints "sort split stats serve spark" bash_offers partie s
    prints --strict bash_offers partie check --str
    prints "text json github" bash_offers partie-check --to ""
    prints json bash_offers partie check --to = j
    prints "make merge" bash_offers partie book m
    prints --min-share bash_offers partie book make --min-sh
'

check_with bash 'bash leaves file names to its default' '
    prints "" bash_offers partie check -o ""
    prints "" bash_offers partie check games
'

check_with zsh 'zsh is given tools, subcommands, options and their choices' '
    zsh_describes partie "" >actual
    contains actual "uniq:remove duplicate games"
    zsh_describes partie check "" >actual
    contains actual "*--to=[the format of the messages]:FORMAT:(text json github)"
    contains actual "*--strict[exit with status 1 if there are warnings]"
    zsh_describes partie book make "" >actual
    contains actual "*--min-share="
'

finish
