from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render

from snowpit.accounts.access import SignedInRequest
from snowpit.classes import previews
from snowpit.classes.forms import HandInsForm
from snowpit.classes.hand_ins import planned, upload_all
from snowpit.competitions.access import organised_competition
from snowpit.competitions.selectors import students_of
from snowpit.pages.shortcuts import posted, refusals_on

_FOR = "for-"


@login_required
def hand_ins(request: SignedInRequest, slug: str) -> HttpResponse:
    """Sending the preview's form twice does no harm, since what is there already is left alone."""
    competition = organised_competition(request.user, slug)
    form = HandInsForm(competition, posted(request), request.FILES or None)
    if form.is_valid():
        with refusals_on(form):
            return _preview(request, form)
    return render(request, "classes/hand_ins.html", {"competition": competition, "form": form})


def _preview(request: SignedInRequest, form: HandInsForm) -> HttpResponse:
    file, (ladder, milestone) = form.cleaned_data["file"], form.cleaned_data["target"]
    kept = request.POST.get("kept", "")
    content = file.read() if file else previews.kept(request.user, "hand-ins", kept)
    sent = request.POST.dict().items()
    chosen = {name.removeprefix(_FOR): str(to) for name, to in sent if name.startswith(_FOR)}
    with planned(content, ladder, milestone, chosen) as plan:
        if "upload" in request.POST:
            upload_all(plan)
            if not (plan.waiting or any(step.problem for step in plan.steps)):
                done = sum(bool(step.outcome) for step in plan.steps)
                messages.success(request, f"Hand-ins uploaded: {done} of {len(plan.steps)}.")
                if milestone:
                    return redirect("milestone", form.competition.slug, milestone.pk)
                return redirect("ladder", ladder.slug)
    context = {
        "competition": form.competition,
        "plan": plan,
        "has_begun": "upload" in request.POST,
        "students": students_of(form.competition).exclude(user=None),
        "kept": previews.keep(request.user, "hand-ins", content) if file else kept,
    }
    return render(request, "classes/hand_ins_preview.html", context)
