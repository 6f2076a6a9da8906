"""The bot in docs/forward-model.md runs as it is printed."""

import json
import subprocess
import sys

import pytest

from arena.games import game_ids
from tests.arena.games.recordings import positions, recordings_of


@pytest.mark.parametrize("game_id", [g for g in game_ids() if recordings_of(g)])
def test_the_searching_bot_answers_with_legal_moves(game_id, pytestconfig):
    page = (pytestconfig.rootpath / "docs" / "forward-model.md").read_text(encoding="utf-8")
    bot = page.split("```python\n")[1].split("```")[0]
    turns = [
        {"type": "turn", "id": number, "legal": game.legal(), "view": game.view(game.actor)}
        for number, (game, _) in enumerate(positions(recordings_of(game_id)[0]))
        if game.actor >= 0 and number % 10 == 1
    ]
    start = {"type": "start", "game": game_id, "rules": 1, "bot_seed": 1}
    sent = "\n".join(map(json.dumps, [start, *turns]))
    answers = subprocess.check_output([sys.executable, "-c", bot], input=sent, text=True)
    for turn, answer in zip(turns, map(json.loads, answers.splitlines()), strict=True):
        assert answer["id"] == turn["id"]
        assert answer["move"] in turn["legal"]
