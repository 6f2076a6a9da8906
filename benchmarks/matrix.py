"""The longest tests, and every other set-up: python -m benchmarks.matrix [PYTEST ARGUMENT ...]

`./scripts/test` runs most on one set-up. This runs the rest: all of the site's tests on PostgreSQL,
the fault runs, the installed package, more seeds, every game in the browser, every page,
all of OpenSpiel's games, and each language in Docker and as an ordinary user.
"""

import sys

import pytest

if __name__ == "__main__":
    sys.exit(pytest.main(["-n2", "--dist=loadfile", "-m", "matrix", *sys.argv[1:]]))
