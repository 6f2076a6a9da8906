"""Short ways for a test to use the workbench, as its page does."""

from django.core.files.base import ContentFile
from django.test import Client

from snowpit.workbench.deals import new_deals
from snowpit.workbench.models import Draft
from snowpit.workbench.runs import start_run
from tests.platform.playing import LAST_MOVE


class Tab:
    """One person's browser tab, open on a draft."""

    def __init__(self, user, draft, name="a"):
        self.user, self.draft, self.name, self.revision = user, draft, name, draft.revision
        self.client = Client()
        self.client.force_login(user)

    @classmethod
    def on_new_draft(cls, user, ladder, **start):
        client = Client()
        client.force_login(user)
        opened = client.post(f"/ladders/{ladder.slug}/workbench/", start or {"language": "python"})
        return cls(user, Draft.objects.get(pk=opened["Location"].split("/")[2]))

    def post(self, act, **body):
        return self.client.post(f"/workbench/{self.draft.pk}/{act}/", body, "application/json")

    def save(self, files):
        answer = self.post("files", files=_as_files(files), revision=self.revision, tab=self.name)
        self.revision = answer.json().get("revision", self.revision)
        return answer

    def saved(self):
        return self.client.get(f"/workbench/{self.draft.pk}/files/").json()["files"]

    def start(self, files=LAST_MOVE, **more):
        return self.post("run", files=_as_files(files), **more)

    def run(self, worker, *files, **more):
        """The run's report, once the worker has played."""
        started = self.start(*files, **more)
        assert started.status_code == 200, started.json()
        worker.play_waiting_matches()
        return self.client.get(f"/workbench/runs/{started.json()['id']}/").json()

    def game(self, report, index=0):
        return self.client.get(f"/workbench/runs/{report['id']}/games/{index}/").json()

    def submit(self, name="bot", owner=None, **more):
        owner = (owner or self.user.owner).pk
        return self.post("submit", name=name, owner=owner, revision=self.revision, **more)


def _as_files(files):
    return {"bot.py": files} if isinstance(files, str) else files


def started(user, ladder, source=LAST_MOVE, opponents=(), games=1, draft=None):
    upload = ContentFile(source.encode(), "bot.py")
    return start_run(user, ladder, upload, opponents, new_deals(ladder, games), draft)


def refusal(answer, status=400):
    assert answer.status_code == status, answer.json()
    return answer.json()["error"]["message"]
