"""The schemas describe real messages, and each rules page explains them beside real examples."""

import json
import re
from functools import cache

import pytest
from jsonschema import Draft202012Validator

from arena.games import find_game, game_ids
from arena.schemas import rules_page, schemas
from tests.arena.games.recordings import positions, recordings_of

pytestmark = pytest.mark.parametrize("game_id", [g for g in game_ids() if recordings_of(g)])


@cache
def real_messages(game_id):
    """The actors' views and the events of all the recorded games, as JSON text."""
    views, events = set(), set()
    for replay in recordings_of(game_id):
        for game, _ in positions(replay):
            views.add(json.dumps(game.view(max(game.actor, 0))))
        events.update(map(json.dumps, game.log))
    return {"view": views, "event": events}


def section(game_id, title):
    return rules_page(find_game(game_id)).split(f"\n## {title}\n")[1].split("\n## ")[0]


def event_rows(game_id):
    rows = re.findall(r"^\| `(\{.*\})` \| (.*) \|$", section(game_id, "Events"), re.MULTILINE)
    return [(json.loads(example), meaning) for example, meaning in rows]


def shapes(game_id, kind):
    return [shape["properties"] for shape in schemas(find_game(game_id))[kind]["$defs"].values()]


def quoted(text):
    return set(re.findall(r"`(\w+)`", text))


@pytest.mark.parametrize("kind", ["view", "event"])
def test_the_schema_takes_real_messages_and_refuses_one_with_a_field_missing(game_id, kind):
    schema = schemas(find_game(game_id))[kind]
    Draft202012Validator.check_schema(schema)
    validator, messages = Draft202012Validator(schema), sorted(real_messages(game_id)[kind])
    for message in map(json.loads, messages[:: len(messages) // 60]):
        validator.validate(message)
    message.popitem()
    assert not validator.is_valid(message)


def test_the_page_shows_a_real_view(game_id):
    example = section(game_id, "The view").split("```")[1].removeprefix("json")
    assert json.dumps(json.loads(example)) in real_messages(game_id)["view"]


def test_the_page_explains_every_field_of_the_view(game_id):
    table = section(game_id, "The view").split("```")[2]
    assert {field for shape in shapes(game_id, "view") for field in shape} <= quoted(table)


def test_the_page_shows_a_real_event_of_every_type_and_explains_its_fields(game_id):
    rows = event_rows(game_id)
    types = {name for shape in shapes(game_id, "event") for name in shape["type"]["enum"]}
    assert {example["type"] for example, _ in rows} == types
    assert set(find_game(game_id).milestones) <= types
    for example, meaning in rows:
        assert json.dumps(example) in real_messages(game_id)["event"]
        assert set(example) - {"type", "only"} <= quoted(meaning)
