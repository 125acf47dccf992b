#!/bin/sh
# The layering of lib/.
. "$(dirname "$0")/lib.sh"

layers='base rules notation game io format select db pipeline check curate stats book repair api'

# Prints each include in the library at $1 that reaches a later layer, or out of the library.
# include/ holds the public header, which all may use and which uses nothing.
upward_includes() {
    (cd "$1" && grep -rn --include='*.[ch]' '^ *# *include *"' .) | awk -v layers="$layers" '
        BEGIN { for (n = split("data include " layers, name); n; n--) rank[name[n]] = n }
        {
            split($0, path, "/")
            split($0, quoted, "\"")
            if (split(quoted[2], target, "/") == 1)
                next
            if (!(path[2] in rank) || !(target[1] in rank) || rank[target[1]] > rank[path[2]])
                print substr($0, 3)
        }' | sort
}

check 'a folder of lib/ includes only folders before it' '
    upward_includes "$top/lib" >actual &&
    holds actual
'

check 'an include of a later layer, of the tools or by a relative path is caught' '
    mkdir -p lib/rules &&
    printf "#include \"%s\"\n" base/a.h rules/b.h db/c.h common/d.h ../db/e.h >lib/rules/x.c &&
    upward_includes lib | cut -d\" -f2 >actual &&
    holds actual db/c.h common/d.h ../db/e.h
'

finish
