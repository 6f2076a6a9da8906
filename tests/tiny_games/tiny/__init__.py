"""Each seat picks 1 or 2, and the higher total wins."""

import os

from arena.games import OVER, Game


class Pick(Game):
    """Too short for an opening, so two bots have at most eight different games."""

    id = title = "pick"
    table_sizes, default_players = range(2, 4), 2
    rounds = 1

    def __init__(self, players, variant=None):
        super().__init__(players, variant)
        self.actor, self.picks = 0, []

    def _list_moves(self):
        return ["1", "2"]

    def _apply(self, move):
        self.log.append({"type": "pick", "seat": self.actor, "number": int(move)})
        self.picks.append(int(move))
        played, seat = divmod(len(self.picks), self.players)
        self.actor = OVER if played == self.rounds else seat

    def scores(self):
        return [sum(self.picks[seat :: self.players]) for seat in range(self.players)]

    def view(self, seat):
        return {"picks": self.picks.copy()}


class Stub(Pick):
    id = title = "stub"
    rounds = 6

    @classmethod
    def sample(cls, view, rng):
        raise NotImplementedError


def is_broken(where):
    return os.environ.get("FRAGILE") == where


def check(where):
    if is_broken(where):
        raise KeyError(f"SECRET {where}")


class Fragile(Pick):
    """It begins with a chance record, and fails wherever the variable FRAGILE says."""

    id = title = "fragile"
    rounds = 2

    def __init__(self, players, variant=None):
        check("__init__")
        Game.__init__(self, players, variant)
        self.picks = []

    def draw(self, rng):
        check("draw")
        return {"number": rng.randrange(10**9)}

    def _apply_chance(self, record):
        check("_apply_chance")
        self.actor = 0

    def _list_moves(self):
        check("_list_moves")
        if is_broken("no moves"):
            return []
        return ["1"] if is_broken("no end") else super()._list_moves()

    def _apply(self, move):
        check("_apply")
        while is_broken("no return"):
            pass
        if not is_broken("no end"):
            super()._apply(move)

    def scores(self):
        check("scores")
        return [0.5, 0.5] if is_broken("fractions") else super().scores()

    def view(self, seat):
        check("view")
        return {"picks": object()} if is_broken("not JSON") else super().view(seat)

    def events(self, seat, since=0):
        check("events")
        return super().events(seat, since)

    @staticmethod
    def narrate(event, names):
        check("narrate")
        return "A number is picked."
