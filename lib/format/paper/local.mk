# Output for the printer: worksheets in HTML and PDF, and books in LaTeX.

libcore_a_SOURCES += \
	lib/format/paper/book_text.c \
	lib/format/paper/exercise.c \
	lib/format/paper/latex_book.c \
	lib/format/paper/latex_game.c \
	lib/format/paper/latex_text.c \
	lib/format/paper/paper_size.c \
	lib/format/paper/pdf.c \
	lib/format/paper/worksheet.c

embedded += data/book.tex data/worksheet.html

cli_tests += tests/cli/paper.sh
