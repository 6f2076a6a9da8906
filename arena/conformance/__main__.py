"""Runs the conformance suite on a registered game."""

import argparse

from arena.conformance import check_game
from arena.games import NoSuchGame, find_game


def main() -> int:
    parser = argparse.ArgumentParser("python -m arena.conformance", description=__doc__)
    parser.add_argument("game", help="its id")
    parser.add_argument("--games", type=int, default=3, help="for each table size and variant")
    parser.add_argument("--seed", default="conformance")
    options = parser.parse_args()
    if options.games < 1:
        parser.error("--games must be at least 1.")
    try:
        rules = find_game(options.game)
    except NoSuchGame as error:
        parser.error(str(error))

    findings = check_game(rules, options.games, options.seed)
    for check, cases, failure in findings:
        passed = f"passed, in {cases} cases" if cases else "nothing to check"
        print(f"{check:15} {f'FAILED with {failure}' if failure else passed}")
    return int(any(finding.failure for finding in findings))


if __name__ == "__main__":
    raise SystemExit(main())
