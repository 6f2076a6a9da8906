"""What pyproject.toml cannot say: the C extension is optional, and a wheel carries the manual."""

import runpy
import shutil
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_py import build_py

# Run by its path, since Snowpit cannot be imported before it is installed.
BESIDE_PACKAGES = runpy.run_path("platform/snowpit/home/source_tree.py")["beside_packages"](Path())


class BuildWithManual(build_py):
    """The site shows docs/, and gives out its source. An editable install reads the checkout."""

    def run(self) -> None:
        super().run()
        if not self.editable_mode:
            folder = Path(self.build_lib, "snowpit", "home", "checkout")
            shutil.rmtree(folder, ignore_errors=True)
            for name, file in BESIDE_PACKAGES.items():
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(file, folder / name)

    def get_source_files(self) -> list[str]:
        return [*super().get_source_files(), *BESIDE_PACKAGES]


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
