"""A form that is sent twice acts once."""

import re
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from datetime import timedelta
from pathlib import Path
from threading import Event

import pytest
from cryptography.fernet import InvalidToken
from django.core.files.base import ContentFile
from django.db import connection
from django.db.models import F
from django.test import Client

import snowpit
from snowpit.accounts.models import ApiToken, Invitation
from snowpit.bots.models import Submission
from snowpit.challenges.models import Challenge
from snowpit.classes.enrolment import enrol
from snowpit.classes.links import live_link
from snowpit.classes.models import Milestone
from snowpit.classes.students import Student
from snowpit.pages import sending_once
from snowpit.pages.models import SentForm
from snowpit.profile import views as profile
from snowpit.tournaments.models import Tournament
from tests.platform.competitions.classroom import admitted
from tests.platform.forms import filled
from tests.platform.playing import FIRST_MOVE, LAST_MOVE, house

LATER = "2999-01-01T12:00"


def browser_of(user=None):
    client = Client(enforce_csrf_checks=True)
    if user:
        client.force_login(user)
    return client


def twice(client, path, data):
    """As a double click: the second leaves before the first one's cookies have arrived."""
    cookies = deepcopy(client.cookies)
    first = client.post(path, data)
    client.cookies = cookies
    return first, client.post(path, data)


def token_in(page):
    return re.search(r"snow_[0-9a-f]{40}", page.text)[0]


def age_forms(**by):
    SentForm.objects.update(sent_at=F("sent_at") - timedelta(**by))


def test_every_posted_form_carries_a_key():
    keyless = [
        path.name
        for path in Path(snowpit.__file__).parent.glob("*/templates/*/*.html")
        for form in re.findall(r'(?s)<form[^>]*method="post".*?</form>', path.read_text())
        if path.parent.name != "play" and not re.search("form_tokens|pages/fields.html", form)
    ]
    assert keyless == []


@pytest.mark.parametrize(
    ("path", "typed", "made"),
    [
        ("/account/", {"name": "laptop"}, ApiToken),
        ("/staff/invitations/", {"note": "club"}, Invitation),
        ("/ladders/duel/tournaments/new/", {"title": "Cup", "deadline": LATER}, Tournament),
        ("/competitions/class/milestones/new/", {"title": "One", "deadline": LATER}, Milestone),
    ],
)
def test_one_page_makes_one_thing_and_a_fresh_page_another(competition, staff, path, typed, made):
    competition.members.create(user=staff, role="organiser")
    client = browser_of(staff)
    for count in (1, 2):
        first, second = twice(client, path, filled(client.get(path), **typed))
        assert made.objects.count() == count
        assert (second.content, second.headers) == (first.content, first.headers)


def test_a_double_click_spends_one_challenge_and_a_later_one_is_told(ladder, ada):
    client, path = browser_of(ada), f"/bots/{admitted(ada, ladder).bot_id}/challenge/"
    form = filled(client.get(path), opponent1=house(ladder, "greedy").pk)
    first, second = twice(client, path, form)
    assert first["Location"] == second["Location"]
    age_forms(minutes=1)
    assert "had been sent already" in client.post(path, form, follow=True).text
    assert Challenge.objects.count() == 1


def test_an_upload_is_a_repeat_only_with_the_same_file(ladder, ada):
    client = browser_of(ada)
    form = filled(client.get("/upload/"), name="mine")
    for source in (LAST_MOVE, LAST_MOVE, FIRST_MOVE):
        client.post("/upload/", form | {"file": ContentFile(source, "bot.py")})
    made = Submission.objects.filter(bot__name="mine")
    assert [each.status for each in made] == ["pending", "pending"]


def test_a_second_import_shows_the_same_links_and_the_database_holds_none(competition, teacher):
    client, path = browser_of(teacher), "/competitions/class/roster/"
    roster = ContentFile("Name,Email\nCleo,cleo@example.org\n", "class.csv")
    preview = client.post(path, filled(client.get(path), file=roster))
    first, second = twice(client, f"{path}import/", filled(preview))
    [key] = re.findall(r"/welcome/([\w-]+)/", second.text)
    assert second.text == first.text
    assert live_link(key)
    assert "no-store" in second["Cache-Control"]
    stored = bytes(SentForm.objects.get().answer)
    assert key.encode() not in stored
    with pytest.raises(InvalidToken):
        sending_once._unseal(stored, bytes.fromhex(SentForm.objects.get().digest))


def test_reloading_new_links_does_not_replace_them(competition, teacher):
    enrol(competition, [Student("Cleo", "cleo@example.org")])
    client = browser_of(teacher)
    form = filled(client.get("/competitions/class/members/"))
    first, _ = twice(client, "/competitions/class/links/", form)
    assert live_link(re.search(r"/welcome/([\w-]+)/", first.text)[1])


def test_a_double_click_on_sign_up_signs_in(db):
    client, path = browser_of(), "/accounts/signup/"
    twice(client, path, filled(client.get(path), username="cleo", password="a walk in the snow"))
    assert "Welcome, cleo" in client.get("/account/").text


def test_an_answer_is_for_its_own_session_alone(ada):
    client = browser_of(ada)
    form = filled(client.get("/account/"), name="laptop")
    client.post("/account/", form)
    del client.cookies["sessionid"]
    assert client.post("/account/", form)["Location"].startswith("/accounts/login/")


def test_an_old_answer_is_wiped_and_still_nothing_is_done_twice(ada):
    client = browser_of(ada)
    form = filled(client.get("/account/"), name="laptop")
    client.post("/account/", form)
    age_forms(hours=2)
    sending_once.forget_old_forms()
    again = client.post("/account/", form)
    assert (again.status_code, ada.tokens.count()) == (409, 1)
    age_forms(days=14)
    sending_once.forget_old_forms()
    assert not SentForm.objects.exists()


def test_a_refused_form_may_be_sent_again(ladder, ada):
    client = browser_of(ada)
    form = filled(client.get("/upload/"), name="mine")
    for is_open, status in ((False, 200), (True, 302)):
        ladder.is_open = is_open
        ladder.save()
        sent = form | {"file": ContentFile(LAST_MOVE, "bot.py")}
        assert client.post("/upload/", sent).status_code == status


def test_a_script_that_sends_no_key_acts_each_time(ada):
    client = browser_of(ada)
    twice(client, "/account/", filled(client.get("/account/"), name="laptop", form_key=None))
    assert ada.tokens.count() == 2


def test_a_request_that_arrives_during_the_first_waits_for_its_answer(
    transactional_db, ada, monkeypatch
):
    client, waiting, issue = browser_of(ada), Event(), profile.issue_token
    form = filled(client.get("/account/"), name="laptop")
    monkeypatch.setattr(sending_once, "sleep", lambda seconds: waiting.set())
    monkeypatch.setattr(profile, "issue_token", lambda *given: waiting.wait(20) and issue(*given))

    def send(_):
        tab = browser_of()
        tab.cookies = deepcopy(client.cookies)
        try:
            return token_in(tab.post("/account/", form))
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as pool:
        first, second = pool.map(send, range(2))
    assert (first, ada.tokens.count()) == (second, 1)
