"""Luck, told apart from mistakes.

Every seat starts with prospects of a half, and ends with the share of its pairings that it won.
What a mistake costs one seat, the others gain between them. Luck is the rest: the cards, the seat,
and whatever the master could not see or was unsure of.
"""

from collections import deque
from collections.abc import Sequence

from arena.replay import Replay, walk
from arena.review.findings import Account, Move, Swing, rounded

EVEN = 0.5
LEAST_SWING = 0.15


def accounts_of(replay: Replay, moves: Sequence[Move]) -> list[Account]:
    [end] = deque(walk(replay), maxlen=1)
    faulted = {fault.seat for fault in replay.result.faults}

    def account(seat: int) -> Account:
        own = [move for move in moves if move.seat == seat]
        if seat not in faulted:
            last_step, reached = end.steps_taken, share_won(end.game.ranks(), seat)
        else:  # what its stand-in made of the game is not its luck
            last_step, reached = (own[-1].step, own[-1].prospects) if own else (0, EVEN)
        others = [move for move in moves if move.seat != seat and move.step < last_step]
        mistakes = sum(move.loss for move in own)
        gifts = sum(move.loss for move in others) / (len(replay.players) - 1)
        luck = reached - EVEN + mistakes - gifts
        result = share_won(replay.result.ranks, seat)
        return Account(*map(rounded, (result, luck, mistakes, gifts, result - reached)))

    return [account(seat) for seat in range(len(replay.players))]


def swings_of(moves: Sequence[Move], players: int) -> list[Swing]:
    swings, expected = [], [EVEN] * players
    for move in moves:
        luck = rounded(move.prospects_before - expected[move.seat])
        if abs(luck) >= LEAST_SWING:
            swings.append(Swing(move.step, move.seat, luck))
        expected = [min(1, each + move.loss / (players - 1)) for each in expected]
        expected[move.seat] = move.prospects
    return swings


def share_won(ranks: Sequence[int], seat: int) -> float:
    """Of its pairings, a tie being half a win."""
    own, others = ranks[seat], [*ranks[:seat], *ranks[seat + 1 :]]
    return sum((own < rank) + (own == rank) / 2 for rank in others) / len(others)
