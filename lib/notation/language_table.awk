# Turns data/languages.tsv into the constants that language.h declares.
BEGIN {
    FS = "\t"
    public["en"] = "pt_english"
    public["figurine"] = "pt_figurines"
    print "#include \"notation/language.h\""
}

/^#/ || $1 == "code" { next }

{
    letters = "\"\""
    others = "{\"\"}"
    for (column = 3; column <= 8; column++) {
        count = split($column, spellings, " ")
        letters = letters ", \"" spellings[1] "\""
        others = others ", {\"" spellings[2] "\""
        for (i = 3; i <= count; i++)
            others = others ", \"" spellings[i] "\""
        others = others "}"
    }
    name = $1 in public ? public[$1] : "language_" $1
    printf "%sconst pt_language %s = {\"%s\", \"%s\", {%s}, \"%s\", \"%s\", {%s}, {\"%s\", \"%s\"}, \"%s\"};\n",
        ($1 in public ? "" : "static "), name, $1, $2, letters, $9, $10, others, $11, $12, $13
    rows = rows "&" name ", "
}

END { print "const pt_language *const pt_languages[] = {" rows "NULL};" }
