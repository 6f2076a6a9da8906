"""Keeps what a release offers and stores, in `kept/COMMIT/`.

    python -m tests.released.record CHECKOUT [PART...]

CHECKOUT is a clone at the release, in which `./scripts/setup dev` has run.
"""

import argparse
import os
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.released import KEPT

PARTS = {
    "surface": "tests.released.surface",
    "programs": "tests.released.programs",
    "games": "tests.released.games",
    "house": "tests.released.house",
    "site": "tests.released.stored.making",
}
PROGRAM = """
import django, importlib, os, pathlib, sys
os.environ["DJANGO_SETTINGS_MODULE"] = "snowpit.settings"
django.setup()
importlib.import_module(sys.argv[1]).record(pathlib.Path(sys.argv[2]))
"""


def record(module, checkout, folder):
    """Call the module's `record` in the release's Python, which sees only `tests` of ours."""
    inherited = {name: value for name, value in os.environ.items() if "SNOWPIT_" not in name}
    with TemporaryDirectory() as scratch:
        Path(scratch, "tests").symlink_to(Path(__file__).parents[1])
        subprocess.run(
            [checkout / ".venv/bin/python", "-c", PROGRAM, module, folder],
            env=inherited | {"SNOWPIT_DATA": f"{scratch}/data", "PYTHONDONTWRITEBYTECODE": "1"},
            cwd=scratch,
            check=True,
        )


def main():
    parser = argparse.ArgumentParser("python -m tests.released.record")
    parser.add_argument("checkout", type=lambda typed: Path(typed).resolve())
    parser.add_argument("parts", nargs="*", help=f"of {', '.join(PARTS)}; by default all")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"There is no part {unknown.pop()!r}. The parts: {', '.join(PARTS)}.")
    if not (options.checkout / ".venv/bin/python").exists():
        parser.error(f"{options.checkout} has no .venv. Run ./scripts/setup dev in it.")
    describe = ["git", "describe", "--always", "--dirty", "--abbrev=7", "--exclude=*"]
    commit = subprocess.check_output(describe, cwd=options.checkout, text=True).strip()
    if commit.endswith("-dirty"):
        parser.error(f"{options.checkout} has changes that are not committed.")

    (KEPT / commit).mkdir(parents=True, exist_ok=True)
    for part in options.parts or PARTS:
        record(PARTS[part], options.checkout, KEPT / commit)
        print(f"Kept the {part} of {commit}.")


if __name__ == "__main__":
    main()
