# Reading and writing PGN.
