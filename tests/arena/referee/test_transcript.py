import pytest

from arena.games import find_game, game_ids
from arena.house import RANDOM
from arena.referee.game import play_game
from arena.referee.player import Allowance, HousePlayer
from arena.referee.transcript import transcript
from arena.replay import encode_replay, read_replay
from sandbox import open_sandbox
from tests.seats import python_player

# Cheats at its 90th turn, so that the longer games have a fault in them.
KEEPS_ITS_INPUT = """
import json, random, sys
random.seed(1)
with open("heard", "ab", buffering=0) as heard:
    for line in sys.stdin.buffer:
        heard.write(line)
        if (message := json.loads(line))["type"] == "turn":
            move = "cheat" if message["id"] == 90 else random.choice(message["legal"])
            print(json.dumps({"id": message["id"], "move": move}), flush=True)
"""


@pytest.mark.parametrize("game_id", game_ids())
def test_a_transcript_is_byte_for_byte_what_the_process_was_sent(tmp_path, game_id):
    game = find_game(game_id)
    bot = python_player(open_sandbox("none"), tmp_path, KEEPS_ITS_INPUT)
    table = [HousePlayer(RANDOM), bot, HousePlayer(RANDOM)]
    sent, faults = [], []
    try:
        for deal in range(30):
            played = play_game(game(3), table, "seed", deal)
            names = [{"name": "bot"}] * 3
            document = encode_replay(game, game.variants[0], names, played.steps, played.result)
            turns = sum(each.id is not None for each in sent)
            sent += transcript(read_replay(document), 1, Allowance(), played.records[1], turns)
            if faults := played.result.faults:
                break
    finally:
        bot.close()
    assert b"".join(each.line for each in sent) == (tmp_path / "heard").read_bytes()
    assert (sent[-1].id, sent[-1].step, sent[-1].move) == (90, faults[0].step, None)
