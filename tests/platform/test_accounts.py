import re

import pytest
from django.contrib.auth import get_user
from django.core.files.storage import default_storage
from django.test import Client

from snowpit.accounts.models import Invitation, User
from snowpit.accounts.services import create_user
from snowpit.ratings.selectors import standings
from tests.platform.playing import FIRST_MOVE, house, judged, play_rated, upload

PASSWORD = "a long walk in the snow"


def sign_up(name="cleo", **more):
    return Client().post("/accounts/signup/", {"username": name, "password": PASSWORD} | more)


def signs_in(name, password):
    client = Client()
    client.post("/accounts/login/", {"username": name, "password": password})
    return get_user(client).is_authenticated


def choose_password(link):
    client = Client()
    form = client.get(link, follow=True).request["PATH_INFO"]
    return client.post(form, {"new_password1": PASSWORD, "new_password2": PASSWORD})


def test_a_new_account_signs_in_by_its_name_in_any_case(db):
    assert sign_up("Cleo")["Location"] == "/upload/"
    assert signs_in(" cLEO ", PASSWORD)


@pytest.mark.parametrize(
    ("given", "said"),
    [
        ({"name": "ADA"}, "That name is taken"),
        ({"name": "House"}, "kept for the house bots"),
        ({"name": "a\0b"}, "Null characters"),
        ({"password": "password"}, "too common"),
        ({"email": "nowhere"}, "valid email"),
    ],
)
def test_a_bad_sign_up_says_why_and_makes_nothing(ada, given, said):
    assert said in sign_up(**given).text
    assert User.objects.count() == 1


def test_closed_registration_takes_nobody(db, settings):
    settings.REGISTRATION = "closed"
    assert "Registration is closed" in sign_up().text
    assert not User.objects.exists()


def test_an_invitation_works_as_often_as_it_says_however_it_is_typed(client, staff, settings):
    settings.REGISTRATION = "invitation"
    client.force_login(staff)
    client.post("/staff/invitations/", {"note": "class", "uses_left": 1})
    code = Invitation.objects.get().code
    assert "unknown or used up" in sign_up(code="guess").text
    assert "kept for the house" in sign_up("house", code=code).text
    assert sign_up(code=f" {code[:5].lower()}-{code[5:]} ").status_code == 302
    assert "unknown or used up" in sign_up("dan", code=code).text


def test_a_token_is_shown_once_and_works_until_it_is_revoked(client, ada):
    client.force_login(ada)
    key = re.search(r"snow_\w+", client.post("/account/", {"name": "laptop"}).text)[0]
    script = Client(headers={"Authorization": f"Token {key}"})
    assert key not in client.get("/account/").text
    assert script.get("/api/v1/account/").json()["name"] == "ada"
    client.post(f"/account/tokens/{ada.tokens.get().pk}/revoke/")
    assert script.get("/api/v1/account/").status_code == 401


def test_changing_the_password_needs_the_old_one_and_signs_other_browsers_out(client, ada):
    other = Client()
    for browser in (client, other):
        browser.force_login(ada)
    wrong = client.post("/account/password/", {"password": "no", "new_password": PASSWORD})
    assert "not your password" in wrong.text
    client.post("/account/password/", {"password": "ada's password", "new_password": PASSWORD})
    assert [b.get("/account/").status_code for b in (client, other)] == [200, 302]
    assert signs_in("ada", PASSWORD)


def test_a_reset_link_from_staff_works_once_and_lifts_a_lockout(client, ada, staff):
    for _ in range(10):
        signs_in("ada", "forgotten")
    assert "sends no mail" in client.get("/accounts/reset/").text
    client.force_login(staff)
    page = client.post("/staff/reset-link/", {"username": "Ada"}).text
    link = re.search(r"/accounts/reset/[\w/-]+", page)[0]
    choose_password(link)
    assert signs_in("ada", PASSWORD)
    assert "has been used" in choose_password(link).text


def test_ordinary_staff_cannot_take_over_an_administrator(client, ada, staff):
    User.objects.filter(pk=ada.pk).update(is_staff=True)
    client.force_login(ada)
    assert "Only an administrator" in client.post("/staff/reset-link/", {"username": "staff"}).text


def test_a_mailed_link_leads_to_the_sites_own_address(client, db, settings, mailoutbox, tmp_path):
    settings.SENDS_MAIL, settings.SITE_URL, settings.DATA = True, "https://pit.example", tmp_path
    create_user("cleo", "the old password", email="cleo@example.org")
    client.post("/accounts/reset/", {"email": "Cleo@example.org"}, headers={"Host": "localhost"})
    choose_password(re.search(r"https://pit\.example(/\S+)", mailoutbox[0].body)[1])
    assert signs_in("cleo", PASSWORD)


def test_deletion_erases_the_person_and_their_source_but_keeps_results(
    client, worker, ladder, ada, bob, django_capture_on_commit_callbacks
):
    own = judged(worker, ada, ladder, source=FIRST_MOVE + "# built by no other test\n")
    match = play_rated(worker, ladder, own, house(ladder, "greedy"))
    shared = upload(ada, ladder, "twin", FIRST_MOVE)
    upload(bob, ladder, "twin", FIRST_MOVE)
    builds = f"builds/{own.archive}"
    assert default_storage.listdir(builds)[1]

    client.force_login(ada)
    with django_capture_on_commit_callbacks(execute=True):
        client.post("/account/delete/", {"password": "ada's password"})

    assert not User.objects.filter(username="ada").exists()
    assert not default_storage.exists(own.source_file)
    assert not default_storage.listdir(builds)[1]
    assert default_storage.exists(shared.source_file)
    assert own not in [entry.submission for entry in standings(ladder.season)]
    seats = client.get(f"/api/v1/matches/{match.pk}/").json()["seats"]
    assert seats[0]["owner"].startswith("former member")


def test_the_last_administrator_cannot_be_deleted(client, staff):
    client.force_login(staff)
    page = client.post("/account/delete/", {"password": "staff's password"})
    assert "only administrator" in page.text
    assert User.objects.exists()
