import re
import socket
from datetime import timedelta
from email import message_from_bytes, policy

import pytest
from aiosmtpd.controller import Controller
from django.utils import timezone

from snowpit.accounts.models import User
from snowpit.background.scheduler import tell_people
from snowpit.classes.milestones import extend
from snowpit.ladders.services import close_ladder
from snowpit.matches.rulings import disqualify
from snowpit.notices.mailing import mail_notices
from snowpit.notices.models import Notice, Subscription
from snowpit.tournaments.models import Tournament
from snowpit.tournaments.organising import release
from tests.platform.competitions.classroom import (
    admitted,
    play_milestones,
    reach_deadline,
    set_milestone,
)

ANNOUNCE = "/competitions/class/announcements/"


def told(user):
    return list(user.notices.order_by("pk").values_list("text", flat=True))


@pytest.fixture
def mail_server(settings, ada):
    """It is set up, but not yet started. Its `inbox` gets the mail."""

    class Inbox(list):
        async def handle_DATA(self, server, session, envelope):
            self.append(message_from_bytes(envelope.content, policy=policy.default))
            return "250 OK"

    with socket.create_server(("127.0.0.1", 0)) as free:
        settings.EMAIL_HOST, settings.EMAIL_PORT = free.getsockname()
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.SENDS_MAIL, settings.SITE_URL = True, "http://snow.example"
    User.objects.filter(pk=ada.pk).update(email="ada@example.org")
    server = Controller(inbox := Inbox(), settings.EMAIL_HOST, settings.EMAIL_PORT)
    server.inbox = inbox
    yield server
    server.stop(no_assert=True)


def link_in(mail, word):
    return re.search(rf"/notices/mail/{word}/\S+", mail.get_content())[0]


def test_an_announcement_is_mailed_only_to_a_confirmed_address(
    competition, teacher, ada, bob, client, mail_server
):
    def announce(title):
        client.force_login(teacher)
        client.post(ANNOUNCE, {"title": title, "text": "Room 2."})
        mail_notices()
        mail_notices()

    mail_server.start()
    client.force_login(ada)
    client.post("/notices/mail/")
    announce("Before")
    [asking] = mail_server.inbox
    client.get(link_in(asking, "confirm"))
    assert not Subscription.objects.exists()
    client.post(link_in(asking, "confirm"))
    announce("Snow ☃\r\nBcc: x@example.org")
    _, mail = mail_server.inbox
    assert (mail["To"], mail["Bcc"]) == ("ada@example.org", None)
    assert mail["Subject"] == "Snow 101: Snow ☃ Bcc: x@example.org"
    assert "Room 2." in mail.get_content()
    client.post(link_in(mail, "stop"))
    announce("After")
    assert (len(mail_server.inbox), len(told(bob)), told(teacher)) == (2, 3, [])
    client.post(ANNOUNCE, {"withdraw": competition.announcements.earliest("pk").pk})
    assert len(told(bob)) == 2


def test_staff_are_told_when_mail_fails_and_a_notice_is_tried_again(
    competition, teacher, ada, staff, client, mail_server
):
    def staff_see():
        client.force_login(staff)
        return client.get("/").text

    assert "could not be mailed" not in staff_see()
    client.post("/accounts/reset/", {"email": "ada@example.org"})
    assert "A password reset could not be mailed: ConnectionRefusedError" in staff_see()
    Subscription.objects.create(user=ada, email="ada@example.org")
    client.post(ANNOUNCE, {"title": "Snow day"})
    mail_notices()
    assert "A notice could not be mailed" in staff_see()
    client.force_login(teacher)
    assert "could not be mailed" not in client.get("/").text
    mail_server.start()
    Notice.objects.exclude(mail_at=None).update(mail_at=timezone.now())
    mail_notices()
    assert [mail["Subject"] for mail in mail_server.inbox] == ["Snow 101: Snow day"]


def test_deadlines_and_marks_are_told_once_and_by_each_students_own_deadline(
    competition, ladder, ada, bob, worker
):
    milestone = set_milestone(ladder, deadline=timezone.now() + timedelta(hours=2))
    extend(milestone, bob.memberships.get(), timezone.now() + timedelta(days=3))
    for step in (lambda: None, lambda: reach_deadline(milestone), lambda: play_milestones(worker)):
        step()
        tell_people()
        tell_people()
    reminder, mark = told(ada)
    assert reminder.startswith("Snow 101: First is due at 20")
    assert (mark, told(bob)) == ("Snow 101: your mark for First is out.", [])


def test_a_suspension_and_results_are_told_and_stay_new_until_read(
    competition, ladder, teacher, ada, bob, client
):
    upload = admitted(ada, ladder)
    cup = Tournament.objects.create(
        **{name: getattr(ladder, name) for name in ("game", "variant", "players")},
        ladder=ladder,
        title="Cup",
        rules=1,
        time_zone="UTC",
        held_back=True,
        deadline=timezone.now() + timedelta(hours=1),
    )
    tell_people()
    cup.entrants.create(owner=ada.owner)
    Tournament.objects.update(status="finished", finished_at=timezone.now())
    release(cup)
    disqualify(upload.bot, by=teacher, reason="Copied.")
    close_ladder(ladder)
    assert [text[:31] for text in told(ada)] == [
        "Cup takes entries and uploads u",
        "The results of Cup are out.",
        "bot v1 is suspended on Duel. Di",
        "The final standings of Duel, se",
    ]
    assert told(bob) == []
    client.force_login(ada)
    client.post("/notices/", {"up_to": ada.notices.order_by("pk")[2].pk})
    assert 'Notices <span class="badge yours">1<' in client.get("/").text
