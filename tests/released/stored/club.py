"""A club's winter on a new site: a row of every kind, and events left half played."""

import io
import re
import zipfile
from datetime import UTC, datetime, timedelta

from tests.running_site import eventually

PUBLIC, PRIVATE = "avalanche", "winter-class"
NEVER = "2999-01-01T12:00:00Z"
# So long that no machine is slow enough to make a bot fault.
CLOCKS = {"startup_ms": 60_000, "game_ms": 600_000}
ROSTER = "Name,Email,Student ID\nZoë Ångström,zoe@example.org,007\n"

BOT = """\
from arena.bot import run


def choose(turn):
    if not turn.view.get("history"):
        print("snow ☃")
        turn.note = "an opening"
    return {choice}


run(choose)
"""
FIRST, LAST, ANY = (
    BOT.format(choice=choice).encode()
    for choice in ("turn.legal[0]", "turn.legal[-1]", "turn.rng.choice(turn.legal)")
)
# The two things that no request does. The shell has imported the models.
# house:search would keep the worker busy for minutes.
RETIRE_SEARCH = """
from snowpit.bots.versions import retire
for bot in Bot.objects.filter(name="house:search"):
    retire(bot)
"""
# A flag takes hundreds of odd results.
RAISE_A_FLAG = """
Flag.raise_once("kept", Ladder.objects.get(slug="avalanche"), "Two owners' results look arranged.")
"""


def in_two_files():
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("bot.py", "import player\n")
        archive.writestr("player.py", ANY)
    return packed.getvalue()


def soon(seconds):
    return (datetime.now(UTC) + timedelta(seconds=seconds)).isoformat()


class Club:
    """The site's web server is running, and nothing else is."""

    def __init__(self, site):
        self.site, self.accounts = site, {}
        self.pages = {}
        """Words that a page shows, for what the API does not."""
        self.unfinished = {"tournaments": [], "milestones": [], "comparisons": [], "uploads": []}
        for name, *options in [("organiser", "--staff"), ("ada",), ("bob",), ("cy",), ("dee",)]:
            *_, said, token = site.manage("adduser", name, *options)
            password = re.search(r"password (\S+)", said)[1]
            self.accounts[name] = {"password": password, "token": token}
        self.staff, self.ada, self.bob, self.cy, self.dee = (
            account["token"] for account in self.accounts.values()
        )

    def live(self):
        self.open_ladders()
        self.gather()
        with self.site.worker() as worker:
            self.upload_bots()
            with self.site.scheduler():
                self.play_two_seasons()
                self.finish_events()
            with self.site.scheduler():
                self.begin_tournaments(worker)
                self.begin_the_rest()
        in_play = self.site.rows("matches/?status=running", self.staff)
        assert in_play, "The worker died between two matches. Record the site again."
        self.extend_a_deadline()
        self.use_the_pages()

    def open_ladders(self):
        site, staff = self.site, self.staff
        for ladder in site.rows("ladders/", staff):
            if ladder["slug"] != PUBLIC:
                site.post(f"ladders/{ladder['slug']}/close-season/", staff)
        site.send("PATCH", f"ladders/{PUBLIC}/settings/", staff, **CLOCKS)
        site.post("competitions/", staff, slug="winter", title="Winter <term>", description="☃")
        game = {"game": "melding-snow", "players": 2}
        site.post(
            "competitions/winter/ladders/", staff, slug=PRIVATE, title="Class", **game, **CLOCKS
        )
        site.manage("shell", "-c", RETIRE_SEARCH)

    def gather(self):
        site, staff = self.site, self.staff
        code = site.post("competitions/winter/code/", staff, by_code=True)["code"]
        for student in (self.ada, self.bob):
            site.post("join/", student, code=code)
        roster = {"files": {"file": ("roster.csv", ROSTER.encode())}, "data": {"confirm": True}}
        site.api("competitions/winter/roster/", staff, "POST", **roster)
        self.team = site.post("teams/", self.cy, name="The Drifters")["id"]
        site.post(f"teams/{self.team}/invite/", self.cy, username="bob")

    def upload(self, token, ladder, name, source, filename="bot.py", **more):
        form, files = {"ladder": ladder, "name": name, **more}, {"file": (filename, source)}
        return self.site.api("submissions/", token, "POST", data=form, files=files)

    def accepted(self, token, *what, **more):
        judged = self.site.verdict(self.upload(token, *what, **more), token)
        assert judged["status"] == "active", judged
        return judged

    def upload_bots(self):
        self.old = self.accepted(self.ada, PUBLIC, "plough", FIRST)
        self.new = self.accepted(self.ada, PUBLIC, "plough", LAST)
        self.sledge = self.accepted(self.bob, PUBLIC, "sledge", in_two_files(), "sledge.zip")
        self.accepted(self.cy, PUBLIC, "drift", ANY, team=self.team)
        self.cheat = self.accepted(self.dee, PUBLIC, "yeti", FIRST)
        self.accepted(self.ada, PRIVATE, "homework", LAST)
        self.accepted(self.bob, PRIVATE, "homework", LAST)
        broken = self.site.verdict(self.upload(self.bob, PUBLIC, "slush", b"def (\n"), self.bob)
        assert broken["status"] == "rejected"

    def play_two_seasons(self):
        site, staff = self.site, self.staff

        def all_are_rated():
            rows = site.standings(PUBLIC)
            return all(row["interval"] for row in rows if not row["bot"].startswith("house:"))

        eventually(all_are_rated, "ratings")
        site.post(f"ladders/{PUBLIC}/close-season/", staff)
        site.post(f"ladders/{PUBLIC}/open-season/", staff)
        eventually(all_are_rated, "the second season's ratings")
        latest, *_ = site.rows(f"matches/?ladder={PUBLIC}&purpose=ladder&status=finished", staff)
        site.post(f"matches/{latest['id']}/void/", staff, reason="A test of the button.")
        site.post(f"bots/{self.cheat['bot_id']}/disqualify/", staff, reason="It is a copy.")

    def announce(self, title, **settings):
        site = self.site
        terms = {"ladder": PUBLIC, "deadline": NEVER, "deals": 1, "time_zone": "Europe/Oslo"}
        made = site.post("tournaments/", self.staff, title=title, **terms, **settings)
        route = f"tournaments/{made['id']}/"
        site.post(f"{route}enter/", self.ada, pinned=self.old["id"])
        site.post(f"{route}enter/", self.bob)
        site.post(f"{route}enter/", self.cy, owner=self.team)
        return route

    def set_milestone(self, title, deadline):
        house = self.site.rows(f"submissions/?ladder={PRIVATE}", self.staff)
        (reference,) = (each["id"] for each in house if each["name"] == "house:random")
        terms = {"reference": reference, "deadline": deadline, "games": 4}
        made = self.site.post("milestones/", self.staff, competition="winter", title=title, **terms)
        return f"milestones/{made['id']}/"

    def series_of(self, milestone):
        """Ada's and Bob's, once both have one."""
        rows = self.site.rows(f"{milestone}progress/", self.staff)
        series = [row["series"] for row in rows if row["series"]]
        return series if len(series) == 2 else [{}]

    def compare(self):
        made = self.site.post("comparisons/", self.ada, new=self.new["id"], old=self.old["id"])
        return f"comparisons/{made['id']}/"

    def challenge(self):
        rivals = [self.new["bot_id"]]
        self.site.post(
            "challenges/", self.bob, bot=self.sledge["bot_id"], opponents=rivals, deals=1
        )

    def review(self):
        """Of a tournament's game, since those are never pruned."""
        match, *_ = self.site.rows("matches/?purpose=tournament&status=finished", self.staff)
        self.site.post(route := f"matches/{match['id']}/reviews/0/", self.staff)
        self.await_finish(route)

    def await_finish(self, route):
        eventually(lambda: self.site.api(route, self.staff)["status"] == "finished", route)

    def finish_events(self):
        site, staff = self.site, self.staff
        held_back = self.announce("Autumn cup", format="round-robin", held_back=True)
        site.post(f"{held_back}start/", staff)
        still_open = self.announce("Far cup", format="final")
        site.post(f"{still_open}extend/", staff, owner=self.team, deadline="2999-01-02T12:00:00Z")
        milestones = [self.set_milestone("Week 1", soon(2)), self.set_milestone("Exam", NEVER)]
        self.challenge()
        self.await_finish(held_back)
        self.review()
        self.await_finish(self.compare())
        for route in milestones:
            eventually(lambda r=route: all(s.get("finished") for s in self.series_of(r)), route)

    def begin_tournaments(self, worker):
        """One has a result and one is paused, when the worker dies in the middle of a match."""
        site, staff = self.site, self.staff
        running = self.announce("Winter cup", format="swiss", entry="sign-up")
        paused = self.announce("Night cup", format="knockout")
        site.post(f"{running}start/", staff)

        def played():
            return [row for row in site.rows(f"{running}tables/", staff) if row["result"]]

        eventually(played, "a result")
        eventually(lambda: site.rows("matches/?status=running", staff), "a match in play")
        worker.kill()
        site.post(f"{paused}start/", staff)
        eventually(lambda: site.rows(f"{paused}tables/", staff)[0]["match"], "a queued table")
        site.post(f"{paused}pause/", staff)
        self.unfinished["tournaments"] += [running, paused]

    def begin_the_rest(self):
        milestone = self.set_milestone("Week 2", soon(1))
        eventually(lambda: all(s.get("final") for s in self.series_of(milestone)), "the tests")
        self.challenge()
        self.unfinished["milestones"].append(milestone)
        self.unfinished["comparisons"].append(self.compare())
        upload = self.upload(self.bob, PUBLIC, "skis", LAST)
        self.unfinished["uploads"].append(f"submissions/{upload['id']}/")

    def extend_a_deadline(self):
        """To one that has passed too, so the next scheduler has a mark to make."""
        (milestone,) = self.unfinished["milestones"]
        rows = self.site.rows(f"{milestone}progress/", self.staff)
        (bob,) = (row["member"] for row in rows if row["username"] == "bob")
        self.site.send("PUT", f"{milestone}extensions/{bob}/", self.staff, deadline=soon(0))

    def use_the_pages(self):
        site = self.site
        browser = site.signed_in("organiser", self.accounts["organiser"]["password"])
        site.submit(browser, "/staff/invitations/", note="The chess club", uses_left=5)
        table = {"opponent": "house:random", "players": 2, "variant": "standard"}
        sitting = site.submit(browser, "/play/avalanche/", **table)
        site.manage("shell", "-c", RAISE_A_FLAG)
        self.pages = {
            "/staff/invitations/": "The chess club",
            "/status/": "results look arranged",
            sitting: "house:random",
            "/competitions/winter/members/": "Zoë Ångström",
            "/competitions/winter/gradebook/": "Week 2",
            f"/ladders/{PUBLIC}/seasons/1/": "plough",
            f"/bots/{self.cheat['bot_id']}/": "It is a copy.",
            f"/{self.unfinished['tournaments'][0]}": "Winter cup",
            f"/{self.unfinished['comparisons'][0]}": "plough",
        }
