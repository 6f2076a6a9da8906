"""The running Snowpit as a source distribution, for an author's pip to install.

Unlike a wheel's, its address need not change at an upgrade, and it builds the C comparator where
there is a compiler.
"""

import gzip
import hashlib
import io
import tarfile
from functools import cache
from typing import NamedTuple

from snowpit.source_tree import source_files

# Fixed, so that every process of a site gives the same bytes. A wheel takes none before 1980.
_MODIFIED = 1_600_000_000


class Distribution(NamedTuple):
    content: bytes
    digest: str


@cache
def distribution() -> Distribution:
    files = {name: file.read_bytes() for name, file in source_files().items()}
    digest = hashlib.sha256(_tar(files)).hexdigest()[:12]
    # pip keeps what it has if the version is the same, so two commits of one version must differ.
    files["setup.cfg"] = f"[egg_info]\ntag_build = +{digest}\n".encode()
    return Distribution(gzip.compress(_tar(files), compresslevel=6, mtime=0), digest)


def _tar(files: dict[str, bytes]) -> bytes:
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w") as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(f"snowpit/{name}")
            member.size, member.mtime = len(content), _MODIFIED
            archive.addfile(member, io.BytesIO(content))
    return packed.getvalue()
