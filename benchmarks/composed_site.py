"""A site under Docker Compose, used through its proxy as its operator and its visitors would."""

import http.client
import re
import shutil
import subprocess
import time
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, Self

import requests
import urllib3

from arena.replay import read_replay, verify
from tests.running_site import EXAMPLE_BOT, eventually
from tests.servers import TOOLS

URL = "https://localhost"
SETTINGS = f"""
DOMAIN=localhost
POSTGRES_PASSWORD=only-for-this-run
SNOWPIT_SECRET_KEY={"0123456789" * 6}
SNOWPIT_OFFERED_LANGUAGES=python
SNOWPIT_MASTERS_PLAY=0
WORKERS=2
"""
CADDY_KEEPS_SECONDS = 120


class ComposedSite:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        folder.mkdir()
        (folder / ".env").write_text(SETTINGS)
        self.web = requests.Session()
        self.web.trust_env = self.web.verify = False  # Caddy signs for localhost by itself
        urllib3.disable_warnings()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        if failure:
            print(self.compose("logs", "--tail=25"))
        self.compose("down", "--volumes")

    def install(self, image: str, deploy: Path) -> None:
        """In place of `git pull` and `docker compose build`."""
        subprocess.run(["docker", "tag", image, "snowpit:local"], check=True)
        for name in ("compose.yaml", "Caddyfile"):
            shutil.copy(deploy / name, self.folder)

    def compose(self, *words: str, given: bytes = b"") -> str:
        print("docker compose", *words, flush=True)
        command = [str(TOOLS / "compose/bin/docker-compose"), *words]
        done = subprocess.run(
            command, cwd=self.folder, input=given, capture_output=True, timeout=600, check=False
        )
        assert done.returncode == 0, done.stderr.decode()
        return done.stdout.decode()

    def manage(self, *words: str) -> str:
        return self.compose("exec", "-T", "site", "snowpit", "manage", *words)

    def back_up(self, name: str) -> None:
        self.manage("backup", f"/data/{name}")
        self.compose("cp", f"site:/data/{name}", ".")

    def api(self, route: str, token: str = "", **form: Any) -> Any:
        """It waits for a site that is starting."""

        def answer() -> Any:
            with suppress(requests.ConnectionError):
                headers = {"Authorization": f"Token {token}"} if token else {}
                method, address = "POST" if form else "GET", f"{URL}/api/v1/{route}"
                response = self.web.request(method, address, headers=headers, timeout=60, **form)
                assert response.ok or response.status_code == 502, response.text
                return response.ok and response.json()
            return None

        return eventually(answer, route)

    def games_of(self, bot: str) -> int:
        rows = self.api("ladders/melding-snow/standings/")["results"]
        return sum(row["games"] for row in rows if row["bot"] == bot)

    def rate(self, token: str, bot: str) -> None:
        self.api("ladders/")
        began, file = time.monotonic(), ("bot.py", f"{EXAMPLE_BOT.read_text()}# {bot}\n")
        form = {"ladder": "melding-snow", "name": bot}
        pk = self.api("submissions/", token, data=form, files={"file": file})["id"]

        def is_rated() -> int:
            upload = self.api(f"submissions/{pk}/", token)
            assert upload["status"] in ("pending", "active"), upload
            return self.games_of(bot)

        games = eventually(is_rated, "a rating")
        print(f"{bot} has {games} rated games after {time.monotonic() - began:.0f} s")

    def check_a_replay(self) -> None:
        first = self.api("matches/?status=finished")["results"][-1]
        address = self.api(f"matches/{first['id']}/")["replays"][0]
        verify(read_replay(self.web.get(address, timeout=60).content))

    def check_cores(self) -> None:
        find = 'grep -h Cpus_allowed_list "/proc/$(tr -d " " </proc/1/task/1/children)/status"'
        cores = [
            self.compose("exec", "-T", f"--index={n}", "worker", "sh", "-c", find).split()[-1]
            for n in (1, 2)
        ]
        assert sorted(cores) == ["0", "1"], cores

    def check_monitoring(self, token: str) -> None:
        ask = (
            "import sys, urllib.request as r; print(r.urlopen(r.Request('http://site:8000/metrics',"
            "headers={'Authorization': 'Token ' + sys.stdin.read()})).read())"
        )
        found = self.compose("exec", "-T", "scheduler", "python3", "-c", ask, given=token.encode())
        assert "snowpit_degraded 0.0" in found, found
        limit = ("psql", "-U", "snowpit", "-Atc", "SHOW max_connections")
        assert self.compose("exec", "-T", "postgres", *limit).strip() == "500"

    def check_addresses(self) -> None:
        """A wrong password is recorded with its sender's address, or its IPv6 network."""
        for address in ("127.0.0.1", "[::1]"):
            jar, page = self.folder / "cookies", f"{URL}/accounts/login/"
            curl = ["curl", "-fsk", "--noproxy", "*", "--resolve", f"localhost:443:{address}"]
            curl += ["-b", str(jar), "-c", str(jar), "-e", page, page]
            form = subprocess.check_output(curl, text=True)
            (csrf,) = set(re.findall(r'name="csrfmiddlewaretoken" value="(\w+)"', form))
            wrong = f"username=ada&password=wrong&csrfmiddlewaretoken={csrf}"
            subprocess.check_output([*curl, "-d", wrong])
        query = ("psql", "-U", "snowpit", "-Atc", "SELECT ip_address FROM axes_accessattempt")
        seen = self.compose("exec", "-T", "postgres", *query).split()
        assert sorted(seen) == ["127.0.0.1", "::"], seen

    def check_an_idle_connection(self) -> None:
        with closing(http.client.HTTPConnection("127.0.0.1", 8000, timeout=60)) as connection:
            for pause in (0, CADDY_KEEPS_SECONDS + 1):
                time.sleep(pause)
                connection.request("GET", "/healthz")
                assert connection.getresponse().read().strip() == b"ok"
