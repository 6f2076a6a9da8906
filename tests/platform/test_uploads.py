import io
import zipfile

import pytest

from snowpit.background.worker import MatchWorker
from snowpit.bots.models import Bot, Submission
from snowpit.bots.versions import activate, judge, retire
from snowpit.errors import Refused, TooMany, Unavailable
from snowpit.matches.models import Match
from snowpit.operations.equipment import find_equipment
from snowpit.ratings.selectors import standings
from tests.platform.playing import (
    FIRST_MOVE,
    LAST_MOVE,
    house,
    judged,
    play_rated,
    rating_of,
    upload,
)
from tests.uploads import zipped


def playing(ladder):
    return [str(e.submission) for e in standings(ladder.season) if not e.submission.is_house]


def test_a_sound_bot_passes_its_trial_and_joins_the_standings(worker, ladder, ada):
    assert judged(worker, ada, ladder).status == "active"
    assert playing(ladder) == ["bot v1"]
    assert Match.objects.get().counted is False


def test_a_zip_runs_with_its_helpers_and_data(worker, ladder, ada):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("mine/bot.py", "import helper\n" + LAST_MOVE)
        archive.writestr("mine/helper.py", "assert open('data.txt').read() == 'snow'")
        archive.writestr("mine/data.txt", "snow")
    submission = judged(worker, ada, ladder, source=packed.getvalue(), filename="mine.zip")
    assert (submission.status, submission.reason) == ("active", "")


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("import json\nimport torch\n", "bot.py, line 2: No module named 'torch'"),
        ("def broken(:\n", "line 1"),
        ("x = 0\nprint('\\0')\n1 / x\n", "ZeroDivisionError"),
        (LAST_MOVE.replace('turn["legal"][-1]', '"dance"'), "dance"),
        ("", "empty"),
        (b"%PDF-1.7\n\0\0", "PDF"),
    ],
    ids=["import", "syntax", "crash", "illegal", "empty", "pdf"],
)
def test_a_broken_bot_is_rejected_with_the_cause(worker, ladder, ada, settings, source, said):
    submission = judged(worker, ada, ladder, source=source)
    assert submission.status == "rejected"
    assert said in submission.reason
    assert str(settings.DATA) not in submission.reason
    is_code = said not in ("empty", "PDF")
    assert ('taken as Python, with the entry point "bot.py".' in submission.reason) == is_code


def test_a_failed_trial_names_what_the_site_lacks(worker, ladder, ada):
    files = {"bot.py": "def load():\n    import torch\nload()", "requirements.txt": "torch"}
    submission = judged(worker, ada, ladder, source=zipped(files), filename="mine.zip")
    assert "requirements.txt asks for torch, but nothing is installed." in submission.reason


def test_only_its_owner_is_told_which_file_was_chosen(worker, ladder, ada, bob, api, client):
    files = {"src/<i>player.py": LAST_MOVE, "setup.py": "import setuptools"}
    submission = judged(worker, ada, ladder, source=zipped(files), filename="mine.zip")
    address = f"/api/v1/submissions/{submission.pk}/"
    assert api(ada).get(address).json()["entry"] == "src/<i>player.py"
    assert api(bob).get(address).json()["entry"] is None
    client.force_login(ada)
    page = client.get(api(ada).get(address).json()["page"]).text
    assert 'in Python, starting from <code id="entry">src/&lt;i&gt;player.py</code>' in page


def test_an_upload_cannot_read_the_sites_secrets(worker, ladder, ada, settings):
    secret = settings.DATA / "secret-key"
    assert secret.read_text()
    submission = judged(worker, ada, ladder, source=f"open({str(secret)!r}).read()\n{LAST_MOVE}")
    assert "PermissionError" in submission.reason


def test_a_new_version_takes_over_only_once_it_has_passed(worker, ladder, ada):
    judged(worker, ada, ladder)
    upload(ada, ladder, "BOT", FIRST_MOVE)
    assert playing(ladder) == ["bot v1"]
    worker.play_waiting_matches()
    assert playing(ladder) == ["bot v2"]


def test_version_1_keeps_playing_when_version_2_is_rejected(worker, ladder, ada):
    judged(worker, ada, ladder)
    assert judged(worker, ada, ladder, source="raise SystemExit").status == "rejected"
    assert playing(ladder) == ["bot v1"]


def test_version_3_plays_though_version_2_finishes_its_trial_later(ladder, ada):
    first, second, third = (upload(ada, ladder, source=f"# {n}\n{LAST_MOVE}") for n in range(3))
    for submission in (first, third, second):
        judge(submission, None)
    assert playing(ladder) == ["bot v3"]


def test_going_back_resumes_the_old_rating_and_a_new_version_starts_afresh(worker, ladder, ada):
    first = judged(worker, ada, ladder)
    play_rated(worker, ladder, first, house(ladder, "random"))
    assert rating_of(judged(worker, ada, ladder, source=FIRST_MOVE)).games == 0
    activate(first)
    assert (playing(ladder), rating_of(first).games) == (["bot v1"], 2)


@pytest.mark.slow
def test_the_same_bytes_resume_their_rating_under_any_of_the_owners_names(worker, ladder, ada, bob):
    rating = rating_of(judged(worker, ada, ladder))
    assert rating_of(judged(worker, ada, ladder)) == rating
    assert rating_of(judged(worker, ada, ladder, "twin", filename="twin.py")) == rating
    assert rating_of(judged(worker, bob, ladder)) != rating


def test_a_rejected_version_cannot_be_made_to_play(ladder, ada):
    with pytest.raises(Refused, match="has not passed a trial"):
        activate(upload(ada, ladder, source=""))


def test_retiring_stops_the_version_in_play_and_the_one_on_trial(worker, ladder, ada):
    first = judged(worker, ada, ladder)
    second = upload(ada, ladder, source=FIRST_MOVE)
    retire(first.bot)
    judge(second, None)
    assert playing(ladder) == []
    assert second.seats.get().match.status == "cancelled"


@pytest.mark.parametrize("name", ["", " ", "x" * 41, "bell\a", "HOUSE:greedy"])
def test_a_bad_name_is_refused_and_changes_nothing(ladder, ada, name):
    with pytest.raises(Refused, match=r"[Nn]ame"):
        upload(ada, ladder, name)
    assert not Bot.objects.filter(owner=ada.owner).exists()


@pytest.mark.parametrize(
    ("limit", "value", "error", "said"),
    [
        ("UPLOADS_PER_HOUR", 1, TooMany, "1 uploads an hour"),
        ("BOTS_PER_LADDER", 1, Refused, "1 bots on a ladder"),
        ("OWNER_STORAGE_MB", 0, Refused, "0 MB of storage"),
    ],
)
def test_each_limit_is_named_when_it_is_reached(ladder, ada, settings, limit, value, error, said):
    upload(ada, ladder, "first")
    setattr(settings, limit, value)
    with pytest.raises(error, match=said):
        upload(ada, ladder, "second")
    assert Submission.objects.filter(bot__owner=ada.owner).count() == 1


def test_a_closed_ladder_takes_no_uploads(ladder, ada):
    ladder.is_open = False
    with pytest.raises(Refused, match="Duel is closed"):
        upload(ada, ladder)


def test_a_store_that_fails_is_not_blamed_on_the_bot(ladder, ada, tmp_path):
    (tmp_path / "files").write_text("a file, where the store's folder should be")
    with pytest.raises(Unavailable, match="no fault of your bot"):
        upload(ada, ladder)
    assert not ada.owner.bots.exists()


def test_with_no_sandbox_nothing_uploaded_runs_and_uploads_are_told_why(ladder, ada):
    waiting = upload(ada, ladder)
    bare = MatchWorker(find_equipment("no-such-sandbox"))
    bare.report()
    assert play_rated(bare, ladder, house(ladder, "greedy"), house(ladder, "random")).games == 2
    assert waiting.seats.get().match.attempt == 0
    with pytest.raises(Refused, match=r"no working sandbox.*no-such-sandbox"):
        upload(ada, ladder)
