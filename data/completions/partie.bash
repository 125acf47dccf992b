# Completion of partie and its tools for bash. The words come from each tool's own option table.
# shellcheck shell=bash

_partie_offer() {
    mapfile -t COMPREPLY < <(compgen -W "$1" -- "$2")
}

_partie() {
    local word=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}
    local command=("${COMP_WORDS[0]}") next=1 table tools
    COMPREPLY=()

    if [[ ${command[0]##*/} == partie ]]; then
        if ((COMP_CWORD == 1)) || [[ ${COMP_WORDS[1]} == help ]]; then
            tools=$("${command[0]}" --dump-options 2>/dev/null | cut -f 1)
            _partie_offer "$tools" "$word"
            return
        fi
        command+=("${COMP_WORDS[next++]}")
    fi
    table=$("${command[@]}" --dump-options 2>/dev/null </dev/null) || return 0
    if ((COMP_CWORD > next)) && cut -f 1 <<<"$table" | grep -v '^-' | grep -qxFe "${COMP_WORDS[next]}"; then
        table=$("${command[@]}" "${COMP_WORDS[next]}" --dump-options 2>/dev/null </dev/null)
    fi

    # bash splits --to=js into three words.
    if [[ $word == = ]]; then
        word=
    elif [[ $previous == = ]]; then
        previous=${COMP_WORDS[COMP_CWORD - 2]}
    fi
    _partie_offer "$(awk -F '\t' -v previous="$previous" -v word="$word" '
        previous != "" && ($1 == previous || $2 == previous) && $3 != "" { choices = $4; takes = 1 }
        ($1 ~ /^-/) == (word ~ /^-/) { names = names " " $1 }
        END { print takes ? choices : names }' <<<"$table")" "$word"
}

complete -o default -F _partie partie partie-{book,chaturaji,check,convert,grep,index,names,pos,query} \
    partie-{analyse,repair,repertoire,serve,sort,split,stats,tag,uniq}
