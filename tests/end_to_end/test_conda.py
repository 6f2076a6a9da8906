"""conda-forge's newest Python, which lacks some of what others have. `.ci/run` installs it."""

import os
import subprocess
from pathlib import Path

from tests.services import absent

CHECKOUT = Path(__file__).parents[2]
PYTHON = CHECKOUT / ".tools/conda-python/bin/python"
CORE = {
    "tests/sandbox/test_interface.py tests/sandbox/test_walls.py": "native or none",
    "tests/cli/test_doctor.py tests/end_to_end/test_serve.py": "an_upload or it_lists",
    "tests/arena/test_match.py tests/arena/test_replay.py tests/arena/test_seeds.py": "",
}


def test_the_core_tests_pass_on_it(native):
    if not PYTHON.exists():
        absent("conda-forge's Python is not in .tools; .ci/run shows how to get it")
    environment = os.environ | {"PYTHONPATH": f"{CHECKOUT}:{CHECKOUT / 'platform'}"}
    for files, chosen in CORE.items():
        command = [PYTHON, "-m", "pytest", "-q", "-p", "no:cacheprovider", *files.split()]
        done = subprocess.run(
            [*command, "-k", f"({chosen or 'test'}) and not docker and not ordinary_user"],
            cwd=CHECKOUT,
            env=environment,
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stdout + done.stderr
