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
        for (i = 1; i <= count; i++)
            is_pawn[spellings[i]] += column == 3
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
    side_words = side_words $11 " " $12 " "
}

END {
    print "const pt_language *const pt_languages[] = {" rows "NULL};"
    print "const char pt_side_words[] = \"" side_words "\";"
    for (spelling in is_pawn) {
        key = spelling ~ /^[ -~]/ ? "'" substr(spelling, 1, 1) "'" : 0
        buckets[key] = buckets[key] sprintf("{\"%s\", %d}, ", spelling, is_pawn[spelling] > 0)
    }
    print "const pt_piece_spelling *const pt_piece_spellings[128] = {"
    for (key in buckets)
        print "[" key "] = (const pt_piece_spelling[]){" buckets[key] "{\"\", 0}},"
    print "};"
}
