from collections.abc import Iterable
from typing import TypedDict

from django.db import models


class LanguageOffer(TypedDict):
    title: str
    version: str


def abilities(
    languages: Iterable[str], masters: Iterable[str] = (), add_ons: Iterable[str] = ()
) -> set[str]:
    """What a worker has, or a match needs: languages, these games' masters, and added games."""
    return {
        *languages,
        *(f"master:{game}" for game in masters),
        *(f"game:{add_on}" for add_on in add_ons),
    }


def is_language(ability: str) -> bool:
    return ":" not in ability


class Worker(models.Model):
    """A worker's own report. The row goes when it stops, and grows stale when it dies."""

    name = models.CharField(max_length=120, unique=True)
    sandbox = models.CharField(max_length=20, blank=True)
    problem = models.TextField(blank=True, help_text="Why it has no sandbox.")
    obstacle = models.TextField(blank=True, help_text="Why it can finish no match just now.")
    languages: "models.JSONField[dict[str, LanguageOffer], dict[str, LanguageOffer]]" = (
        models.JSONField(default=dict)
    )
    withdrawn = models.JSONField(default=dict, help_text="Why each of them that is broken is so.")
    masters = models.JSONField(default=list, help_text="The games whose master it has compiled.")
    add_ons = models.JSONField(default=list, help_text="The games that it has beside ours.")
    started_at = models.DateTimeField(auto_now_add=True)
    seen_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.name


class Flag(models.Model):
    """Something that staff should look at. It changes no result."""

    key = models.CharField(max_length=120, unique=True, editable=False)
    ladder = models.ForeignKey(
        "ladders.Ladder", on_delete=models.CASCADE, null=True, related_name="flags"
    )
    text = models.TextField()
    raised_at = models.DateTimeField(auto_now_add=True)
    reviewed = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.text

    @classmethod
    def raise_once(cls, key: str, ladder_id: int, text: str) -> None:
        cls.objects.get_or_create(key=key, defaults={"ladder_id": ladder_id, "text": text})
