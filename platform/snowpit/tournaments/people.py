"""The people behind an entrant: its owner, or a team's members now and at its deadline."""

from collections import defaultdict
from collections.abc import Collection

from django.db.models import Q

from snowpit.accounts.models import Owner, User
from snowpit.competitions.models import Membership
from snowpit.teams.models import Spell
from snowpit.tournaments.models import Tournament


def people_behind(
    tournament: Tournament, owners: Collection[int], *, students_only: bool = False
) -> dict[int, set[int]]:
    """By owner, the ids of those accounts that may still take part."""
    pairs = set(Owner.members.through.objects.filter(owner__in=owners).values_list("owner", "user"))
    extended = dict(tournament.extensions.values_list("owner", "deadline"))
    for spell in Spell.objects.filter(team__in=owners).select_related("person__person"):
        deadline = max(tournament.deadline, extended.get(spell.team_id, tournament.deadline))
        if spell.overlaps(deadline, deadline) and hasattr(spell.person, "person"):
            pairs.add((spell.team_id, spell.person.person.pk))

    users = User.objects.filter(pk__in={user for _, user in pairs})
    if competition := tournament.ladder.competition:
        students = competition.members.filter(role=Membership.Role.MEMBER)
        users = users.filter(
            Q(memberships__in=students)
            if students_only
            else Q(memberships__competition=competition) | Q(is_staff=True)
        )
    allowed, people = set(users.values_list("pk", flat=True)), defaultdict(set)
    for owner, user in pairs:
        if user in allowed:
            people[owner].add(user)
    return dict(people)
