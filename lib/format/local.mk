# Whole games and their text.
