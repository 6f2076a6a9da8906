"""The long fault run: python -m benchmarks.faults [--production] [--faults 200] [--seed 1]

It ends with an error unless every upload was judged, every match was counted once, no bot was
blamed, every replay verifies, and the standings equal those recomputed from the results.
"""

import argparse
import contextlib
import json
import sys
import tempfile
from pathlib import Path

from tests.faults.run import FaultRun


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--production", action="store_true", help="on PostgreSQL, Redis and S3")
    parser.add_argument("--faults", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, contextlib.redirect_stdout(sys.stderr):
        run = FaultRun(Path(folder), production=options.production, seed=options.seed)
        found = run.run(options.faults)
    print(json.dumps(found, indent=2))


if __name__ == "__main__":
    main()
