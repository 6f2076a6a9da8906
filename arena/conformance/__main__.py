"""Runs the conformance suite on a registered game."""

import argparse
import sys
import warnings
from contextlib import suppress

from arena import parts
from arena.conformance import Finding, check_game
from arena.games import Game, NoSuchGame, find_game
from arena.games.registry import package_of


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

    imports = _check_imports(rules)  # first, since the other checks import every part
    with warnings.catch_warnings(record=True) as warned:
        findings = check_game(rules, options.games, options.seed) + imports
    for check, cases, failure in findings:
        passed = f"passed, in {cases} cases" if cases else "nothing to check"
        print(f"{check:15} {f'FAILED with {failure}' if failure else passed}")
    for each in warned:
        print(f"Warning: {each.message}")
    return int(any(finding.failure for finding in findings))


def _check_imports(rules: type[Game]) -> list[Finding]:
    """Neither the rules nor the encoding imports a part that bots do not get."""
    if (package := package_of(rules.id)) is None:
        return []
    with suppress(parts.BrokenPart):  # the encoding's own check reports it
        parts.module(rules, "encoding")
    for inside, _, name in (module.rpartition(".") for module in sorted(sys.modules)):
        if inside == package and parts.is_kept_from_bots(name):
            failure = f"the rules or the encoding importing {package}.{name}, which bots do not get"
            return [Finding("imports", 0, failure)]
    return [Finding("imports", 1)]


if __name__ == "__main__":
    raise SystemExit(main())
