from multiprocessing import get_context
from types import SimpleNamespace

import pytest
from django.test import Client, RequestFactory

from snowpit.accounts import limits


@pytest.fixture(autouse=True)
def clock(settings, tmp_path, monkeypatch):
    """Counts of its own, and a time that moves only when the test moves it."""
    settings.DATA = tmp_path
    clock = SimpleNamespace(now=6015, time=lambda: clock.now)
    monkeypatch.setattr(limits, "time", clock)
    return clock


def sign_in(name, password, address="192.0.2.1", path="/accounts/login/"):
    headers = {"X-Forwarded-For": address}
    return Client().post(path, {"username": name, "password": password}, headers=headers)


def test_a_lockout_holds_for_one_account_at_one_address(ada, bob, settings):
    settings.PROXIES = 1
    for number in range(9):
        spoofed = f"198.51.100.{number}, 192.0.2.1"
        assert sign_in(["ada", "ADA"][number % 2], "guess", spoofed).status_code == 200
    assert sign_in("ada", "guess", path="/admin/login/").status_code == 429

    locked = sign_in("ada", "ada's password")
    assert (locked.status_code, locked["Retry-After"]) == (429, "900")
    assert "Too many wrong passwords" in locked.text
    assert sign_in("bob", "bob's password").status_code == 302
    assert sign_in("ada", "ada's password", "192.0.2.2").status_code == 302


def test_a_token_cannot_be_used_to_guess_the_password(api, ada):
    script = api(ada)
    guesses = [script.post("/api/v1/account/deletion/", {"password": "guess"}) for _ in range(10)]
    assert [guess.status_code for guess in guesses] == [400] * 9 + [429]


@pytest.mark.parametrize(
    ("proxies", "forwarded", "address"),
    [
        (0, "192.0.2.9", "127.0.0.1"),
        (1, "192.0.2.9, 192.0.2.1", "192.0.2.1"),
        (2, "192.0.2.9, 192.0.2.1", "192.0.2.9"),
        (1, "", "127.0.0.1"),
        (1, "nonsense", "0.0.0.0"),
        (1, "2001:db8::5:6", "2001:db8::"),
        (1, "::ffff:192.0.2.1", "192.0.2.1"),
    ],
)
def test_the_address_is_the_one_that_our_own_proxy_saw(settings, proxies, forwarded, address):
    settings.PROXIES = proxies
    request = RequestFactory().get("/", headers={"X-Forwarded-For": forwarded})
    assert limits.client_address(request) == address


def test_each_account_has_its_own_allowance_apart_from_its_addresss(api, ada, bob, settings, clock):
    settings.REQUESTS_PER_MINUTE = settings.VISITOR_REQUESTS_PER_MINUTE = 2
    for client in (api(), api(ada), api(bob)):
        answers = [client.get("/api/v1/ladders/") for _ in range(3)]
        assert [answer.status_code for answer in answers] == [200, 200, 429]
    assert answers[-1]["Retry-After"] == "45"
    assert answers[-1].json()["error"]["code"] == "too_many"
    assert "Try again in 45 s" in api().get("/").text
    assert api().get("/healthz").status_code == 200
    clock.now += 45
    assert api().get("/").status_code == 200


def spend_fifty(_):
    allowed = 0
    for _ in range(50):
        try:
            limits.spend("one client", 120, limits.MINUTE, "tries")
        except limits.TooOften:
            continue
        allowed += 1
    return allowed


def test_processes_share_one_count():
    with get_context("fork").Pool(4) as pool:
        assert sum(pool.map(spend_fifty, range(4))) == 120


def test_old_counts_are_cleared_away(clock, tmp_path):
    for _ in range(5):
        limits.spend("one client", 1, limits.MINUTE, "tries")
        clock.now += 60
    assert len([file for file in (tmp_path / "cache").rglob("*") if file.is_file()]) == 2


def test_sign_ups_from_one_address_are_limited(db, settings):
    settings.SIGNUPS_PER_HOUR = 1
    forms = [{"username": name, "password": "a long walk"} for name in ("cleo", "dan")]
    assert [Client().post("/accounts/signup/", form).status_code for form in forms] == [302, 429]


@pytest.mark.parametrize("path", ["/upload/", "/api/v1/submissions/"])
def test_an_oversized_upload_is_refused_on_its_stated_length_alone(client, ada, path):
    client.force_login(ada)
    answer = client.post(path, CONTENT_LENGTH=str(300 * 2**20))
    assert answer.status_code == 413
    assert "This upload is 300.0 MB, and the limit is 50 MB." in answer.text
