#!/bin/sh
# The layering of lib/: its folders are in a fixed order, and its includes form no cycle.
. "$(dirname "$0")/lib.sh"

layers='base rules tactics notation game io format select db pipeline engine analyse check curate stats book repertoire serve repair chaturaji api'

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

# include_cycles LIBRARY UNIT: prints each module or folder that is part of a cycle of includes.
# UNIT is "module", which is NAME.c together with NAME.h, or "folder", without its subfolders.
include_cycles() {
    (cd "$1" && grep -r --include='*.[ch]' '^ *# *include *"' .) | awk -v unit="$2" '
        function unit_of(path) {
            sub(unit == "module" ? "[.][ch]$" : "/[^/]*$", "", path)
            return path
        }
        {
            source = substr($0, 3, index($0, ":") - 3)
            split($0, quoted, "\"")
            target = quoted[2]
            if (!index(target, "/")) {
                folder = source
                sub("[^/]*$", "", folder)
                target = folder target
            }
            print unit_of(source), unit_of(target)
        }' >edges
    [ -s edges ] || return 1
    # tsort names the members of each cycle on standard error, one on a line.
    tsort edges >order 2>cycles || [ -s cycles ] || return 1
    awk 'NF == 2 { print $2 }' cycles | sort -u
}

check 'no modules of lib/ include each other in a cycle' '
    include_cycles "$top/lib" module >actual
    holds actual
'

check 'no folders of lib/ include each other in a cycle' '
    include_cycles "$top/lib" folder >actual
    holds actual
'

check 'a cycle of modules in one folder is caught, and so is one of a folder and its subfolder' '
    mkdir -p ring/db/write
    printf "#include \"%s\"\n" db/a.h db/b.h >ring/db/a.c
    printf "#include \"%s\"\n" c.h >ring/db/b.h
    printf "#include \"%s\"\n" db/a.h db/write/d.h >ring/db/c.c
    printf "#include \"%s\"\n" db/e.h >ring/db/write/d.c
    include_cycles ring module >actual
    holds actual db/a db/b db/c
    include_cycles ring folder >actual
    holds actual db db/write
'

finish
