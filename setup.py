"""What pyproject.toml cannot say: the C extension is optional, and a wheel carries the manual."""

import shutil
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_py import build_py

MANUAL = [str(file) for pattern in ("*.md", "*.png") for file in Path("docs").glob(pattern)]


class BuildWithManual(build_py):
    """The site shows docs/ as its manual. An editable install reads it where it is."""

    def run(self) -> None:
        super().run()
        if not self.editable_mode:
            folder = Path(self.build_lib, "snowpit", "home", "docs")
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir()
            for file in MANUAL:
                shutil.copy(file, folder)

    def get_source_files(self) -> list[str]:
        return [*super().get_source_files(), *MANUAL]


comparator = Extension(
    "arena.melds._fast",
    [f"arena/melds/{name}.c" for name in ("arguments", "climbing", "module", "shedding")],
    depends=["arena/melds/melds.h"],
    optional=True,
    # The stable ABI lets one build serve a bot's Python too, whichever version that is.
    py_limited_api=True,
)

setup(
    ext_modules=[comparator],
    cmdclass={"build_py": BuildWithManual},
    options={"bdist_wheel": {"py_limited_api": "cp311"}},
)
