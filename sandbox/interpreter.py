"""The Python that is running us, as a confined program needs to see it."""

import sys
import sysconfig
from pathlib import Path


def executable() -> Path:
    """The path of the real Python, behind any virtual environment."""
    return Path(getattr(sys, "_base_executable", sys.executable)).resolve()


def files() -> tuple[Path, ...]:
    base = {"base": sys.base_prefix, "platbase": sys.base_exec_prefix}
    standard = {Path(sysconfig.get_path(name, vars=base)) for name in ("stdlib", "platstdlib")}
    return (executable(), *standard, *Path(sys.base_prefix, "lib").glob("*.so*"))
