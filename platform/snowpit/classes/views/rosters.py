from typing import Any

import msgspec
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core import signing
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from snowpit.accounts.access import SignedInRequest
from snowpit.classes import enrolment, previews
from snowpit.classes.columns import Layout, Role
from snowpit.classes.forms import RosterForm
from snowpit.classes.roster import Roster, read_roster
from snowpit.classes.students import Student
from snowpit.classes.views.enrolling import show_links
from snowpit.competitions.access import organised_competition
from snowpit.competitions.models import Competition
from snowpit.errors import Refused
from snowpit.pages.shortcuts import posted, posted_number, refusals_on, refusals_told

_COLUMN = "column-"


@login_required
def roster(request: SignedInRequest, slug: str) -> HttpResponse:
    competition = organised_competition(request.user, slug)
    if "kept" in request.POST:
        return _preview_again(request, competition)
    form = RosterForm(posted(request), request.FILES or None)
    if form.is_valid():
        with refusals_on(form):
            read = read_roster(content := form.cleaned_data["file"].read())
            kept = previews.keep(request.user, "roster", content)
            return _preview(request, competition, read, kept)
    return render(request, "classes/roster.html", {"competition": competition, "form": form})


@login_required
@require_POST
@never_cache
def enrol(request: SignedInRequest, slug: str) -> HttpResponse:
    """The preview carries its students here, signed, so that what was seen is what is imported."""
    competition = organised_competition(request.user, slug)
    with refusals_told(request):
        try:
            rows, seen, shown = signing.loads(request.POST.get("previewed", ""), salt=_salt(slug))
        except (signing.BadSignature, ValueError):
            raise Refused("That preview cannot be read. Choose the file again.") from None
        if any(request.POST.get(name, value) != value for name, value in shown.items()):
            messages.warning(request, "You changed the columns, so look at the preview again.")
            return _preview_again(request, competition)
        issued = enrolment.enrol(competition, [Student(**row) for row in rows], seen)
        messages.success(request, f"The roster is imported: {len(rows)} in all, {len(issued)} new.")
        return show_links(request, competition, [link for link in issued if link.is_needed])
    return redirect("roster", slug)


def _preview_again(request: SignedInRequest, competition: Competition) -> HttpResponse:
    digest, heading_row = request.POST.get("kept", ""), posted_number(request, "heading_row")
    with refusals_told(request):
        content = previews.kept(request.user, "roster", digest)
        try:
            read = read_roster(content, _roles(request.POST), heading_row)
        except Refused as problem:
            messages.error(request, str(problem))
            read = read_roster(content)
        return _preview(request, competition, read, digest)
    return redirect("roster", competition.slug)


def _preview(
    request: SignedInRequest, competition: Competition, read: Roster, kept: str
) -> HttpResponse:
    context: dict[str, Any] = {"competition": competition, "roster": read, "roles": Role.choices}
    try:
        steps = enrolment.plan(competition, read.students)
    except Refused as problem:
        steps, read.problem = [], str(problem)
    if not (read.problem or read.question):
        students = msgspec.to_builtins(read.students)
        carried = [students, enrolment.fingerprint(steps), _shown(read.layout)]
        context["previewed"] = signing.dumps(carried, salt=_salt(competition.slug), compress=True)
    has_existing = any(step.outcome == enrolment.Outcome.EXISTING for step in steps)
    context |= {"kept": kept, "steps": steps, "has_existing": has_existing}
    return render(request, "classes/preview.html", context)


def _salt(slug: str) -> str:
    return f"roster {slug}"


def _shown(layout: Layout) -> dict[str, str]:
    roles = {f"{_COLUMN}{column.number}": column.role.value for column in layout.columns}
    return roles | {"heading_row": str(layout.heading_row)}


def _roles(sent: QueryDict) -> dict[str, str]:
    return {
        name.removeprefix(_COLUMN): str(sent[name]) for name in sent if name.startswith(_COLUMN)
    }
