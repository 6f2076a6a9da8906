"""Runs the whole conformance suite on OpenSpiel's games, each in a process that may crash or hang.

    python -m benchmarks.openspiel [--games N] [--flawed] [GAME ...]

What it finds wrong belongs in `FLAWED`, in arena/games/openspiel/catalog.py.
"""

import argparse
import multiprocessing
import time

from arena.conformance import check_game
from arena.games import find_game, openspiel
from arena.games.openspiel import catalog
from arena.games.registry import openspiel_ids

SECONDS_A_GAME = 600


def check(game_id: str, games: int) -> None:
    catalog.FLAWED.clear()
    began = time.process_time()
    findings = check_game(find_game(game_id), games)
    secrecy = {each.check: each.cases for each in findings}
    failures = [f"\n  {each.check}: {each.failure[-400:]}" for each in findings if each.failure]
    print(
        f"{game_id:40} {time.process_time() - began:6.1f} s",
        f"{secrecy.get('knowledge', 0):6} secrets {secrecy.get('sealed choices', 0):5} sealed",
        *failures,
        flush=True,
    )
    raise SystemExit(bool(failures))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", nargs="*")
    parser.add_argument("--games", type=int, default=1, help="at each table size")
    parser.add_argument("--flawed", action="store_true", help="try those left out as flawed")
    options = parser.parse_args()
    usual = list(map(openspiel.id_of, catalog.FLAWED)) if options.flawed else openspiel_ids()
    ids, failed = options.game or usual, []
    for game_id in ids:
        process = multiprocessing.Process(target=check, args=(game_id, options.games))
        process.start()
        process.join(SECONDS_A_GAME * options.games)
        if process.exitcode != 0:
            failed.append(f"{game_id} ({'hung' if process.is_alive() else process.exitcode})")
            process.kill()
    print(f"{len(ids) - len(failed)} of {len(ids)} pass.", *failed)
    raise SystemExit(bool(failed))


if __name__ == "__main__":
    main()
