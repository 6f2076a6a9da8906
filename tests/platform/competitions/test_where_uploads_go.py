"""An upload goes where the form says, or is refused."""

import re
from html import unescape

import pytest
from django.core.files.base import ContentFile

from snowpit.bots.models import Bot
from snowpit.ladders.models import Ladder
from snowpit.ladders.services import close_ladder, save_ladder
from snowpit.teams.services import create_team
from tests.platform.competitions.classroom import admitted, as_team, set_milestone
from tests.platform.forms import filled
from tests.platform.playing import FIRST_MOVE, upload


@pytest.fixture(autouse=True)
def _as_ada(client, ada):
    client.force_login(ada)


@pytest.fixture
def team(ada):
    return create_team(ada, "Flurry")


@pytest.fixture
def public(db):
    ladder = Ladder(slug="all", title="All", game="melding-snow", variant="standard", players=2)
    save_ladder(ladder)
    return ladder


def send(client, form):
    return client.post("/upload/", form | {"file": ContentFile(FIRST_MOVE, "bot.py")}, follow=True)


def owners():
    return [bot.owner.name for bot in Bot.objects.filter(name="bot").order_by("pk")]


@pytest.mark.parametrize("whose", ["ada", "Flurry"])
@pytest.mark.parametrize(
    "start", ["/submissions/{0.pk}/", "/bots/{0.bot_id}/", "/bots/{0.bot_id}/compare/"]
)
def test_a_link_from_a_bot_leads_to_its_next_version(
    client, ladder, public, ada, team, whose, start
):
    rejected = upload(ada if whose == "ada" else as_team(team), public, "bot", "words", "a.docx")
    [link] = re.findall(r'href="(/upload/\?[^"]+)"', client.get(start.format(rejected)).text)
    result = send(client, filled(client.get(unescape(link))))
    assert (owners(), rejected.bot.submissions.count()) == ([whose], 2)
    assert re.search(f"By <a[^>]*>{whose}</a>", result.text)


@pytest.mark.parametrize("as_released", [False, True])
def test_yourself_never_means_the_team(client, ladder, ada, team, as_released):
    theirs = admitted(as_team(team), ladder)
    form = filled(client.get("/upload/"), name="bot", owner=ada.owner_id)
    result = send(client, {"ladder": "duel", "name": "bot", "team": ""} if as_released else form)
    assert "already has a bot on that ladder as Flurry" in result.text
    assert theirs.bot.submissions.count() == 1


def test_a_script_that_names_no_owner_is_served_as_released(client, api, ladder, ada, team):
    theirs, form = admitted(as_team(team), ladder), {"ladder": "duel", "name": "bot"}
    send(client, form)
    send(client, form | {"team": team.pk})
    for more, status in (({}, 201), ({"personal": True}, 400)):
        sent = form | more | {"file": ContentFile(FIRST_MOVE, "bot.py")}
        assert api(ada).post("/api/v1/submissions/", sent).status_code == status
    assert (owners(), theirs.bot.submissions.count()) == (["Flurry"], 4)


def test_a_member_of_a_team_chooses_the_owner_until_one_plays_there(client, ladder, team):
    form = filled(client.get("/upload/?ladder=duel"), name="bot")
    assert "This field is required" in send(client, form).text
    admitted(as_team(team), ladder)
    assert filled(client.get("/upload/?ladder=duel"))["owner"] == str(team.pk)


def test_a_team_that_you_have_left_is_not_replaced_by_you(client, ladder, ada, team):
    link = f"/upload/?team={team.pk}"
    old = filled(client.get(link), name="bot")
    team.members.remove(ada)
    page = client.get(link)
    assert "not one of yours" in page.text
    assert filled(page)["owner"] == ""
    assert "not one of yours" in send(client, old).text
    assert owners() == []


@pytest.mark.parametrize(
    ("query", "said"),
    [("?ladder=duel", "Duel is closed"), ("?ladder=gone", "does not exist"), ("", "")],
)
def test_homework_never_goes_to_a_public_ladder_by_default(
    client, competition, ladder, public, query, said
):
    close_ladder(ladder)
    page = client.get(f"/upload/{query}")
    assert said in page.text
    assert "ladder=all" not in page.text
    assert "This field is required" in send(client, filled(page, name="bot")).text
    assert owners() == []


def test_a_ladder_that_closes_meanwhile_refuses_by_name(client, competition, ladder, public):
    set_milestone(ladder)
    form = filled(client.get("/upload/?ladder=duel"), name="bot")
    close_ladder(ladder)
    refused = send(client, form)
    assert "Duel is closed" in refused.text
    assert filled(refused)["ladder"] == ""
    milestones = client.get("/competitions/class/milestones/").text
    assert "Duel is closed" in milestones
    assert "/upload/?" not in milestones


def test_my_bots_has_my_teams_bots_for_me_alone(client, ladder, public, ada, bob, team):
    admitted(as_team(team), ladder, "shared")
    admitted(ada, public)
    assert "by Flurry" in client.get(f"/owners/{ada.owner_id}/").text
    client.force_login(bob)
    assert "shared" not in client.get(f"/owners/{ada.owner_id}/").text
