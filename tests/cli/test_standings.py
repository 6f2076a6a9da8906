import json

from arena.seeds import seed_hash
from tests.cli.kit import called


def test_the_table_lists_the_best_first_and_marks_provisional_ratings(tmp_path):
    listed = [
        {"rating_id": number, "bot": bot, "owner": "ada", "version": 2}
        for number, bot in enumerate(["weak", "str\x1bong"])
    ]
    heading = {"format": 1, "ladder": "duel", "season": 1, "players": 2, "anchor": 0}
    heading |= {"disqualified": [], "listed": listed, "matches": 1}
    match = {"id": 1, "seed": "s", "seed_hash": seed_hash("s"), "table": [0, 1]}
    match["ranks"] = [[2, 1], [2, 1], [1, 2]]
    (file := tmp_path / "duel.jsonl").write_text(f"{json.dumps(heading)}\n{json.dumps(match)}\n")
    _, first, second = called("standings", file).stdout.splitlines()
    assert first.split()[:5] == ["1", "strong", "v2,", "by", "ada"]
    assert second.split()[:6] == ["2", "weak", "v2,", "by", "ada", "1500"]
    assert second.endswith("3 (provisional)")
