"""Asking a site about all that it stores, and comparing its answers with a release's."""

import csv
import io
import json
import math
import zipfile

import requests

from tests.released.stored.club import PRIVATE, PUBLIC

VISITOR = "visitor"
# Two tell of the moment of asking, and `placing` is prose that may be reworded.
NOT_STORED = {"used_at", "uploads_this_hour", "placing"}


def questions(site, accounts):
    """Each is a reader and a route. None is a list that an upgrade may add to, as of ladders."""
    staff = accounts["organiser"]["token"]
    routes = ["matches/?page_size=200", "tournaments/", "milestones/", "competitions/"]
    for part in ("", "ladders/", "members/", "gradebook/", "gradebook/csv/", "identical-uploads/"):
        routes.append(f"competitions/winter/{part}")
    routes.append(f"ladders/{PRIVATE}/sources/")
    for slug in (PUBLIC, PRIVATE):
        routes += [f"ladders/{slug}/", f"ladders/{slug}/seasons/"]
        for season in site.rows(f"ladders/{slug}/seasons/", staff):
            for part in ("standings", "results"):
                routes.append(f"ladders/{slug}/{part}/?season={season['number']}")

    def each(listing, *parts):
        rows = [row for row in site.rows(listing, staff) if not _is_house(row)]
        return [f"{listing}{row['id']}/{part}" for row in rows for part in parts]

    routes += each("bots/", "") + each("comparisons/", "")
    routes += each("submissions/", "", "source/", "statistics/", "history/", "head-to-head/")
    routes += each("tournaments/", "", "entrants/", "standings/", "tables/", "extensions/")
    routes += each("milestones/", "progress/", "sources/")
    for listing in each("tournaments/", "entrants/"):
        routes += [f"entrants/{entrant['id']}/" for entrant in site.rows(listing, staff)]
    for match in site.rows("matches/", staff):
        route = f"matches/{match['id']}/"
        routes.append(route)
        if match["replays"]:
            routes += [f"{route}replays/{match['games'] - 1}/", f"{route}seats/0/records/0/"]
    yield from (f"organiser {route}" for route in routes)

    own = ("account/", "tokens/", "teams/", "team-invitations/", "challenges/", "comparisons/")
    yield from (f"{name} {route}" for name in ("ada", "bob", "cy") for route in own)
    # What was hidden must stay hidden.
    for reader in (VISITOR, "bob"):
        guarded = ["matches/?page_size=200", "competitions/winter/", f"ladders/{PRIVATE}/"]
        guarded += each("tournaments/", "standings/") + each("submissions/", "source/")
        yield from (f"{reader} {route}" for route in guarded)


def _is_house(row):
    return row.get("name", "").startswith("house:")


def answer(site, accounts, question):
    reader, route = question.split()
    headers = {} if reader == VISITOR else {"Authorization": f"Token {accounts[reader]['token']}"}
    response = requests.get(f"{site.url}/api/v1/{route}", headers=headers, timeout=60)
    if not response.ok:
        return {"status": response.status_code}
    return {"status": response.status_code, "body": _content(response, site.url)}


def _content(response, url):
    kind = response.headers["Content-Type"]
    if "zip" in kind:
        with zipfile.ZipFile(io.BytesIO(response.content)) as archive:
            return {name: archive.read(name).decode() for name in archive.namelist()}
    text = response.content.decode("utf-8-sig").replace(url, "")
    if "csv" in kind:
        return list(csv.DictReader(io.StringIO(text)))
    if kind == "application/json":
        return json.loads(text, object_hook=_lasting)
    return [json.loads(line) for line in text.splitlines()]


def _lasting(fields):
    return {name: value for name, value in fields.items() if name not in NOT_STORED}


def differences(then, now, where=""):
    """A field may be added. Nothing may change or go."""
    match then, now:
        case dict(), dict():
            for name, value in then.items():
                if name in now:
                    yield from differences(value, now[name], f"{where}.{name}")
                else:
                    yield f"{where}.{name} is missing"
        case list(), list() if len(then) == len(now):
            for index, pair in enumerate(zip(then, now, strict=True)):
                yield from differences(*pair, f"{where}[{index}]")
        case list(), list():
            yield f"{where} had {len(then)} items, and has {len(now)}"
        # Another machine's mathematics may differ in the last digits.
        case float(), float() if math.isclose(then, now, rel_tol=1e-9, abs_tol=1e-12):
            pass
        case _ if then != now:
            yield f"{where} was {then!r:.200}, and is {now!r:.200}"
