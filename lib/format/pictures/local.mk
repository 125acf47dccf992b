# Boards and games as pictures and pages.
