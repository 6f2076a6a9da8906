"""Joining by code or by roster, and what a sign-in link may open."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from snowpit.accounts.models import Owner, User
from snowpit.accounts.services import create_user
from snowpit.classes import enrolment, links
from snowpit.classes.models import SignInLink
from snowpit.classes.students import Student
from snowpit.competitions import services
from snowpit.competitions.models import Competition
from snowpit.errors import Refused
from snowpit.organising.removal import remove_member
from snowpit.profile.deletion import delete_account
from tests.platform.competitions.classroom import admitted

CLEO = Student("Cleo Hail", "cleo@example.org", "103", row=2)
PASSWORD = {"password": "a long walk in the snow"}


def outcomes(competition, *students):
    return [(step.username, step.outcome) for step in enrolment.plan(competition, students)]


def test_staff_found_a_competition_for_an_organiser_and_others_only_if_allowed(
    api, staff, ada, settings
):
    given = {"slug": "club", "title": "Club", "organiser": "ADA"}
    assert api(staff).post("/api/v1/competitions/", given).status_code == 201
    assert api(ada).get("/api/v1/competitions/club/").json()["organising"]
    settings.ANYONE_MAY_ORGANISE = True
    given = {"slug": "own", "title": "Own", "organiser": "staff"}
    assert api(ada).post("/api/v1/competitions/", given).status_code == 201
    assert Competition.objects.get(slug="own").members.get().user == ada


def test_a_code_admits_however_it_is_typed_until_it_is_turned_off(competition, api):
    cleo, code = api(create_user("cleo", None)), competition.code
    assert cleo.get("/api/v1/ladders/duel/").status_code == 404
    assert (
        cleo.post("/api/v1/join/", {"code": f"{code[:5]} - {code[5:]}".lower()}).json()["slug"]
        == "class"
    )
    assert cleo.get("/api/v1/ladders/duel/").status_code == 200
    services.set_joining(competition, by_code=False)
    for typed in (code, "-"):
        with pytest.raises(Refused, match="No competition has that code"):
            services.join(User.objects.get(username="cleo"), typed)


def test_a_removed_members_bots_retire_and_the_last_organiser_stays(
    competition, ladder, ada, bob, teacher
):
    gone, kept = admitted(ada, ladder), admitted(bob, ladder)
    remove_member(competition.members.get(user=ada))
    assert [each.bot.submissions.get().status for each in (gone, kept)] == ["retired", "active"]
    with pytest.raises(Refused, match="only organiser"):
        services.set_role(competition.members.get(user=teacher), "member")


def test_a_closed_season_keeps_its_table_while_the_next_goes_on(
    competition, ladder, ada, bob, teacher, api
):
    def owners(season):
        rows = client.get(f"/api/v1/ladders/duel/standings/?season={season}").json()["results"]
        return {row["owner"] for row in rows} - {"house"}

    client, first = api(teacher), admitted(ada, ladder)
    assert client.post("/api/v1/ladders/duel/close-season/").json()["closed_at"]
    with pytest.raises(Refused, match="closed"):
        admitted(bob, ladder)
    assert client.post("/api/v1/ladders/duel/open-season/").json()["number"] == 2
    ladder.refresh_from_db()
    admitted(bob, ladder)
    api(ada).post(f"/api/v1/bots/{first.bot_id}/retire/")
    assert (owners(1), owners(2)) == ({"ada"}, {"bob"})


def test_a_preview_changes_nothing_and_a_second_import_adds_nobody(competition, teacher, api):
    def send(**more):
        file = SimpleUploadedFile("class.csv", b"Name,Email\nCleo Hail,cleo@example.org\n")
        return (
            api(teacher).post("/api/v1/competitions/class/roster/", {"file": file, **more}).json()
        )

    assert (send()["students"][0]["outcome"], competition.members.count()) == ("new", 3)
    assert [link["member"]["username"] for link in send(confirm=True)["links"]] == ["cleo"]
    again = send(confirm=True)
    assert (again["students"][0]["outcome"], again["links"]) == ("member", [])


def test_a_roster_is_imported_whole_or_not_at_all(competition, monkeypatch):
    def fail(links):
        assert User.objects.filter(username="cleo").exists()
        raise Refused("No more.")

    monkeypatch.setattr(enrolment, "store_links", fail)
    with pytest.raises(Refused, match="No more"):
        enrolment.enrol(competition, [CLEO, Student("Dag", row=3)])
    assert not User.objects.filter(username="cleo").exists()


def test_a_name_taken_while_an_import_waits_for_the_lock_refuses_it(competition, monkeypatch):
    monkeypatch.setattr(competition, "lock", lambda: Owner.objects.create(kind="team", name="Cleo"))
    with pytest.raises(Refused, match="have changed"):
        enrolment.enrol(competition, [CLEO])


def test_an_import_that_would_differ_from_its_preview_is_refused(competition):
    named = [Student(username="cleo")]
    previewed = enrolment.fingerprint(enrolment.plan(competition, named))
    create_user("cleo", "a stranger's")
    with pytest.raises(Refused, match="changed since the preview"):
        enrolment.enrol(competition, named, previewed)


def test_an_account_is_recognised_by_its_name_and_never_by_a_look_alike(competition):
    create_user("cleo", "a stranger's", email="other@example.org")
    create_user("mimic", "a stranger's", email=CLEO.email)
    assert outcomes(competition, CLEO) == [("cleo2", "new")]
    assert outcomes(competition, Student(username="Cleo")) == [("cleo", "existing")]
    assert outcomes(competition, Student(username="cleo", email=CLEO.email)) == [("cleo2", "new")]
    assert outcomes(competition, Student(username="ADA")) == [("ada", "member")]


def test_a_link_signs_in_once_and_then_the_account_is_the_students_alone(competition, client):
    [link] = enrolment.enrol(competition, [CLEO])
    assert "Cleo Hail" in client.get(link.path).text
    assert client.post(link.path, PASSWORD).url == "/competitions/class/"
    assert client.get("/api/v1/account/").json() | {"quotas": 0} == {
        "name": "cleo",
        "email": "",
        "is_staff": False,
        "quotas": 0,
    }
    assert "no longer works" in client.post(link.path, {"password": "the organiser's own"}).text
    assert User.objects.get(username="cleo").check_password(PASSWORD["password"])
    with pytest.raises(Refused, match="is its owner's"):
        links.reissue_links(competition, link.member)


def test_no_link_is_made_to_an_account_that_the_roster_did_not_make(competition, staff):
    create_user("scripted", None)
    named = [Student(username=name) for name in ("staff", "scripted", "ada")]
    assert enrolment.enrol(competition, named) == []
    assert competition.members.count() == 5
    assert links.reissue_links(competition) == []


def test_another_organisers_roster_cannot_reach_an_unclaimed_account(competition, bob):
    enrolment.enrol(competition, [CLEO])
    other = services.found(Competition(slug="other", title="Other"), bob)
    assert outcomes(other, Student(username="cleo")) == [("cleo2", "new")]


SPOILERS = {
    "replaced": lambda member: links.reissue_links(member.competition),
    "expired": lambda member: SignInLink.objects.update(expires_at=timezone.now()),
    "made staff": lambda member: User.objects.filter(pk=member.user_id).update(is_staff=True),
    "given a password": lambda member: User.objects.filter(pk=member.user_id).update(password="x"),
    "given a competition": lambda member: services.found(Competition(slug="x"), member.user),
}


@pytest.mark.parametrize("how", SPOILERS)
def test_a_link_stops_working_once(competition, how):
    [link] = enrolment.enrol(competition, [CLEO])
    key = link.path.split("/")[2]
    assert links.live_link(key)
    SPOILERS[how](link.member)
    assert links.live_link(key) is None


def test_a_member_who_joined_by_code_can_be_given_a_name_and_id(
    competition, ada, bob, teacher, api, client
):
    first, second = (competition.members.get(user=user).pk for user in (ada, bob))
    client.force_login(teacher)
    client.post(f"/competitions/class/members/{first}/", {"name": "Ada L", "student_id": "A1"})
    assert outcomes(competition, Student(student_id="a1")) == [("ada", "member")]

    def change(**given):
        return api(teacher).patch(f"/api/v1/competitions/class/members/{second}/", given).json()

    assert "already that of Ada L" in change(student_id="a1", role="organiser")["error"]["message"]
    change(name="Bob")
    assert change(student_id="B2").items() >= {"name": "Bob", "role": "member"}.items()


@pytest.mark.parametrize("student", [CLEO, Student("Cleo Hail", username="cleo", row=2)])
def test_one_who_is_removed_before_signing_in_gets_a_link_from_the_next_roster(
    competition, student
):
    [first] = enrolment.enrol(competition, [student])
    remove_member(first.member)
    [second] = enrolment.enrol(competition, [student])
    assert second.member.username == "cleo"
    assert links.live_link(second.path.split("/")[2])


def test_a_removed_student_is_given_their_own_account_back(competition):
    [link] = enrolment.enrol(competition, [CLEO])
    links.claim(link.member.link, "her own password", "")
    remove_member(competition.members.get(student_id=CLEO.student_id))
    assert outcomes(competition, CLEO) == [("cleo", "existing")]


def test_a_student_who_deleted_their_account_gets_a_new_one_in_the_same_row(competition):
    [first] = enrolment.enrol(competition, [CLEO])
    delete_account(first.member.user)
    [second, _] = enrolment.enrol(competition, [CLEO, Student("Dag", student_id="104", row=3)])
    assert competition.members.get(student_id="103", user__username="cleo") == first.member
    assert links.live_link(second.path.split("/")[2]).member == first.member
