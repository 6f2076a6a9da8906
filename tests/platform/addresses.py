"""Every URL of the site, and what each kind of reader gets there. A new URL needs a row here."""

from typing import NamedTuple

READERS = ("visitor", "other", "owner", "staff")
SIGN_IN = "to the sign-in page"

EVERYONE = (200, 200, 200, 200)
MEMBERS = (SIGN_IN, 200, 200, 200)
STAFF = (SIGN_IN, 403, 403, 200)
PRIVATE = (404, 404, 200, 200)
API_MEMBERS = (401, 200, 200, 200)


class Row(NamedTuple):
    request: str
    answers: tuple
    data: dict | None = None


ROWS = [
    # Pages
    Row("GET /", EVERYONE),
    Row("GET /manual/", EVERYONE),
    Row("GET /manual/api/", EVERYONE),
    Row("GET /manual/screenshot.png", EVERYONE),
    Row("GET /games/melding-snow/", EVERYONE),
    Row("GET /languages/", EVERYONE),
    Row("GET /ladders/duel/", EVERYONE),
    Row("GET /ladders/duel/matches/", EVERYONE),
    Row("GET /ladders/duel/seasons/", EVERYONE),
    Row("GET /ladders/duel/seasons/1/", EVERYONE),
    Row("GET /owners/{owner.pk}/", EVERYONE),
    Row("GET /bots/{bot.pk}/", EVERYONE),
    Row("GET /bots/{bot.pk}/?version={rejected.version}", EVERYONE),
    Row("POST /bots/{bot.pk}/retire/", (SIGN_IN, 404, 302, 404)),
    Row("GET /upload/", MEMBERS),
    Row("GET /submissions/{submission.pk}/", (SIGN_IN, 404, 200, 200)),
    Row("GET /submissions/{rejected.pk}/", (SIGN_IN, 404, 200, 200)),
    Row("POST /submissions/{submission.pk}/activate/", (SIGN_IN, 404, 302, 404)),
    # Matches and replays
    Row("GET /matches/{match.pk}/", EVERYONE),
    Row("GET /matches/{queued.pk}/", EVERYONE),
    Row("GET /matches/{trial.pk}/", PRIVATE),
    Row("GET /matches/{match.pk}/games/0/", EVERYONE),
    Row("GET /matches/{trial.pk}/games/0/", PRIVATE),
    Row("GET /matches/{match.pk}/games/0/reel/", EVERYONE),
    Row("GET /matches/{trial.pk}/games/0/reel/", PRIVATE),
    Row("GET /play/melding-snow/", EVERYONE),
    # Accounts
    Row("GET /accounts/signup/", EVERYONE),
    Row("GET /accounts/login/", EVERYONE),
    Row("POST /accounts/logout/", (302, 302, 302, 302)),
    Row("GET /accounts/reset/", EVERYONE),
    Row("GET /accounts/reset/MQ/not-a-token/", EVERYONE),
    Row("GET /account/", MEMBERS),
    Row("GET /account/email/", MEMBERS),
    Row("GET /account/password/", MEMBERS),
    Row("GET /account/delete/", MEMBERS),
    Row("POST /account/tokens/{token.pk}/revoke/", (SIGN_IN, 404, 302, 404)),
    # Staff
    Row("GET /staff/", STAFF),
    Row("GET /staff/new-ladder/", STAFF),
    Row("GET /ladders/duel/settings/", STAFF),
    Row("GET /ladders/duel/seasons/turn/", STAFF),
    Row("POST /ladders/duel/seasons/turn/", (SIGN_IN, 403, 403, 302), {"close": ""}),
    Row("GET /staff/invitations/", STAFF),
    Row("POST /staff/invitations/{invitation.pk}/withdraw/", (SIGN_IN, 403, 403, 302)),
    Row("GET /staff/reset-link/", STAFF),
    Row("POST /staff/reset-link/", STAFF, {"username": "ada"}),
    Row("GET /matches/{match.pk}/void/", STAFF),
    Row("POST /matches/{match.pk}/void/", (SIGN_IN, 403, 403, 302), {"reason": "why"}),
    Row("GET /bots/{bot.pk}/disqualify/", STAFF),
    Row("POST /bots/{bot.pk}/disqualify/", (SIGN_IN, 403, 403, 302), {"reason": "why"}),
    # Operations
    Row("GET /healthz", EVERYONE),
    Row("GET /status/", EVERYONE),
    Row("POST /status/retry/", (404, 404, 404, 302)),
    Row("GET /metrics", (404, 404, 404, 200)),
    # The API
    Row("GET /api/v1/", (302, 302, 302, 302)),
    Row("GET /api/v1/docs/", EVERYONE),
    Row("GET /api/v1/schema/", EVERYONE),
    Row("GET /api/v1/games/", EVERYONE),
    Row("GET /api/v1/games/avalanche/", EVERYONE),
    Row("GET /api/v1/languages/", EVERYONE),
    Row("GET /api/v1/ladders/", EVERYONE),
    Row("GET /api/v1/ladders/duel/", EVERYONE),
    Row("GET /api/v1/ladders/duel/standings/", EVERYONE),
    Row("GET /api/v1/ladders/duel/seasons/", EVERYONE),
    Row("GET /api/v1/ladders/duel/results/", EVERYONE),
    Row("GET /api/v1/bots/", EVERYONE),
    Row("GET /api/v1/bots/{bot.pk}/", EVERYONE),
    Row("POST /api/v1/bots/{bot.pk}/retire/", (401, 404, 200, 404)),
    Row("GET /api/v1/submissions/", EVERYONE),
    Row("POST /api/v1/submissions/", (401, 400, 400, 400)),
    Row("GET /api/v1/submissions/{rejected.pk}/", EVERYONE),
    Row("GET /api/v1/submissions/{submission.pk}/source/", PRIVATE),
    Row("GET /api/v1/submissions/{submission.pk}/statistics/", EVERYONE),
    Row("GET /api/v1/submissions/{rejected.pk}/statistics/", EVERYONE),
    Row("GET /api/v1/submissions/{submission.pk}/history/", EVERYONE),
    Row("GET /api/v1/submissions/{submission.pk}/head-to-head/", EVERYONE),
    Row("POST /api/v1/submissions/{submission.pk}/activate/", (401, 404, 200, 404)),
    Row("GET /api/v1/matches/", EVERYONE),
    Row("GET /api/v1/matches/{queued.pk}/", EVERYONE),
    Row("GET /api/v1/matches/{trial.pk}/", PRIVATE),
    Row("GET /api/v1/matches/{match.pk}/replays/0/", EVERYONE),
    Row("GET /api/v1/matches/{trial.pk}/replays/0/", PRIVATE),
    Row("GET /api/v1/matches/{match.pk}/replays/", EVERYONE),
    Row("GET /api/v1/matches/{trial.pk}/replays/", PRIVATE),
    Row("GET /api/v1/matches/{match.pk}/seats/0/records/", PRIVATE),
    Row("GET /api/v1/matches/{match.pk}/seats/0/records/0/", PRIVATE),
    Row("GET /api/v1/account/", API_MEMBERS),
    Row("POST /api/v1/account/email/", (401, 400, 400, 400)),
    Row("POST /api/v1/account/password/", (401, 400, 400, 400)),
    Row("POST /api/v1/account/deletion/", (401, 400, 400, 400)),
    Row("GET /api/v1/tokens/", API_MEMBERS),
    Row("POST /api/v1/tokens/", (401, 201, 201, 201), {"name": "new"}),
    Row("DELETE /api/v1/tokens/{token.pk}/", (401, 404, 204, 404)),
    # Someone else's game against the house
    Row("GET /play/melding-snow/{sitting.pk}/", EVERYONE),
    Row("POST /play/melding-snow/{sitting.pk}/moves/", (400, 400, 400, 400)),
]
