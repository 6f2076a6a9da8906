import io
import re
import tarfile
import zipfile

import pytest

from arena.games import find_game, game_ids
from snowpit import source_tree
from snowpit.starters import starter


def test_the_page_offers_each_starter_in_the_languages_that_the_site_runs(client, worker):
    links = re.findall(r'href="(/downloads/[\w-]+/\w+\.zip)"', client.get("/downloads/").text)
    offered = [row["id"] for row in client.get("/api/v1/languages/").json()["results"]]
    assert offered
    assert sorted(links) == sorted(
        f"/downloads/{game}/{language}.zip" for game in game_ids() for language in offered
    )


def test_a_starter_unzips_to_what_snowpit_new_writes(client, db):
    answer = client.get("/downloads/avalanche/java.zip")
    assert 'filename="avalanche-bot.zip"' in answer["Content-Disposition"]
    with zipfile.ZipFile(io.BytesIO(answer.getvalue())) as archive:
        files = {name: archive.read(name).decode() for name in archive.namelist()}
    written = starter(find_game("avalanche"), "java")
    assert files == {f"avalanche-bot/{name}": text for name, text in written.items()}


@pytest.mark.parametrize(
    "path",
    [
        "/downloads/chess/python.zip",
        "/downloads/avalanche/__pycache__.zip",
        "/source/manage.py",
        "/source/deploy/compose.yaml",
        "/source/docs/../deploy/compose.yaml",
        "/source/.git/config",
        "/source//etc/passwd",
    ],
)
def test_nothing_else_is_given_out(client, db, path):
    assert client.get(path).status_code == 404


def test_what_an_operator_leaves_in_a_checkout_is_not_source(tmp_path):
    for name in ("examples/bot.py", "examples/.env", "examples/bot.py~", "deploy/.env", "data/key"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    assert list(source_tree.beside_packages(tmp_path)) == ["examples/bot.py"]


def test_a_template_is_shown_as_text_and_a_folder_as_a_list(client, db):
    template = client.get("/source/platform/snowpit/home/templates/home/home.html")
    assert template["Content-Type"].startswith("text/plain")
    assert 'href="/source/examples/own-game/pyproject.toml"' in (
        client.get("/source/examples/own-game/").text
    )


def test_the_package_holds_only_source_and_is_sent_only_when_it_has_changed(client, db):
    answer = client.get("/snowpit.tar.gz")
    with tarfile.open(fileobj=io.BytesIO(answer.content)) as archive:
        names = archive.getnames()
    assert "snowpit/arena/melds/module.c" in names
    assert [name for name in names if name.endswith((".so", ".pyc"))] == []
    again = client.get("/snowpit.tar.gz", headers={"If-None-Match": answer["ETag"]})
    assert again.status_code == 304
