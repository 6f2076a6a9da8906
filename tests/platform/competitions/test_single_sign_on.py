import socket
from pathlib import Path

import pytest
import requests
from django.contrib.auth import get_user
from django.test import Client

from snowpit.accounts.models import Identity, User
from snowpit.accounts.services import create_user
from snowpit.classes.enrolment import enrol
from snowpit.classes.progress import class_progress
from snowpit.classes.roster import read_roster
from snowpit.classes.students import Student
from snowpit.competitions.models import Competition
from snowpit.competitions.services import describe, found
from snowpit.sso import provider
from tests.platform.competitions.classroom import admitted, set_milestone
from tests.provider import register, running_provider, use_provider

CLEO = "cleo@snow.example"
CANVAS = Path(__file__).with_name("rosters") / "canvas-manual-posting.csv"


@pytest.fixture(scope="module")
def issuer():
    with running_provider() as address:
        yield address


@pytest.fixture(autouse=True)
def _set_up(settings, issuer, db):
    use_provider(settings, issuer)


@pytest.fixture
def arrive(issuer):
    """Signs in at the provider, and gives the client with the page that it ends on."""

    def arrive(email=CLEO, verified=True, subject="cleo", client=None, query="", **answer):
        register(issuer, subject, email, verified)
        client = client or Client(SERVER_NAME="localhost")
        there = client.get(f"/accounts/sso/{query}")["Location"]
        back = requests.post(there, {"sub": subject, **answer}, allow_redirects=False, timeout=30)
        client.back = back.headers["Location"]
        client.page = client.get(client.back, follow=True)
        return client

    return arrive


def test_a_rosters_student_arrives_in_their_place_and_the_link_is_dead(competition, arrive):
    [link] = enrol(competition, [Student("Cleo", CLEO)])
    assert not link.is_needed
    client = arrive(CLEO.upper())
    assert get_user(client) == link.member.user
    assert client.page.request["PATH_INFO"] == "/competitions/class/"
    assert "no longer works" in Client().get(link.path).text
    assert get_user(arrive("married@snow.example")) == link.member.user


def test_a_canvas_login_is_an_address_only_at_the_sites_own_domain(competition, arrive, settings):
    one, two = enrol(competition, read_roster(CANVAS.read_bytes()).checked())
    assert one.is_needed
    assert get_user(arrive("one@elsewhere.example", subject="stranger")) != one.member.user
    settings.OIDC_DOMAINS = ["snow.example", "staff.snow.example"]
    assert get_user(arrive("one@staff.snow.example", subject="staff")) != one.member.user
    assert get_user(arrive("one@snow.example")) == one.member.user
    assert "only for verified addresses at snow" in arrive("two@evil-snow.example").page.text
    by_link = arrive("2@snow.example", subject="two", query=f"?welcome={two.path.split('/')[2]}")
    assert get_user(by_link) == two.member.user


@pytest.mark.parametrize("verified", [False, "false", None])
def test_an_unverified_address_takes_no_place_until_it_is_verified(competition, arrive, verified):
    [link] = enrol(competition, [Student("Cleo", CLEO)])
    user = get_user(arrive(verified=verified))
    assert (user.email, user.memberships.count()) == ("", 0)
    assert get_user(arrive()) == user == competition.members.get(pk=link.member.pk).user


def test_nobody_gets_an_account_in_use_by_claiming_an_address(competition, arrive, ada, bob):
    User.objects.filter(pk=bob.pk).update(email=CLEO)
    describe(ada.memberships.get(), "Ada", "", CLEO)
    client = arrive()
    assert not get_user(client).is_authenticated
    wrong = client.post("/accounts/sso/account/", {"username": "ada", "password": "a guess"})
    assert "do not match" in wrong.text
    client.post("/accounts/sso/account/", {"new": ""})
    assert get_user(client).username == "cleo"
    assert not Identity.objects.filter(user__in=[ada, bob]).exists()


def test_with_passwords_off_one_is_given_once_to_connect(arrive, ada, staff, settings):
    settings.PASSWORDS_FOR_ALL, settings.REGISTRATION = False, "closed"
    for user, gets_in in ((ada, False), (staff, True)):
        client, given = Client(), {"username": user.username, "password": f"{user}'s password"}
        client.post("/accounts/login/", given)
        assert get_user(client).is_authenticated is gets_in
    assert Client().post("/accounts/signup/").url.startswith("/accounts/login/")
    client = arrive()
    assert "Registration is closed" in client.post("/accounts/sso/account/", {"new": ""}).text
    client.post("/accounts/sso/account/", {"username": "ada", "password": "ada's password"})
    assert get_user(client) == get_user(arrive()) == ada


def test_a_signed_in_owner_connects_only_after_giving_their_password(arrive, ada, bob):
    def connect(user, **given):
        (client := Client(SERVER_NAME="localhost")).force_login(user)
        client.post("/account/sso/", given)
        return arrive(client=client, query="?connect", subject=given.get("subject", "cleo"))

    assert get_user(connect(ada, subject="other")) != ada
    assert "You can now sign in with Snow U" in connect(ada, password="ada's password").page.text
    assert "belongs to another account" in connect(bob, password="bob's password").page.text
    client = arrive()
    assert get_user(client) == ada
    client.post("/account/sso/", {"password": "ada's password", "disconnect": ""})
    assert not ada.identities.exists()


def test_two_courses_give_one_account_with_what_was_handed_in(competition, ladder, teacher, arrive):
    second, third = (found(Competition(slug=name, title=name), teacher) for name in "bc")
    user = get_user(arrive(verified=False))
    [first] = enrol(competition, [Student("Cleo", CLEO)])
    enrol(second, [Student("Cleo", CLEO)])
    upload = admitted(first.member.user, ladder)
    assert get_user(arrive()) == user
    assert enrol(third, [Student("Cleo", CLEO)]) == []
    assert user.memberships.count() == 3
    [own] = (each for each in class_progress(set_milestone(ladder)) if each.member.user == user)
    assert own.submission == upload


def test_an_account_with_no_password_is_deleted_only_just_after_signing_in(arrive):
    client = arrive()
    assert "only way to sign in" in client.post("/account/sso/", {"disconnect": ""}).text
    session = client.session
    session["sso_at"] -= 601
    session.save()
    assert "sign in again" in client.post("/account/delete/").text
    arrive(client=client, query="?next=/account/delete/").post("/account/delete/")
    assert User.objects.count() == Identity.objects.count() == 0


def test_refusals_and_stale_answers_sign_nobody_in(arrive):
    declined = arrive(action="deny")
    assert "it was declined" in declined.page.text
    replayed = Client(SERVER_NAME="localhost")
    assert "out of date" in replayed.get(arrive(query="?next=//evil").back, follow=True).text
    User.objects.update(is_active=False)
    switched_off = arrive()
    assert "switched off" in switched_off.page.text
    assert not any(get_user(each).is_authenticated for each in (declined, replayed, switched_off))


@pytest.mark.parametrize("is_frozen", [False, True])
def test_a_provider_that_is_down_is_named_and_staff_still_sign_in(settings, monkeypatch, is_frozen):
    monkeypatch.setattr(provider, "SECONDS_TO_ANSWER", 0.2)
    with socket.socket() as port:
        port.bind(("127.0.0.1", 0))
        if is_frozen:
            port.listen()
        use_provider(settings, f"http://127.0.0.1:{port.getsockname()[1]}")
        assert "Snow U is not answering" in Client().get("/accounts/sso/", follow=True).text
    create_user("root", "a long password", staff=True)
    given = {"username": "root", "password": "a long password"}
    assert Client().post("/accounts/login/", given).status_code == 302
