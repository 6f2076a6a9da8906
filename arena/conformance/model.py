"""Checks on the forward model, which searches rely on."""

from arena.conformance.playthrough import (
    Playthrough,
    as_sent,
    differing,
    fingerprint,
    play_on,
    require,
    take,
)
from arena.games.traits import can_sample


def check_copy(playthrough: Playthrough) -> int:
    """A copy is the same game, and playing either leaves the other alone."""
    rng, cases = playthrough.rng("copy"), 0
    *_, finished = playthrough.walk()
    for game in playthrough.some_positions(8, "copy"):
        before, twin = fingerprint(game), game.copy()
        require(fingerprint(twin) == before, "a copy differs from its original")
        play_on(game.copy(), rng)
        require(fingerprint(game) == before, "playing a copy changed its original")
        for step in playthrough.steps[playthrough.at :]:
            take(twin, step)
        require(fingerprint(twin) == fingerprint(finished), "a copy went on to another ending")
        cases += 1
    return cases


def check_sample(playthrough: Playthrough) -> int:
    """A game sampled from a view gives back that view and its moves, and can be played out."""
    if not can_sample(playthrough.rules):
        return 0
    rng, cases = playthrough.rng("sample"), 0
    for game in playthrough.walk():
        for seat in {max(game.actor, 0), rng.randrange(game.players)}:
            view = as_sent(game.view(seat))
            guess = playthrough.rules.sample(given := as_sent(view), rng)
            again = as_sent(guess.view(seat))
            require(
                again == view, f"seat {seat}'s sampled view differs in {differing(view, again)}"
            )
            if seat == game.actor:
                same = guess.actor == seat and list(guess.legal()) == list(game.legal())
                require(same, "the sampled game offers other moves")
            if cases % 25 == 0:
                play_on(guess, rng)
                require(given == view, "playing a sampled game changed the view it came from")
            cases += 1
    return cases
