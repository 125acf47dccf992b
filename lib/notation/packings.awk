# Prints the rows of the table that fen_write.c describes, one for each occupancy of a rank.

function print_word(bytes,    file) {
    printf "0x"
    for (file = 7; file >= 0; file--)
        printf "%02x", bytes[file]
    printf "U,"
}

function is_taken(file) { return int(taken / 2 ^ file) % 2 }

BEGIN {
    for (taken = 0; taken < 256; taken++) {
        size = 0
        for (file = 0; file < 8; file++) {
            digits[file] = 0
            if (is_taken(file) || file == 0 || is_taken(file - 1)) {
                place[size] = file
                distance[size] = file - size
                size++
            }
            if (!is_taken(file))
                digits[place[size - 1]] = 48 + file + 1 - place[size - 1]
        }
        printf "{"
        print_word(digits)
        printf "{"
        for (step = 1; step <= 4; step *= 2) {
            for (file = 0; file < 8; file++)
                movers[file] = 0
            for (i = 0; i < size; i++) {
                if (int(distance[i] / step) % 2) {
                    movers[place[i]] = 255
                    place[i] -= step
                }
            }
            print_word(movers)
        }
        print "}," size "},"
    }
}
