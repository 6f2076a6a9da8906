from django import forms
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from arena.similarity import Passage
from snowpit.accounts.access import SignedInRequest
from snowpit.bots.models import Submission
from snowpit.ladders.access import require_organiser
from snowpit.ladders.models import Ladder
from snowpit.ladders.selectors import visible_ladders
from snowpit.pages.shortcuts import page_of, posted, posted_number, refusals_on
from snowpit.similarity.given import hand_out
from snowpit.similarity.models import Report
from snowpit.similarity.programs import source_of
from snowpit.similarity.reports import CAUTION, asked_for, pairs_of

_LINES_SHOWN, _LONGEST_LINE = 150, 300


class HandoutForm(forms.Form):
    file = forms.FileField(label="Code that you handed out", help_text="A source file, or a zip.")


@login_required
def report(request: SignedInRequest, slug: str) -> HttpResponse:
    ladder = _organised(request, slug)
    if "remove" in request.POST:
        ladder.handouts.filter(pk=posted_number(request, "remove") or 0).delete()
        return redirect("similarity", slug)
    form = HandoutForm(posted(request), request.FILES or None)
    if form.is_valid():
        with refusals_on(form):
            hand_out(ladder, form.cleaned_data["file"])
            return redirect("similarity", slug)
    made = asked_for(ladder)
    context = {
        "ladder": ladder,
        "report": made,
        "ranking": made.ranking,
        "page": page_of(request, pairs_of(made)),
        "in_part": Submission.objects.filter(pk__in=made.ranking.read_in_part[:20]).select_related(
            "bot__owner"
        ),
        "handouts": ladder.handouts.defer("files"),
        "form": form,
        "caution": CAUTION,
    }
    page = render(request, "similarity/report.html", context)
    if made.is_wanted and not made.made_at:
        page["Refresh"] = "3"
    return page


@login_required
def pair(request: SignedInRequest, slug: str, one: int, other: int) -> HttpResponse:
    ladder = _organised(request, slug)
    pairs = pairs_of(get_object_or_404(Report, ladder=ladder))
    if not (found := next((each for each in pairs if each.pair.ids == (one, other)), None)):
        raise Http404
    sources = [source_of(upload)[0] for upload in found.uploads]
    passages = [
        [_excerpt(source, passage, side) for side, source in enumerate(sources)]
        for passage in found.pair.passages
    ]
    context = {"ladder": ladder, "found": found, "passages": passages, "caution": CAUTION}
    return render(request, "similarity/pair.html", context)


def _organised(request: SignedInRequest, slug: str) -> Ladder:
    ladder = get_object_or_404(visible_ladders(request.user), slug=slug)
    require_organiser(request.user, ladder)
    return ladder


def _excerpt(source: dict[str, str], passage: Passage, side: int) -> dict[str, object]:
    file, first, last = passage.files[side], passage.first_lines[side], passage.last_lines[side]
    lines = source.get(file, "").split("\n")[first - 1 : last]
    text = "\n".join(line[:_LONGEST_LINE] for line in lines[:_LINES_SHOWN])
    more = f"\n[{len(lines) - _LINES_SHOWN:,} more lines]" * (len(lines) > _LINES_SHOWN)
    return {"file": file, "first": first, "last": last, "text": text + more}
