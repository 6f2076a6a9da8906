"""Digests of seeded games, as `snowpit play` and the learning environments play them."""

import json
import subprocess
from hashlib import sha256
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from arena.games import find_game, game_ids
from arena.learning import env
from tests.running_site import SNOWPIT

PATIENT = ("--clock", "600000+20")


def cases():
    """Each is the words of a line in games.txt: what plays, the game, its variant and its seats."""
    for game in map(find_game, game_ids()):
        sizes = sorted({game.table_sizes[0], game.default_players, game.table_sizes[-1]})
        for variant in game.variants:
            for players in sizes:
                # One seat searches, since that is slow. All three house bots play at every size.
                others = ["greedy", "random"] * players
                yield "play", game.id, variant, "3", ",".join(others[:players])
                yield "play", game.id, variant, "1", ",".join(["search", *others][:players])
                yield "learn", game.id, variant, "2", str(players)


def digest(kind, game, variant, games, seats):
    seen = {"play": played, "learn": learnt}[kind](game, variant, int(games), seats)
    return sha256(json.dumps(list(seen), sort_keys=True).encode()).hexdigest()[:16]


def played(game, variant, games, seats):
    bots = [f"house:{name}" for name in seats.split(",")]
    with TemporaryDirectory() as folder:
        options = ["--variant", variant, "--games", str(games), "--seed", "kept", "--jobs", "1"]
        play = [*SNOWPIT, "play", game, *bots, *options, *PATIENT, "--replays", folder]
        done = subprocess.run(play, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        replays = [json.loads(path.read_bytes()) for path in sorted(Path(folder).iterdir())]
    assert len(replays) == games
    for replay in replays:
        # Only what format 1 had, since fields may be added.
        yield [[step.get(name) for name in ("chance", "seat", "move")] for step in replay["steps"]]
        yield [replay["result"][name] for name in ("scores", "ranks", "faults")]


def learnt(game, variant, games, players):
    """All that a trained policy rests on: what each action means, and what it is shown."""
    table, rng = env(game, int(players), variant), Random(0)
    yield list(table.unwrapped.encoding.moves)
    for seed in range(games):
        table.reset(seed=seed)
        for agent in table.agent_iter():
            seen, reward, over, _, _ = table.last()
            legal = seen["action_mask"].nonzero()[0].tolist()
            yield agent, seen["observation"].astype("<f4").tobytes().hex(), legal, round(reward, 9)
            # Python promises the same numbers from `random`, but not from `choice`.
            table.step(None if over else legal[int(rng.random() * len(legal))])


def record(folder):
    lines = [f"{digest(*case)} {' '.join(case)}\n" for case in cases()]
    (folder / "games.txt").write_text("".join(lines))
