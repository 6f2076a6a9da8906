"""The surface test can fail: each case here changes the real thing, and compares."""

import argparse
import inspect
import sys
from importlib import import_module
from typing import ClassVar, NamedTuple, TypedDict, get_args, get_type_hints

import pytest
import typer
from django.urls import get_resolver, resolve
from rest_framework import serializers

import arena.bot
import arena.games
import arena.replay
from arena.games import Game, find_game
from tests.released.surface import breaks, commands, operation, python, routes


@pytest.fixture(scope="module")
def before():
    return {part: set(part.facts()) for part in (python, commands, routes)}


def broken(before, part):
    return breaks(before[part], set(part.facts()))


def test_renaming_an_attribute_of_instances_is_a_break(before, monkeypatch, tmp_path):
    source = inspect.getsource(sys.modules[arena.bot.Turn.__module__])
    (tmp_path / "moved.py").write_text(source.replace("self.events", "self.news"))
    monkeypatch.setattr(arena, "__path__", [*arena.__path__, str(tmp_path)])
    monkeypatch.setattr(arena.bot, "Turn", import_module("arena.moved").Turn)
    try:
        assert broken(before, python) == ["gone: python arena.bot.Turn.events"]
    finally:
        del sys.modules["arena.moved"], arena.moved


@pytest.mark.parametrize(
    ("changed", "found"),
    [
        (lambda game_id, rules=None, more=None: None, []),
        (lambda game_id=None, rules=None: None, []),
        (lambda game_id, rules: None, ["new: requires rules"]),
        (lambda game_id, rules=None, *, more: None, ["new: requires more"]),
        (lambda game_id, *, rules=None: None, ["gone: takes rules as argument 2"]),
        (lambda game_id, more=None, rules=None: None, ["gone: takes rules as argument 2"]),
        (
            lambda game_id, version=None: None,
            ["gone: takes rules as argument 2", "gone: takes rules by name"],
        ),
    ],
)
def test_parameters_may_only_be_added_last_or_made_optional(before, monkeypatch, changed, found):
    monkeypatch.setattr(arena.games, "find_game", changed)
    subject = "python arena.games.find_game "
    assert [fact.replace(subject, "") for fact in broken(before, python)] == found


def test_removing_a_name_is_a_break(before, monkeypatch):
    monkeypatch.delattr(arena.games, "game_ids")
    assert broken(before, python) == ["gone: python arena.games.game_ids"]


def test_a_game_may_be_asked_for_less_but_never_for_more(before, monkeypatch):
    monkeypatch.setattr(Game, "__abstractmethods__", Game.__abstractmethods__ - {"sample"})
    assert broken(before, python) == []
    monkeypatch.setattr(Game, "__abstractmethods__", Game.__abstractmethods__ | {"copy"})
    monkeypatch.setitem(Game.__annotations__, "author", ClassVar[str])
    assert broken(before, python) == [
        "new: python arena.games.Game requires a subclass to define author",
        "new: python arena.games.Game requires a subclass to define copy",
        "new: python arena.games.OpenGame requires a subclass to define author",
    ]


def test_a_tuple_that_is_returned_may_not_grow(before, monkeypatch):
    (position,) = get_args(get_type_hints(arena.replay.walk)["return"])
    longer = NamedTuple("Longer", [*get_type_hints(position).items(), ("more", int)])
    monkeypatch.setitem(arena.replay.walk.__annotations__, "return", list[longer])
    assert broken(before, python) == [
        "gone: python arena.replay.walk()[] unpacks as steps_taken, step, events, game"
    ]


def test_a_views_keys_and_their_types_are_held(before, monkeypatch):
    game = find_game("avalanche")
    keys = get_type_hints(game.view_type) | {"pile": str, "seat": int | None, "more": int}
    del keys["actor"]
    monkeypatch.setattr(game, "view_type", TypedDict("View", keys))
    assert broken(before, python) == [
        "gone: game avalanche view.actor is always set",
        "gone: game avalanche view.actor is integer",
        "gone: game avalanche view.pile is integer",
        "gone: game avalanche view.seat is always set",
    ]


def test_a_flag_may_not_go_or_become_required():
    app = commands.parser_of("snowpit", typer.Typer, "__call__")
    play = typer.main.get_command(app).get_command(None, "play")
    before = set(commands.typer_facts("play", play))
    flags = {parameter.name: parameter for parameter in play.params}
    flags["games"].opts, flags["seed"].required = ["--count"], True
    flags["logs"].opts.append("-l")
    assert breaks(before, set(commands.typer_facts("play", play))) == [
        "gone: command play takes --games VALUE",
        "new: command play requires --seed",
    ]


def test_a_command_may_not_need_another_argument():
    parser = commands.parser_of("arena.conformance", argparse.ArgumentParser, "parse_args")
    before = set(commands.argparse_facts("conformance", parser))
    parser.add_argument("variant")
    after = {*commands.argparse_facts("conformance", parser), *commands.argparse_facts("b", parser)}
    assert breaks(before, after) == ["new: command conformance requires argument 2"]


def test_a_variable_that_only_a_message_names_is_gone():
    source = (operation.CHECKOUT / "platform/snowpit/settings.py").read_text()
    renamed = source.replace('"REGISTRATION"', '"SIGN_UP"')
    assert "SNOWPIT_REGISTRATION" in renamed
    before, after = (set(operation.source_facts(text)) for text in (source, renamed))
    assert breaks(before, after) == ["gone: variable SNOWPIT_REGISTRATION"]


def test_routes_fields_filters_and_pages_are_held(before, monkeypatch):
    team = resolve("/api/v1/teams/").func.cls.serializer_class
    monkeypatch.delitem(team._declared_fields, "id")
    monkeypatch.setitem(team._declared_fields, "motto", serializers.CharField())
    monkeypatch.setitem(team._declared_fields, "colour", serializers.CharField(required=False))
    milestones = resolve("/api/v1/milestones/").func.cls.filterset_class
    monkeypatch.delitem(milestones.base_filters, "competition")
    root = get_resolver()
    without_admin = [each for each in root.url_patterns if str(each.pattern) != "admin/"]
    monkeypatch.setattr(root, "url_patterns", without_admin)

    found = broken(before, routes)
    assert {
        "gone: api GET /api/v1/teams/*/ 200.id is integer",
        "new: api POST /api/v1/teams/ request requires motto",
        "gone: api GET /api/v1/milestones/ ?competition is string",
        "gone: page /admin/",
    } <= set(found)
    assert not [fact for fact in found if "colour" in fact]
