import pytest
from django.contrib import admin
from django.urls import reverse
from prometheus_client.parser import text_string_to_metric_families

from snowpit.accounts.services import issue_token
from snowpit.ladders.models import Ladder
from snowpit.matches.models import Match
from tests.platform.playing import house, judged, play_rated, queue_rated, upload


@pytest.fixture
def busy(worker, ladder, ada):
    """Ten games played, one match set aside and one trial waiting."""
    table = ladder, house(ladder, "greedy"), house(ladder, "random")
    play_rated(worker, *table, deals=5)
    broken = Match.objects.filter(pk=queue_rated(*table).pk)
    broken.update(status="failed", failures=8, error="<b>The disk is full</b>")
    upload(ada, ladder)


def test_anyone_sees_the_figures_and_only_staff_the_errors(busy, client, worker, staff):
    public = client.get("/status/").text
    assert "1 set aside" in public
    assert "disk is full" not in public
    assert worker.name not in public
    client.force_login(staff)
    assert "&lt;b&gt;The disk is full" in client.get("/status/").text


def test_only_staff_may_retry_what_was_set_aside(busy, client, ada, staff):
    for user, set_aside in [(ada, 1), (staff, 0)]:
        client.force_login(user)
        client.post("/status/retry/")
        assert Match.objects.filter(status="failed").count() == set_aside


def test_prometheus_reads_the_metrics_with_a_staff_token(busy, client, ada, staff):
    def scrape(user):
        return client.get("/metrics", headers={"Authorization": f"Bearer {issue_token(user, 'p')}"})

    assert scrape(ada).status_code == 404
    found = {
        (sample.name.removeprefix("snowpit_"), *sample.labels.values()): sample.value
        for family in text_string_to_metric_families(scrape(staff).text)
        for sample in family.samples
    }
    wanted = {
        ("workers",): 1,
        ("games_per_minute",): 2,
        ("matches_set_aside",): 1,
        ("matches_queued", "trial"): 1,
    }
    assert wanted.items() <= found.items()


@pytest.mark.slow
def test_every_admin_list_opens_and_so_does_its_first_row(worker, ladder, ada, staff, client):
    play_rated(worker, ladder, judged(worker, ada, ladder), house(ladder, "greedy"))
    client.force_login(staff)
    for model in admin.site._registry:
        name = f"admin:{model._meta.app_label}_{model._meta.model_name}"
        assert client.get(reverse(f"{name}_changelist")).status_code == 200
        if row := model.objects.first():
            assert client.get(reverse(f"{name}_change", args=[row.pk])).status_code == 200


@pytest.mark.parametrize(
    ("game", "players", "said"),
    [
        ("avalanche", 5, None),
        ("chess", 2, "There is no game"),
        ("avalanche", 9, "is for 2 to 6 players"),
        ("snowball-fight", 2, "cannot be rated"),
    ],
)
def test_a_ladder_made_in_the_admin_is_checked_and_gets_house_bots(
    client, staff, game, players, said
):
    client.force_login(staff)
    form = {"slug": "club", "title": "Club", "game": game, "players": players, "is_open": "on"}
    form |= {"startup_ms": 5000, "game_ms": 1000, "increment_ms": 20, "memory_mb": 512}
    response = client.post(reverse("admin:ladders_ladder_add"), form)
    if said:
        assert said in response.text
        assert not Ladder.objects.exists()
    else:
        assert house(Ladder.objects.get(), "greedy").entries.get().listed


def test_monitors_may_call_the_site_by_any_name(staff, api, settings):
    settings.ALLOWED_HOSTS = ["localhost"]
    codes = [
        api(staff).get(path, headers={"Host": "site:8000"}).status_code
        for path in ("/metrics", "/healthz", "/status/")
    ]
    assert codes == [200, 200, 400]
