"""Queries that are asked again and again. Django takes ten times as long to write one as to run it.

    @prepared
    def titles(reader, slug):
        return visible_ladders(reader).filter(slug=slug).values_list("title")

Only the SQL is kept, never a row, so access is checked by the same selector at every call.
"""

from collections.abc import Callable
from functools import wraps
from hashlib import sha256
from typing import Any, ParamSpec

import msgspec
from django.contrib.auth.models import AbstractUser, AnonymousUser
from django.core.cache.backends.locmem import LocMemCache
from django.core.exceptions import EmptyResultSet
from django.db import connection
from django.db.models import BooleanField, ExpressionWrapper, Q, QuerySet
from django.db.models.functions import Now

P = ParamSpec("P")
Rows = list[tuple[Any, ...]]

_statements = LocMemCache("prepared", {"TIMEOUT": 600, "OPTIONS": {"MAX_ENTRIES": 10_000}})


def prepared(query: Callable[P, QuerySet[Any, Any]]) -> Callable[P, Rows]:
    """Its arguments are readers, ids and slugs. Values come as the database's driver gives them.

    A time from `timezone.now()` would stand still for minutes: for a deadline, use `has_passed`.
    """

    @wraps(query)
    def rows(*arguments: P.args, **named: P.kwargs) -> Rows:
        key = digest([query.__module__, query.__name__, [*map(_identity, arguments)], named])
        if (statement := _statements.get(key)) is None:
            try:
                statement = query(*arguments, **named).query.sql_with_params()
            except EmptyResultSet:
                return []
            _statements.set(key, statement)
        with connection.cursor() as cursor:
            cursor.execute(*statement)
            return list(cursor.fetchall())

    return rows


def has_passed(field: str) -> ExpressionWrapper[Any]:
    """By the database's clock, at each run of the query."""
    return ExpressionWrapper(Q(**{f"{field}__lte": Now()}), BooleanField())


def digest(values: object) -> str:
    return sha256(msgspec.json.encode(values, enc_hook=repr)).hexdigest()


def _identity(argument: object) -> object:
    """Of a reader, all that a selector looks at before it asks the database."""
    if isinstance(argument, AbstractUser | AnonymousUser):
        return [argument.pk, argument.is_staff]
    return argument
