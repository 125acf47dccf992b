"""Runs each test_* function of the *_test.py files here, all in one browser, and prints TAP.

A test takes a Page, and its docstring is its name. These variables are read:

    BROWSER=firefox   use Firefox, through geckodriver, in place of Chromium
    ONLY=TEXT         run only the tests that have TEXT in "module.function"
    SHOTS=FOLDER      save screenshots there
"""

import importlib
import os
import sys
import traceback
from pathlib import Path

from harness import Page, same


def main() -> int:
    modules = sorted(file.stem for file in Path(__file__).parent.glob("*_test.py"))
    tests = [test for module in modules
             for name, test in vars(importlib.import_module(module)).items()
             if name.startswith("test_") and os.environ.get("ONLY", "") in f"{module}.{name}"]
    failures = 0
    with Page(os.environ.get("BROWSER", "chromium")) as page:
        for number, test in enumerate(tests, 1):
            try:
                try:
                    test(page)
                finally:
                    same(page.take_errors(), [])
                print(f"ok {number} - {test.__doc__}", flush=True)
            except Exception:
                failures += 1
                print(f"not ok {number} - {test.__doc__}")
                print("# " + traceback.format_exc().strip().replace("\n", "\n# "), flush=True)
    print(f"1..{len(tests)}")
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main())
