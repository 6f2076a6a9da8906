"""A version's source, for those who may read it."""

from django.contrib.auth.decorators import login_required
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from snowpit.accounts.access import SignedInRequest
from snowpit.bots.models import Submission
from snowpit.bots.selectors import inspectable_submissions, own_bots
from snowpit.workbench.changes import changes as changes_between
from snowpit.workbench.files import archive_of, text_of


@require_safe
@login_required
def source(request: SignedInRequest, pk: int) -> HttpResponse:
    shown = get_object_or_404(_readable(request), pk=pk)
    with archive_of(shown) as archive:
        names = sorted(archive.namelist())
        name = next(
            each for each in (request.GET.get("file"), shown.entry, *names) if each in names
        )
        context = {"names": names, "name": name, "text": text_of(archive, name)}
    return render(request, "workbench/source.html", _frame(request, shown) | context)


@require_safe
@login_required
def changes(request: SignedInRequest, pk: int) -> HttpResponse:
    shown = get_object_or_404(_readable(request), pk=pk)
    others = list(_readable(request).filter(bot=shown.bot).exclude(pk=pk).order_by("-version"))
    asked = [each for each in others if str(each.version) == request.GET.get("since")]
    earlier = [each for each in others if each.version < shown.version]
    old = next(iter(asked + earlier + others), None)
    context = {"others": others, "old": old, "changes": changes_between(old, shown) if old else []}
    return render(request, "workbench/changes.html", _frame(request, shown) | context)


def _readable(request: SignedInRequest) -> QuerySet[Submission]:
    return inspectable_submissions(request.user).exclude(archive="")


def _frame(request: SignedInRequest, shown: Submission) -> dict[str, object]:
    yours = own_bots(request.user).filter(pk=shown.bot_id).exists()
    return {"shown": shown, "bot": shown.bot, "yours": yours}
