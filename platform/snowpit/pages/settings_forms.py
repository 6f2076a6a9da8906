"""Forms that edit what is stored, and so could undo a change made since their page was opened."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.core import signing
from django.db import transaction
from django.http import HttpRequest
from django.utils.text import capfirst, get_text_list, normalize_newlines

SEEN_FIELD = "seen"


class SettingsForm(forms.BaseForm):
    """Its page carries the values that it began with, as `seen`.

    If the stored ones differ by the time it is sent, nothing is saved. The form comes back with the
    present values and the sender's own changes over them. Data with no `seen` is taken as it is.
    """

    def other_facts(self) -> dict[str, str]:
        """What else the page rests on, by the words for it."""
        return {}

    @property
    def seen(self) -> str:
        return signing.dumps(self._present(), salt=SEEN_FIELD, compress=True)

    @property
    def is_from_its_page(self) -> bool:
        return SEEN_FIELD in self.data

    def full_clean(self) -> None:
        changed = self._catch_up() if self.is_from_its_page else []
        super().full_clean()
        if changed:
            names = get_text_list([f"“{capfirst(name)}”" for name in changed], "and")
            self.add_error(
                None,
                f"Nothing was saved, because {names} changed after you opened this page. The form "
                "now has the present settings, with your own changes. Check it, and save again.",
            )

    def _catch_up(self) -> list[str]:
        """Brings the data up to date, and names what it would have undone."""
        try:
            seen = signing.loads(self.data[SEEN_FIELD], salt=SEEN_FIELD)
        except signing.BadSignature:
            seen = {}
        data, changed = dict(self.data.items()), []
        for name, present in self._present().items():
            if seen.get(name) == present:
                continue
            if name not in self.fields:
                changed.append(name)
            elif (sent := self._as_text(name, self[name].data)) != present:
                changed.append(str(self[name].label))
                data[name] = present if sent == seen.get(name) else sent
        self.data = data
        return changed

    def _present(self) -> dict[str, str]:
        shown = {name: self._as_text(name, self[name].initial) for name in self.fields}
        return shown | self.other_facts()

    def _as_text(self, name: str, value: Any) -> str:
        """As a browser would send it."""
        field = self.fields[name]
        if isinstance(field, forms.BooleanField):
            return "on" if value else ""
        text = field.widget.format_value(field.prepare_value(value))
        return normalize_newlines("".join(text or "")).strip()


@contextmanager
def locked_to_save(request: HttpRequest, *steps: Callable[[], object]) -> Iterator[None]:
    """For a POST, runs the steps that lock a row and read it afresh, and holds the lock.

    So nothing can change between a form's check and its save.
    """
    if request.method != "POST":
        yield
        return
    with transaction.atomic():
        for step in steps:
            step()
        yield
