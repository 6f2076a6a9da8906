"""No page scrolls sideways on a phone, though every name is as long and as wide as it may be."""

import pytest
from django.apps import apps
from django.db.models import CharField, TextField

from snowpit.accounts.models import Owner
from snowpit.competitions.services import describe
from snowpit.teams.services import create_team, invite
from snowpit.tournaments.organising import extend, release
from tests.platform import addresses as public
from tests.platform.competitions import addresses as private
from tests.platform.competitions.classroom import furnish
from tests.platform.tournaments.events import in_days
from tests.platform.world import build_world

NOT_PAGES = ("/api/", "/play/", "/healthz", "/metrics", ".png", "/reel/", ".zip", ".tar.gz")
NAMES = {"name", "username", "title", "description", "note", "filename", "student_id"}
PHONE = 360
STICKING_OUT = """() => [...document.querySelectorAll("body *")]
  .filter((each) => !each.closest(".scroll, pre") && each.getBoundingClientRect().right > 360)
  .filter((each) => [...each.childNodes].some((node) => node.data?.includes("WWWW")))
  .slice(0, 3).map((each) => `${each.parentNode.localName} > ${each.cloneNode().outerHTML}`)"""


def lengthen_every_name():
    for model in apps.get_models():
        if model.__module__.startswith("snowpit") and model.__name__ != "Worker":
            for field in model._meta.fields:
                if field.name in NAMES and isinstance(field, CharField | TextField):
                    for pk in model.objects.values_list("pk", flat=True):
                        name = str(pk).rjust(min(field.max_length or 150, 150), "W")
                        model.objects.filter(pk=pk).update(**{field.name: name})


@pytest.mark.matrix
def test_long_names_fit_a_phone(live_server, page, sign_in, worker, ladder, staff, ada):
    world = furnish(build_world(worker, ladder, ada), staff, ada, "words")
    release(world.cup)
    extend(world.coming, ada.owner, in_days(2))
    describe(world.member, "Ada", "1", "w" * 60 + "@example.org")
    invite(create_team(staff, "Inviting"), "ada")
    lengthen_every_name()
    paths = [
        row.request.split()[1].format(**vars(world))
        for row in [*public.ROWS, *private.ROWS]
        if not any(part in row.request for part in NOT_PAGES)
    ]
    paths += [f"/bots/{world.bot.pk}/?opponent={world.bot.pk}"]
    paths += [f"/owners/{pk}/" for pk in Owner.objects.values_list("pk", flat=True)]
    page.set_viewport_size({"width": PHONE, "height": 800})
    too_wide, seen = {}, set()
    for reader in (ada, staff):
        sign_in(reader)
        for path in dict.fromkeys(paths):
            answer = page.request.get(live_server.url + path)
            if answer.ok and answer.headers["content-type"].startswith("text/html"):
                page.goto(live_server.url + path)
                seen.add(path)
                if page.evaluate("document.documentElement.scrollWidth") > PHONE:
                    too_wide[path] = page.evaluate(STICKING_OUT)
    assert not too_wide, "\n".join(f"{path}: {html}" for path, html in too_wide.items())
    assert len(seen) > 60
