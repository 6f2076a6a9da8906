import json
from pathlib import Path

RECORDED = sorted((Path(__file__).parents[1] / "arena/games/recorded").glob("*.json.gz"))


def test_games_from_another_implementation_verify(snowpit):
    assert snowpit("verify", *RECORDED).stdout.count(": ok, ") == len(RECORDED) > 0


def test_a_bad_replay_is_named_with_its_step_and_the_rest_are_still_checked(snowpit):
    snowpit("play", "melding-snow", "house:random", "house:random", "--replays", ".")
    replay = json.loads(Path("melding-snow-00001.json").read_text())
    replay["steps"][3]["move"] = "resign"
    Path("bad.json").write_text(json.dumps(replay))
    bad, good = snowpit("verify", "bad.json", RECORDED[0], status=1).stdout.splitlines()
    assert bad.startswith("bad.json: Step 3: 'resign' is not legal here")
    assert ": ok, " in good


def test_a_missing_file_is_wrong_usage(snowpit):
    assert "absent.json: No such file" in snowpit("verify", "absent.json", status=2).stderr
