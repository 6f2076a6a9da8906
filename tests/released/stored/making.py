"""Runs the club on a release, and keeps what that leaves."""

import gzip
import io
import json
import lzma
import sys
import tarfile
import zipfile
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.db import connection

import arena
from tests.released.stored.answers import answer, questions
from tests.released.stored.club import Club
from tests.released.stored.site import DeployedSite
from tests.running_site import eventually

# Few games in a comparison, and so small a store that some replays are pruned.
SMALL = {"SNOWPIT_COMPARISON_GAMES": "12", "SNOWPIT_REPLAY_STORE_MB": "0.1"}


def record(folder):
    site = DeployedSite(settings.DATA, "--workers=0", SNOWPIT_LOG_LEVEL="WARNING", **SMALL)
    site.start().stop()
    with site.web():
        club = Club(site)
        club.live()
        await_the_leases_end(site, club.staff)
        answers = {
            each: answer(site, club.accounts, each) for each in questions(site, club.accounts)
        }
    assert not (empty := empty_tables()), f"Give these a row, in club.py: {empty}"
    site.manage("backup", backup := site.data.with_name("backup.zip"))

    kept = {"accounts": club.accounts, "unfinished": club.unfinished, "pages": club.pages}
    files = {
        "answers.json.xz": lzma.compress(json.dumps(kept | {"api": answers}, indent=1).encode()),
        "backup.zip": backup.read_bytes(),
        "data.tar.xz": packed(site.data),
    }
    here = [site.data.parent, Path(arena.__file__).parents[1], sys.base_prefix, f"{Path.home()}/"]
    for name, content in files.items():
        for inner, data in unpacked(name, content):
            assert not any(str(path).encode() in data for path in here), f"{inner} has a path"
    for name, content in files.items():
        (folder / name).write_bytes(content)


def await_the_leases_end(site, staff):
    def no_worker_counts():
        return "snowpit_workers 0.0" in site.get(f"{site.url}/metrics", staff).text

    eventually(no_worker_counts, "the dead worker's lease to end")


def empty_tables():
    ours = [app for app in apps.get_app_configs() if app.name.startswith("snowpit")]
    tables = [model for app in ours for model in app.get_models(include_auto_created=True)]
    # A user's groups and permissions are Django's, and Snowpit grants none.
    unused = ("User_groups", "User_user_permissions")
    empty = [t.__name__ for t in tables if t.__name__ not in unused and not t.objects.exists()]
    connection.close()
    return empty


def packed(data):
    def without_owner(member):
        member.uid, member.gid, member.uname, member.gname = 0, 0, "", ""
        return member

    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:xz") as archive:
        archive.add(data, "data", filter=without_owner)
    return buffer.getvalue()


def unpacked(name, data):
    """The file, and every file inside it at any depth."""
    yield name, data
    if data.startswith(b"\xfd7zXZ"):
        yield from unpacked(name.removesuffix(".xz"), lzma.decompress(data))
    elif data.startswith(b"\x1f\x8b"):
        yield from unpacked(name.removesuffix(".gz"), gzip.decompress(data))
    elif name.endswith(".zip"):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            for inner in archive.namelist():
                yield from unpacked(f"{name}/{inner}", archive.read(inner))
    elif name.endswith(".tar"):
        with tarfile.open(fileobj=io.BytesIO(data)) as archive:
            for member in filter(tarfile.TarInfo.isfile, archive):
                yield from unpacked(f"{name}/{member.name}", archive.extractfile(member).read())
