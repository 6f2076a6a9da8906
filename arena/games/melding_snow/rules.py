"""How a game of Melding Snow goes."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain
from random import Random
from typing import Self

from arena.games import deals
from arena.games.game import CHANCE, OVER, Game, Json, Place, Shuffler, rank_by
from arena.games.hands import holder_after, shown
from arena.games.melding_snow import words
from arena.games.melding_snow.cards import (
    JOKERS,
    PLAY_MOVES,
    PLAYS,
    POINTS,
    RANKS,
    Play,
    bonuses,
    column_score,
    deck,
    named,
    packed,
    points,
)
from arena.games.melding_snow.messages import Event, Phase, View
from arena.melds import climbing_beats, climbing_classify, climbing_playable

HANDS = 4
HAND_SIZE = 10


class MeldingSnow(Game):
    id = "melding-snow"
    title = "Melding Snow"
    table_sizes = range(2, 5)
    default_players = 4
    milestones = {"deal": "major", "trick": "minor"}
    view_type = View
    event_type = Event

    narrate = staticmethod(words.narrate)

    def __init__(self, players: int, variant: str | None = None) -> None:
        super().__init__(players, variant)
        self.phase: Phase = "deal"
        self.columns: list[list[int | None]] = [[None] * HANDS for _ in range(players)]
        self.hand_scores: list[list[int]] = []
        self.spaces_chosen: list[int] = []
        self._lay_out([[]] * players, [], [])

    def _lay_out(self, hands: Sequence[list[str]], gift8: list[str], gift4: list[str]) -> None:
        self.hands = [packed(hand) for hand in hands]
        self.holders = sum(map(bool, hands))
        self.piles = {"8": gift8, "4": gift4, "jokers": JOKERS}
        self.gifts: dict[str, int | None] = dict.fromkeys(self.piles)
        self.taken: list[list[str]] = [[] for _ in hands]
        self.history: list[tuple[int, str]] = []
        self.trick: list[str] = []
        self.last: Play | None = None
        self.last_seat = 0
        self.passes = 0

    # The deal

    def draw(self, rng: Shuffler) -> Json:
        hands, rest = deals.deal(deck(self.players).elements(), self.players, HAND_SIZE, rng)
        return {"hands": hands, "gift8": rest[-12:-4], "gift4": rest[-4:]}

    def _apply_chance(self, record: Json) -> None:
        hands = deals.hands(record, self.players, HAND_SIZE)
        gift8 = deals.pile(record, "gift8", 8, "The gift pile of eight")
        gift4 = deals.pile(record, "gift4", 4, "The gift pile of four")
        deals.check_drawn_from(deck(self.players), [*hands, gift8, gift4])

        self._lay_out(hands, gift8.copy(), gift4.copy())
        number = len(self.hand_scores)
        self.phase, self.actor = "play", number % self.players
        self.log.append({"type": "deal", "number": number, "leader": self.actor})
        for seat, hand in enumerate(self.hands):
            self.log.append({"type": "hand", "only": seat, "cards": named(hand)})

    # Moves

    def _list_moves(self) -> list[str]:
        if self.phase == "play":
            hand = self.hands[self.actor]
            if self.last is None:
                return climbing_playable(hand, None, PLAY_MOVES)
            return ["pass", *climbing_playable(hand, self.last.meld, PLAY_MOVES)]
        if self.phase == "gift":
            return [f"gift {pile}" for pile, owner in self.gifts.items() if owner is None]
        return [f"write {space}" for space in self._free_spaces(self.actor)]

    def _apply(self, move: str) -> None:
        if self.phase == "write":
            self._choose_space(int(move.removeprefix("write ")))
            return
        self.history.append((self.actor, move))
        if move == "pass":
            self._pass()
        elif self.phase == "play":
            self._play(PLAYS[move])
        else:
            self._take_gift(move.removeprefix("gift "))

    def _objection(self, move: str) -> str:
        verb, *cards = str(move).split(" ")
        if self.phase == "play" and verb == "play" and set(cards) <= set(RANKS):
            meld = climbing_classify(packed(cards))
            if meld is None:
                return "those cards are not a single, a set or a run"
            if self.last and not climbing_beats(meld, self.last.meld):
                return f"it does not beat {' '.join(self.last.cards)}"
        return super()._objection(move)

    # Tricks

    def _play(self, play: Play) -> None:
        seat = self.actor
        hand = self.hands[seat]
        for rank in play.ranks:
            hand.remove(rank)
        self.trick += play.cards
        self.last, self.last_seat, self.passes = play, seat, 0
        self.log.append({"type": "play", "seat": seat, "cards": play.cards})
        if hand:
            self.actor = holder_after(self.hands, seat)
        else:
            self.holders -= 1
            self.phase = "gift"

    def _pass(self) -> None:
        self.log.append({"type": "pass", "seat": self.actor})
        self.passes += 1
        rivals = self.holders - 1 if self.hands[self.last_seat] else self.holders
        if self.passes < rivals:
            self.actor = holder_after(self.hands, self.actor)
        else:
            self._take_trick(self.last_seat)

    def _take_trick(self, winner: int) -> None:
        self.log.append({"type": "trick", "seat": winner, "cards": self.trick})
        self.taken[winner] += self.trick
        self.trick, self.last, self.passes = [], None, 0
        self.actor = winner if self.hands[winner] else holder_after(self.hands, winner)

    # Going out

    def _take_gift(self, pile: str) -> None:
        seat = self.actor
        self.gifts[pile] = seat
        self.log.append({"type": "gift", "seat": seat, "pile": pile})
        if self.holders > 1:
            self.phase, self.actor = "play", holder_after(self.hands, seat)
        elif not self.hands[seat] and None in self.gifts.values():
            self.actor = holder_after(self.hands, seat)
        else:
            self._score_hand()

    # Scoring

    def _score_hand(self) -> None:
        scores = [points(cards) for cards in self.taken]
        opened = {}
        for pile, owner in self.gifts.items():
            if owner is not None:
                opened[pile] = self.piles[pile]
                scores[owner] += points(self.piles[pile])
        self.hand_scores.append(scores)
        self.log.append({"type": "score", "scores": scores, "gifts": opened})
        self.phase, self.actor = "write", 0

    def _free_spaces(self, seat: int) -> list[int]:
        return [space for space, score in enumerate(self.columns[seat], 1) if score is None]

    def _choose_space(self, space: int) -> None:
        self.log.append({"type": "choose", "only": self.actor, "space": space})
        self.spaces_chosen.append(space)
        self.actor += 1
        if self.actor == self.players:
            self._write_scores()

    def _write_scores(self) -> None:
        for seat, space in enumerate(self.spaces_chosen):
            self.columns[seat][space - 1] = self.hand_scores[-1][seat]
        self.log.append({"type": "write", "spaces": self.spaces_chosen})
        self.spaces_chosen = []
        if len(self.hand_scores) < HANDS:
            self.phase, self.actor = "deal", CHANCE
        else:
            self.phase, self.actor = "over", OVER

    def scores(self) -> list[int]:
        return [column_score(column) for column in self.columns]

    def ranks(self) -> list[int]:
        latest = self.hand_scores[-1] if self.hand_scores else [0] * self.players
        return rank_by(list(zip(self.scores(), latest, strict=True)))

    # What a seat knows

    def view(self, seat: int) -> View:
        return {
            "seat": seat,
            "players": self.players,
            "actor": self.actor,
            "phase": self.phase,
            "hand": named(self.hands[seat]),
            "hand_sizes": list(map(len, self.hands)),
            "last": {"seat": self.last_seat, "cards": self.last.cards} if self.last else None,
            "trick": self.trick.copy(),
            "passes": self.passes,
            "taken": list(map(list.copy, self.taken)),
            "gifts": self.gifts.copy(),
            "history": self.history.copy(),
            "hand_scores": self.hand_scores.copy(),
            "columns": list(map(list.copy, self.columns)),
            "writing": self.spaces_chosen[seat] if seat < len(self.spaces_chosen) else None,
        }

    @classmethod
    def sample(cls, view: View, rng: Random) -> Self:
        game = cls(view["players"])
        seen = Counter(chain(view["hand"], view["trick"], *view["taken"]))
        unseen = list((deck(game.players) - seen).elements())
        rng.shuffle(unseen)
        hands = [
            view["hand"] if seat == view["seat"] else [unseen.pop() for _ in range(size)]
            for seat, size in enumerate(view["hand_sizes"])
        ]
        game._lay_out(hands, unseen[:8], unseen[8:12])
        game.phase, game.actor = view["phase"], view["actor"]
        game.trick, game.passes = list(view["trick"]), view["passes"]
        if last := view["last"]:
            game.last, game.last_seat = PLAYS[" ".join(["play", *last["cards"]])], last["seat"]
        game.taken = [list(cards) for cards in view["taken"]]
        game.gifts = dict(view["gifts"])
        game.history = [(seat, move) for seat, move in view["history"]]
        game.hand_scores = list(view["hand_scores"])
        game.columns = [list(column) for column in view["columns"]]
        if game.phase == "write":
            game.spaces_chosen = [rng.choice(game._free_spaces(s)) for s in range(game.actor)]
            if view["writing"]:
                game.spaces_chosen[view["seat"]] = view["writing"]
        return game

    def copy(self) -> Self:
        twin = self._shallow_copy()
        twin.hands = [hand.copy() for hand in self.hands]
        twin.taken = [cards.copy() for cards in self.taken]
        twin.columns = [column.copy() for column in self.columns]
        twin.trick = self.trick.copy()
        twin.gifts = self.gifts.copy()
        twin.history = self.history.copy()
        twin.hand_scores = self.hand_scores.copy()
        twin.spaces_chosen = self.spaces_chosen.copy()
        return twin

    def places(self) -> list[Place]:
        return [
            *(Place(named(hand), [seat]) for seat, hand in enumerate(self.hands)),
            *(Place(cards, None if self._is_open(p) else []) for p, cards in self.piles.items()),
            *map(Place, [self.trick, *self.taken]),
        ]

    def sealed(self) -> range:
        return range(len(self.spaces_chosen))

    def _is_open(self, pile: str) -> bool:
        return pile == "jokers" or (self._is_scored() and self.gifts[pile] is not None)

    def _is_scored(self) -> bool:
        return self.phase not in ("play", "gift")

    # For people

    def frame(self, seat: int | None = None) -> Json:
        return {
            "phase": self.phase,
            "hand_number": len(self.hand_scores) + (not self._is_scored()),
            "hands": [shown(named(hand), seat in (None, s)) for s, hand in enumerate(self.hands)],
            "trick": self.trick.copy(),
            "last": {"seat": self.last_seat, "cards": self.last.cards} if self.last else None,
            "taken": [{"cards": len(cards), "points": points(cards)} for cards in self.taken],
            "gifts": [
                {
                    "pile": pile,
                    "owner": owner,
                    "cards": shown(self.piles[pile], seat is None or self._is_open(pile)),
                }
                for pile, owner in self.gifts.items()
            ],
            "card_points": POINTS.copy(),
            "columns": [column.copy() for column in self.columns],
            "bonuses": [bonuses(column) for column in self.columns],
            "to_write": self.hand_scores[-1] if self.phase == "write" else None,
            "scores": self.scores(),
        }

    def text(self, names: Sequence[str], seat: int | None = None) -> str:
        return words.text(self.frame(seat), names)

    def explain_ranks(self, names: Sequence[str]) -> str:
        return words.explain_ranks(self.scores(), self.hand_scores[-1], names)
