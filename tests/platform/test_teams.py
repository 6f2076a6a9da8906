import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from snowpit.accounts.services import create_user
from snowpit.bots.versions import bring_back, retire
from snowpit.errors import Refused
from snowpit.profile.deletion import delete_account
from snowpit.teams import services
from tests.platform.competitions.classroom import admitted, as_team
from tests.platform.playing import FIRST_MOVE


@pytest.fixture
def team(ada):
    return services.create_team(ada, "Flurry")


def test_a_member_shares_the_teams_bots_from_accepting_until_leaving(team, ladder, ada, bob, api):
    def send(**more):
        file = SimpleUploadedFile("bot.py", FIRST_MOVE.encode())
        return client.post(
            "/api/v1/submissions/", {"ladder": "duel", "name": "bot", "file": file, **more}
        )

    client = api(bob)
    source = f"/api/v1/submissions/{admitted(as_team(team), ladder).pk}/source/"
    invitation = api(ada).post(f"/api/v1/teams/{team.pk}/invite/", {"username": "BOB"}).json()
    assert (client.get(source).status_code, send(team=team.pk).status_code) == (404, 400)
    client.post(f"/api/v1/team-invitations/{invitation['id']}/accept/")
    assert client.get(source).status_code == 200
    assert client.get(f"/api/v1/teams/{team.pk}/").json()["members"] in (
        ["ada", "bob"],
        ["bob", "ada"],
    )
    uploads = [send(team=team.pk).json(), send().json()]
    assert [(each["owner"], each["version"]) for each in uploads] == [("Flurry", 2), ("Flurry", 3)]
    client.post(f"/api/v1/teams/{team.pk}/leave/")
    assert client.get(source).status_code == 404


def test_nobody_plays_for_two_owners_on_one_ladder(team, ladder, ada, bob):
    admitted(as_team(team), ladder)
    with pytest.raises(Refused, match="ada already has a bot on that ladder as Flurry"):
        admitted(ada, ladder)
    own, invitation = admitted(bob, ladder), services.invite(team, "bob")
    with pytest.raises(Refused, match="bob already has a bot"):
        services.accept(invitation)
    assert list(team.members.all()) == [ada]
    retire(own.bot)
    services.accept(invitation)
    with pytest.raises(Refused, match="one owner only"):
        bring_back(own)


def test_the_bots_retire_with_the_last_member(team, ladder, ada, bob):
    bot = admitted(as_team(team), ladder).bot
    services.accept(services.invite(team, "bob"))
    services.leave(team, ada)
    assert bot.submissions.get().status == "active"
    delete_account(bob)
    assert bot.submissions.get().status == "retired"


@pytest.mark.parametrize("name", ["FLURRY", "Bob", "house"])
def test_a_team_cannot_pass_for_another_owner(team, bob, name):
    with pytest.raises(Refused, match="is taken"):
        services.create_team(bob, name)


def test_a_person_cannot_pass_for_a_team(team):
    with pytest.raises(Refused, match="is a team's"):
        create_user("FLURRY", None)


def test_invitations_count_towards_a_teams_size(team, bob, staff, settings):
    settings.TEAM_SIZE = 2
    services.invite(team, "bob")
    with pytest.raises(Refused, match="at most 2 members"):
        services.invite(team, "staff")
