"""A visitor's game whose seed and seat are fixed, so that a test always meets the same one."""

from arena.games import find_game
from snowpit.play.dealer import Dealer
from snowpit.play.models import Sitting


def seated(game, players=None, seat=1, seed="a-seed-for-tests", variant=None):
    rules = find_game(game)
    seats = range(players or rules.table_sizes[0])
    sitting = Sitting(
        game=game,
        rules=rules.rules,
        variant=variant or rules.variants[0],
        names=["Guest" if each == seat else "house:random" for each in seats],
        seat=seat,
        opponent="house:random",
        seed=seed,
    )
    Dealer(sitting).play_on()
    sitting.save()
    return sitting
