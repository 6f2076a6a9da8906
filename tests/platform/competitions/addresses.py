"""Every URL of a private competition, and of what its members may do there."""

from tests.platform.addresses import SIGN_IN, Row

# The owner is a member too. The outsider runs a competition of their own.
READERS = ("visitor", "outsider", "member", "owner", "organiser")

ANYONE = (SIGN_IN, 200, 200, 200, 200)
MEMBERS = (SIGN_IN, 404, 200, 200, 200)
ORGANISER = (SIGN_IN, 404, 403, 403, 200)
ORGANISER_ACTS = (SIGN_IN, 404, 403, 403, 302)
OWNER = (SIGN_IN, 404, 404, 200, 404)
OWNER_ACTS = (SIGN_IN, 404, 404, 302, 404)
INSPECTORS = (SIGN_IN, 404, 404, 200, 200)
READ = (404, 404, 200, 200, 200)
READ_BY_INSPECTORS = (404, 404, 404, 200, 200)
READ_BY_ORGANISER = (404, 404, 403, 403, 200)
API_ANYONE = (401, 200, 200, 200, 200)


def by_organiser(status):
    return (401, 404, 403, 403, status)


def by_owner(status):
    return (401, 404, 404, status, 404)


CLASS, API = "/competitions/class", "/api/v1/competitions/class"
MILESTONE = "/api/v1/milestones/{milestone.pk}"
WHY = {"reason": "why"}
LATER = {"deadline": "2999-01-01T00:00Z"}
NEW_LADDER = {"slug": "new", "title": "New", "game": "avalanche", "players": 3}

ROWS = [
    # What a public ladder shows to all
    Row("GET /ladders/duel/", READ),
    Row("GET /matches/{match.pk}/", READ),
    Row("GET /api/v1/matches/{match.pk}/replays/0/", READ),
    # What its organiser may do as staff do
    Row("GET /api/v1/submissions/{submission.pk}/source/", READ_BY_INSPECTORS),
    Row("GET /api/v1/matches/{match.pk}/seats/0/records/0/", READ_BY_INSPECTORS),
    Row("GET /submissions/{rejected.pk}/", INSPECTORS),
    Row("GET /submissions/{submission.pk}/source/", INSPECTORS),
    Row("GET /api/v1/runs/{run.pk}/", READ_BY_INSPECTORS),
    Row("GET /api/v1/matches/{run.match.pk}/seats/0/records/", READ_BY_INSPECTORS),
    Row("GET /ladders/duel/settings/", ORGANISER),
    Row("POST /ladders/duel/seasons/turn/", ORGANISER_ACTS, {"close": ""}),
    Row("POST /matches/{match.pk}/void/", ORGANISER_ACTS, WHY),
    Row("POST /bots/{bot.pk}/disqualify/", ORGANISER_ACTS, WHY),
    Row("POST /api/v1/matches/{match.pk}/void/", by_organiser(204), WHY),
    Row("POST /api/v1/bots/{bot.pk}/disqualify/", by_organiser(204), WHY),
    Row("PATCH /api/v1/ladders/duel/settings/", by_organiser(200), {"game_ms": 500}),
    Row("POST /api/v1/ladders/duel/close-season/", by_organiser(200)),
    Row("POST /api/v1/ladders/duel/open-season/", by_organiser(400)),
    Row("GET /api/v1/ladders/duel/sources/", READ_BY_ORGANISER),
    # And what they may not
    Row("GET /staff/new-ladder/", (SIGN_IN, 403, 403, 403, 403)),
    Row("POST /staff/reset-link/", (SIGN_IN, 403, 403, 403, 403), {"username": "ada"}),
    Row("POST /bots/{bot.pk}/retire/", OWNER_ACTS),
    Row("GET /workbench/{draft.pk}/", OWNER),
    Row("GET /new-competition/", (SIGN_IN, 403, 403, 403, 403)),
    Row("POST /api/v1/competitions/", (401, 403, 403, 403, 403)),
    # The competition
    Row("GET /competitions/", ANYONE),
    Row(f"GET {CLASS}/", MEMBERS),
    Row(f"GET {CLASS}/settings/", ORGANISER),
    Row(f"GET {CLASS}/new-ladder/", ORGANISER),
    Row(f"POST {CLASS}/code/", ORGANISER_ACTS),
    Row(f"GET {CLASS}/members/", ORGANISER),
    Row(f"GET {CLASS}/members/{{pupil.pk}}/", ORGANISER),
    Row(f"POST {CLASS}/members/{{member.pk}}/", ORGANISER_ACTS, {"role": "organiser"}),
    Row("GET /api/v1/competitions/", (200, 200, 200, 200, 200)),
    Row("POST /api/v1/join/", (401, 400, 400, 400, 400)),
    Row(f"GET {API}/", READ),
    Row(f"PATCH {API}/", by_organiser(200), {"title": "Snow 102"}),
    Row(f"POST {API}/code/", by_organiser(200), {"by_code": True}),
    Row(f"GET {API}/ladders/", READ),
    Row(f"POST {API}/ladders/", by_organiser(201), NEW_LADDER),
    Row(f"GET {API}/members/", READ_BY_ORGANISER),
    Row(f"PATCH {API}/members/{{member.pk}}/", by_organiser(200), {"role": "organiser"}),
    Row(f"DELETE {API}/members/{{member.pk}}/", by_organiser(204)),
    # The class
    Row(f"GET {CLASS}/roster/", ORGANISER),
    Row(f"POST {CLASS}/roster/import/", ORGANISER_ACTS),
    Row(f"POST {CLASS}/links/", ORGANISER),
    Row("GET /welcome/{welcome}/", (200, 200, 200, 200, 200)),
    Row(f"GET {CLASS}/milestones/", MEMBERS),
    Row(f"GET {CLASS}/milestones/new/", ORGANISER),
    Row(f"GET {CLASS}/milestones/{{milestone.pk}}/", ORGANISER),
    Row(f"GET {CLASS}/milestones/{{milestone.pk}}/settings/", ORGANISER),
    Row(f"POST {CLASS}/milestones/{{milestone.pk}}/settings/", ORGANISER_ACTS, {"delete": ""}),
    Row(
        f"POST {CLASS}/milestones/{{milestone.pk}}/extensions/{{pupil.pk}}/withdraw/",
        ORGANISER_ACTS,
    ),
    Row("GET /series/{series.pk}/", INSPECTORS),
    Row(f"GET {CLASS}/gradebook/", ORGANISER),
    Row(f"GET {CLASS}/sources/", ORGANISER),
    Row(f"GET {CLASS}/hand-ins/", ORGANISER),
    Row(f"POST {API}/hand-ins/", by_organiser(400)),
    Row(f"GET {API}/gradebook/canvas/", READ_BY_ORGANISER),
    Row(f"GET {CLASS}/announcements/", MEMBERS),
    Row(f"POST {CLASS}/announcements/", ORGANISER_ACTS, {"title": "Snow day"}),
    Row(f"GET {API}/announcements/", READ),
    Row(f"POST {API}/announcements/", by_organiser(201), {"title": "Snow day"}),
    Row(f"DELETE {API}/announcements/{{announcement.pk}}/", by_organiser(204)),
    Row("GET /ladders/duel/similarity/", ORGANISER),
    Row("GET /ladders/duel/similarity/{older.pk}/{submission.pk}/", ORGANISER),
    Row("GET /api/v1/ladders/duel/similarity/", (404, 404, 403, 403, 202)),
    Row("POST /api/v1/ladders/duel/handouts/", by_organiser(400)),
    Row("DELETE /api/v1/ladders/duel/handouts/{handout.pk}/", by_organiser(204)),
    Row(f"POST {API}/roster/", by_organiser(400)),
    Row(f"POST {API}/links/", by_organiser(200)),
    Row(f"GET {API}/gradebook/", READ_BY_ORGANISER),
    Row(f"GET {API}/gradebook/csv/", READ_BY_ORGANISER),
    Row(f"GET {API}/identical-uploads/", READ_BY_ORGANISER),
    Row("GET /api/v1/milestones/", (200, 200, 200, 200, 200)),
    Row(
        "POST /api/v1/milestones/",
        by_organiser(400),
        LATER | {"competition": "class", "title": "Next", "reference": 0},
    ),
    Row(f"GET {MILESTONE}/", READ),
    Row(f"PATCH {MILESTONE}/", by_organiser(200), {"target": 60}),
    Row(f"DELETE {MILESTONE}/", by_organiser(204)),
    Row(f"GET {MILESTONE}/progress/", READ),
    Row(f"GET {MILESTONE}/sources/", READ_BY_ORGANISER),
    Row(f"PUT {MILESTONE}/extensions/{{member.pk}}/", by_organiser(204), LATER),
    Row(f"DELETE {MILESTONE}/extensions/{{pupil.pk}}/", by_organiser(204)),
    # Teams
    Row("GET /teams/", ANYONE),
    Row("GET /teams/{team.pk}/", OWNER),
    Row("POST /teams/{team.pk}/leave/", OWNER_ACTS),
    Row("POST /teams/invitations/{team_invitation.pk}/accept/", (SIGN_IN, 404, 404, 404, 404)),
    Row("POST /teams/invitations/{team_invitation.pk}/call-off/", OWNER_ACTS),
    Row("GET /api/v1/teams/", API_ANYONE),
    Row("GET /api/v1/teams/{team.pk}/", by_owner(200)),
    Row("POST /api/v1/teams/{team.pk}/invite/", by_owner(201), {"username": "bob"}),
    Row("POST /api/v1/teams/{team.pk}/leave/", by_owner(204)),
    Row("GET /api/v1/team-invitations/", API_ANYONE),
    Row("POST /api/v1/team-invitations/{team_invitation.pk}/accept/", by_owner(404)),
    Row("DELETE /api/v1/team-invitations/{team_invitation.pk}/", by_owner(204)),
    # Challenges and comparisons
    Row("GET /bots/{bot.pk}/challenge/", OWNER),
    Row("GET /matches/{challenge.pk}/", READ_BY_INSPECTORS),
    Row("GET /api/v1/challenges/", API_ANYONE),
    Row("GET /bots/{bot.pk}/compare/", OWNER),
    Row("GET /comparisons/{comparison.pk}/", INSPECTORS),
    Row("POST /comparisons/{comparison.pk}/stop/", (SIGN_IN, 404, 404, 302, 302)),
    Row("GET /api/v1/comparisons/", API_ANYONE),
    Row("GET /api/v1/comparisons/{comparison.pk}/", (401, 404, 404, 200, 200)),
    Row("POST /api/v1/comparisons/{comparison.pk}/stop/", (401, 404, 404, 200, 200)),
]
