# Scid's side of the benchmark: tkscid scid.tcl JOB DATABASE [ARGUMENT]. It needs no display.

proc job_import {name games} {
    set database [sc_base create SCID4 $name]
    sc_base import $database $games
    return $database
}

proc job_export {name games} {
    set database [sc_base open $name]
    sc_filter export $database dbfilter N+ $games PGN
    return $database
}

# The table of the moves played in a position.
proc job_tree {name fen} {
    set database [sc_base open $name]
    sc_game startBoard $fen
    sc_filter search $database dbfilter board nocache
    puts [sc_filter treestats $database dbfilter]
    return $database
}

# The number of games that reach rook and bishop against rook, for either colour.
proc job_material {name} {
    set database [sc_base open $name]
    set one {1 1}
    puts [sc_search material -filter RESET -flip 1 -length 1 \
        -wr $one -wb $one -wm $one -br $one -bm {0 0}]
    return $database
}

sc_base close [job_[lindex $argv 0] {*}[lrange $argv 1 end]]
exit 0
