"""Drafts: nothing is lost or overwritten, whatever changes under them."""

import zipfile
from io import BytesIO

import pytest

from snowpit import store
from snowpit.bots.models import Bot, Submission
from snowpit.bots.quotas import quotas
from snowpit.ladders.services import close_ladder
from snowpit.matches.models import Match
from snowpit.operations.models import Worker
from snowpit.profile.deletion import delete_account
from snowpit.teams import services as teams
from snowpit.workbench import drafts
from snowpit.workbench.models import Draft, Run
from tests.platform.playing import FIRST_MOVE, LAST_MOVE, judged, upload
from tests.platform.workbench.bench import Tab, refusal

WEIGHTS = bytes(range(256))


@pytest.fixture
def tab(ada, ladder):
    return Tab.on_new_draft(ada, ladder)


@pytest.fixture
def team(ada, bob):
    team = teams.create_team(ada, "Drifters")
    teams.accept(teams.invite(team, "bob"))
    return team


def zipped(files):
    packed = BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def files_of(version):
    with zipfile.ZipFile(BytesIO(store.get(version.source_file))) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_whatever_is_typed_comes_back_on_another_machine(tab, ada):
    files = {"bot.py": "print('☃ \0 </script>')\r\n", "notes/é.txt": ""}
    assert tab.save(files).status_code == 200
    elsewhere = Tab(ada, tab.draft)
    assert elsewhere.saved() == files
    assert "</script>')" not in elsewhere.client.get(f"/workbench/{tab.draft.pk}/").text


def test_a_second_tab_is_shown_the_first_ones_save_and_overwrites_nothing(tab, ada):
    second = Tab(ada, tab.draft, "b")
    tab.save("first")
    answer = second.save("second")
    assert answer.status_code == 409
    assert answer.json()["theirs"]["files"] == tab.saved() == {"bot.py": "first"}

    second.revision = answer.json()["theirs"]["revision"]
    assert second.save("second").status_code == 200
    assert tab.save("first again").status_code == 409


def test_a_save_whose_answer_was_lost_is_no_conflict(tab):
    tab.save("one")
    tab.revision -= 1
    assert tab.save("two").status_code == 200
    assert tab.saved() == {"bot.py": "two"}


@pytest.mark.parametrize("name", ["../bot.py", "/bot.py", "a//b.py", "", "a\0", "venv/bot.py"])
def test_a_name_that_no_bot_may_have_is_refused(tab, name):
    assert "Rename it" in refusal(tab.save({name: ""}))
    assert "Rename it" in refusal(tab.start({name: ""}))


def test_drafts_are_limited_and_count_toward_storage(tab, ada, ladder, settings, monkeypatch):
    assert "1 MB" in refusal(tab.save("x" * 2**20), 413)
    tab.save("x" * 5000)
    assert quotas(ada.owner).used_bytes == 5000 + len("bot.py")

    settings.OWNER_STORAGE_MB = 0
    assert "storage of ada is full" in refusal(tab.save("x" * 5001))
    assert tab.save("shorter").status_code == 200

    monkeypatch.setattr(drafts, "MOST_DRAFTS", 1)
    again = tab.client.post("/ladders/duel/workbench/", {"language": "python"}, follow=True)
    assert "The limit is 1 drafts" in again.text


def test_a_versions_binary_files_are_played_and_submitted_but_not_shown(worker, ada, ladder):
    reader = "assert len(open('weights.bin', 'rb').read()) == 256\n" + LAST_MOVE
    project = {"bot.py": reader, "weights.bin": WEIGHTS, "old.txt": "a\r\n", "gone.py": ""}
    first = upload(ada, ladder, "net", zipped(project), "net.zip")
    tab = Tab.on_new_draft(ada, ladder, version=first.pk)
    assert set(tab.saved()) == {"bot.py", "old.txt", "gone.py"}

    edited = {"bot.py": reader + "# edited\n", "old.txt": "a\r\n"}
    assert tab.run(worker, edited)["worst"][0]["fault"] is None
    tab.save(edited)
    assert tab.submit("net").json()["title"] == "net v2"
    second = first.bot.submissions.get(version=2)
    assert files_of(second) == {k: v.encode() for k, v in edited.items()} | {"weights.bin": WEIGHTS}

    changes = tab.client.get(f"/submissions/{second.pk}/changes/").context["changes"]
    assert [(each.name, each.kind) for each in changes] == [
        ("bot.py", "changed"),
        ("gone.py", "removed"),
    ]
    assert [line for line in changes[0].hunks[0] if line.kind != "same"] == [
        ("added", None, 7, "# edited")
    ]


def test_every_file_of_a_large_old_project_can_be_read_and_is_kept(ada, ladder):
    project = {f"brain/part{n}/cells.py": f"size = {n}\n" for n in range(120)}
    project |= {"bot.py": LAST_MOVE, "names.txt": "Zoë".encode("latin-1")}
    first = upload(ada, ladder, "big", zipped(project), "big.zip")
    # As stored before intake learnt to leave Cargo's work out.
    store.delete(first.source_file)
    store.put(first.source_file, BytesIO(zipped(project | {"target/debug/deps/a.rs": ""})))
    tab = Tab.on_new_draft(ada, ladder, version=first.pk)
    assert next(iter(tab.saved())) == "bot.py"
    tab.submit("big")
    assert files_of(first.bot.submissions.get(version=2)).keys() == project.keys()

    last = "brain/part119/cells.py"
    assert last in tab.draft.kept
    third = upload(ada, ladder, "big", zipped(project | {last: "size = 0\n"}), "big.zip")
    source = f"/submissions/{third.pk}/source/"
    assert "size = 118" in tab.client.get(source, {"file": "brain/part118/cells.py"}).text
    assert "This file is binary" in tab.client.get(source, {"file": "names.txt"}).text
    [change] = tab.client.get(f"/submissions/{third.pk}/changes/").context["changes"]
    assert [line.text for line in change.hunks[0]] == ["size = 119", "size = 0"]


def test_a_refusal_from_before_the_view_reaches_the_page_in_words(tab):
    address, huge = f"/workbench/{tab.draft.pk}/files/", {"files": {"bot.py": "x" * 2**22}}
    answer = tab.client.post(address, huge, "application/json", HTTP_ACCEPT="application/json")
    assert "more text than" in refusal(answer, 413)


def test_submit_sent_twice_makes_one_version_and_after_an_edit_the_next(tab):
    assert [tab.submit().json()["title"] for _ in range(2)] == ["bot v1", "bot v1"]
    tab.save(FIRST_MOVE)
    assert tab.submit().json()["title"] == "bot v2"


def test_submit_asks_before_it_replaces_a_version_that_the_draft_never_saw(tab, ada, ladder):
    tab.submit()
    newer = upload(ada, ladder, "Bot")
    assert "bot v2 has arrived" in tab.client.get(f"/workbench/{tab.draft.pk}/").text
    asked = tab.submit()
    assert "bot v2" in refusal(asked, 409)
    assert asked.json()["newest"]["id"] == newer.pk
    assert tab.submit(over=newer.pk).json()["title"] == "bot v3"


def test_submit_never_sends_code_that_its_author_has_not_seen(tab, ada):
    Tab(ada, tab.draft, "b").save("someone else's")
    assert "changed elsewhere" in refusal(tab.submit())
    assert not Submission.objects.filter(bot__owner=ada.owner)


def test_a_team_shares_its_draft_and_whoever_leaves_keeps_only_their_own_text(
    tab, team, ada, bob, ladder
):
    tab.submit("ours", team)
    version = Submission.objects.get(bot__owner=team)
    shared = Tab.on_new_draft(ada, ladder, version=version.pk)
    bobs = Tab(bob, shared.draft, "b")
    shared.save("ada's")
    assert bobs.save("bob's").json()["theirs"]["by"] == "ada"

    teams.leave(team, bob)
    for answer in (bobs.save("bob's"), bobs.start(), bobs.submit("ours", team)):
        assert answer.status_code == 404
    copy = {"files": {"bot.py": "bob's"}, "like": shared.draft.pk}
    bobs.client.post("/ladders/duel/workbench/copy/", copy, "application/json")
    rescued = bob.owner.drafts.get()
    assert (rescued.files, rescued.source) == ({"bot.py": "bob's"}, None)
    assert "not one of yours" in refusal(Tab(bob, rescued).submit("ours", team))


def test_on_a_closed_ladder_a_draft_is_kept_and_nothing_plays(tab, ladder):
    run = tab.start().json()
    close_ladder(ladder)
    assert "ladder closed" in tab.client.get(f"/workbench/runs/{run['id']}/").json()["reason"]
    assert "is closed" in refusal(tab.start())
    assert "is closed" in refusal(tab.submit())
    assert tab.save("later").status_code == 200
    download = tab.client.get(f"/workbench/{tab.draft.pk}/download/").getvalue()
    assert zipfile.ZipFile(BytesIO(download)).read("bot.py") == b"later"


def test_a_language_that_is_no_longer_offered_is_told_at_once(tab, worker):
    Worker.objects.update(languages={"ruby": {"title": "Ruby", "version": "3"}})
    assert "no longer runs Python" in tab.client.get(f"/workbench/{tab.draft.pk}/").text
    assert "It offers Ruby" in tab.start().json()["reason"]
    assert list(Tab.on_new_draft(tab.user, tab.draft.ladder, language="ruby").saved()) == [
        "bot.txt"
    ]


def test_a_draft_that_has_changed_since_the_list_was_shown_is_not_deleted(tab):
    tab.save("an evening's work")
    tab.client.post(f"/workbench/{tab.draft.pk}/delete/", {"revision": 1})
    assert Draft.objects.exists()
    tab.client.post(f"/workbench/{tab.draft.pk}/delete/", {"revision": tab.revision})
    assert not Draft.objects.exists()


def test_drafts_and_runs_go_with_the_account_and_leave_others_files_alone(
    tab, worker, ada, bob, ladder, tmp_path, django_capture_on_commit_callbacks
):
    same_files = judged(worker, bob, ladder)
    stored = {path for path in (tmp_path / "files").rglob("*") if path.is_file()}
    tab.run(worker, LAST_MOVE)
    tab.run(worker, FIRST_MOVE)
    tab.start()
    with django_capture_on_commit_callbacks(execute=True):
        delete_account(ada)
    assert {path for path in (tmp_path / "files").rglob("*") if path.is_file()} == stored
    assert files_of(same_files) == {"bot.py": LAST_MOVE.encode()}
    left = [Draft.objects, Run.objects, Match.objects.filter(purpose="practice")]
    assert not any(rows.exists() for rows in [*left, Bot.with_practice.filter(is_practice=True)])
