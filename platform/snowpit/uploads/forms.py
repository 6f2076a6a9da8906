from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from django import forms

from snowpit.accounts.models import Owner, User
from snowpit.accounts.selectors import own_owners
from snowpit.bots.ownership import owner_for, playing_bots
from snowpit.ladders.models import Ladder
from snowpit.ladders.selectors import visible_ladders
from snowpit.names import LONGEST_NAME

NOT_YOURS = "That team is not one of yours, or no longer is. Choose an owner."
NO_SUCH_LADDER = "That ladder does not exist, or is no longer yours to see."


class UploadForm(forms.Form):
    """A ladder or an owner is filled in only if a link names it, or there can be no other."""

    # An empty file is for intake to explain.
    file = forms.FileField(allow_empty_file=True)
    ladder = forms.ModelChoiceField(
        Ladder.objects.none(),
        to_field_name="slug",
        error_messages={"invalid_choice": NO_SUCH_LADDER},
    )
    owner = forms.ModelChoiceField(
        Owner.objects.none(),
        error_messages={"invalid_choice": NOT_YOURS},
        help_text="Every member of a team can read and replace its bots.",
    )
    name = forms.CharField(
        label="Bot's name",
        max_length=LONGEST_NAME,
        widget=forms.TextInput({"list": "own-bots", "autocomplete": "off"}),
        help_text="A name that the owner already uses there makes that bot's next version.",
    )

    def __init__(self, user: User, link: Mapping[str, Any], *args: Any) -> None:
        """`link` is the page's query, which may give a `ladder`, a `team` and a `name`."""
        super().__init__(*args)
        self.user = user
        self.warnings: list[str] = []
        self.ladders = list(visible_ladders(user).select_related("competition"))
        self.open_ladders = [ladder for ladder in self.ladders if ladder.is_open]
        self.owners = list(own_owners(user))
        self._offer_choices()
        if not self.is_bound:
            ladder = self._first_ladder(link.get("ladder"))
            owner = self._first_owner(link.get("team"), ladder)
            self.initial = {"ladder": ladder, "owner": owner, "name": link.get("name")}
        elif "owner" not in self.data:
            self._read_as_released()

    @property
    def asks_for_owner(self) -> bool:
        return [str(self["owner"].value())] != [str(owner.pk) for owner in self.owners]

    def chosen_owner(self) -> Owner:
        given = self.cleaned_data
        return given["owner"] or owner_for(self.user, given["ladder"], given["name"])

    def _offer_choices(self) -> None:
        groups = defaultdict(list)
        for each in sorted(self.open_ladders, key=lambda ladder: ladder.competition is None):
            seen_by = f"Private to {each.competition}" if each.competition else "Public"
            groups[seen_by].append((each.slug, each.title))
        ladder: Any = self.fields["ladder"]
        # A closed one is for `submit` to refuse, by name.
        ladder.queryset = visible_ladders(self.user)
        ladder.widget.choices = [("", "Choose a ladder"), *groups.items()]
        owner: Any = self.fields["owner"]
        owner.queryset = own_owners(self.user)
        names = [(o.pk, "Yourself" if o.pk == self.user.owner_id else o.name) for o in self.owners]
        owner.widget.choices = [("", "Choose an owner"), *names]

    def _first_ladder(self, slug: str | None) -> Ladder | None:
        if not slug:
            if len(self.open_ladders) != 1:
                return None
            # A student's homework never goes to a public ladder by default.
            [only] = self.open_ladders
            return only if only.competition or not self.user.memberships.exists() else None
        named = next((ladder for ladder in self.ladders if ladder.slug == slug), None)
        if named and named.is_open:
            return named
        self.warnings.append(
            f"{named} is closed, and takes no uploads." if named else NO_SUCH_LADDER
        )
        return None

    def _first_owner(self, team: str | None, ladder: Ladder | None) -> Owner | None:
        if team:
            named = next((owner for owner in self.owners if str(owner.pk) == team), None)
            if named is None:
                self.warnings.append(NOT_YOURS)
            return named
        if len(self.owners) == 1:
            return self.owners[0]
        # A person plays for one owner on a ladder.
        playing = playing_bots().filter(ladder=ladder, owner__in=self.owners).first()
        return playing.owner if playing else None

    def _read_as_released(self) -> None:
        """Scripts send `team`, which is empty for oneself. With no `team`, the name decides."""
        self.fields["owner"].required = False
        if "team" in self.data:
            self.data = dict(self.data.items(), owner=self.data["team"] or self.user.owner_id)
