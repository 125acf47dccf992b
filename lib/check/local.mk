# Judging games.
