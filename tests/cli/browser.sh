#!/bin/sh
# The tests of the web pages, in a real browser; see tests/browser/run.py.
. "$(dirname "$0")/lib.sh"

if [ -n "${PARTIE_SANITIZER-}" ]; then
    skip 'the pages work in a browser' 'they are the same in every build'
    finish
fi

# Debian's Selenium is installed for Debian's Python, which may not be the first on PATH.
for python in python3 /usr/bin/python3; do
    if "$python" -c 'import selenium' 2>/dev/null && command -v chromedriver >/dev/null; then
        HOME=$scratch TMPDIR=$scratch "$python" -B -X utf8 "$top/tests/browser/run.py"
        exit
    fi
done
skip 'the pages work in a browser' 'Selenium or chromedriver is not installed'
finish
