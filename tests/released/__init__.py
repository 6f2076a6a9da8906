"""What each release offered and stored, and the tests that hold today's code to it.

`kept/COMMIT/` is written once, by `record.py`, and never edited. docs/contributing.md has the rest.
"""

from pathlib import Path

KEPT = Path(__file__).with_name("kept")
RELEASES = sorted(path for path in KEPT.glob("*") if path.is_dir())
