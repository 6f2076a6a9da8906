"""What pyproject.toml cannot say: what is compiled is optional, and a wheel carries the manual."""

import os
import runpy
import shutil
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_py import build_py

# Run by its path, since Snowpit cannot be imported before it is installed.
BESIDE_PACKAGES = runpy.run_path("platform/snowpit/source_tree.py")["beside_packages"](Path())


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


def master(folder: Path) -> Extension:
    includes = [folder, Path("arena/house/native"), Path("arena/ports/include")]
    headers = [file for each in includes for file in sorted(each.rglob("*.hpp"))]
    # Every game has a `Game` and a `DECK`, which the loader would merge if it could see them.
    flags = (
        ["/std:c++20"]
        if os.name == "nt"
        else ["-std=c++20", "-O2", "-ftree-vectorize", "-g0", "-fvisibility=hidden"]
    )
    return Extension(
        ".".join([*folder.parts, "_master"]),
        [(folder / "master.cpp").as_posix(), "arena/house/native/module.cpp"],
        include_dirs=[each.as_posix() for each in includes],
        depends=[file.as_posix() for file in headers],
        extra_compile_args=flags,
        optional=True,
        py_limited_api=True,
    )


masters = [master(file.parent) for file in sorted(Path("arena/games").glob("*/master.cpp"))]

setup(
    ext_modules=[comparator, *masters],
    cmdclass={"build_py": BuildWithManual},
    options={"bdist_wheel": {"py_limited_api": "cp311"}},
)
