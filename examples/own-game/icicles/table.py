"""What lies on the table, as one seat sees it. With no seat, nothing is hidden."""

from collections.abc import Sequence

from arena.table import Card, Column, Hand, Piece, Player, Row, Table

from . import PRIZES, Icicles


def describe(game: Icicles, seat: int | None, names: Sequence[str]) -> Table:
    seats = range(game.players)
    icicles = [icicle(game, round) for round in range(len(PRIZES))]
    played = [Column([card_of(game, owner, seat)], names[owner]) for owner in seats]
    return Table([Row(icicles), Row(played)], [player(game, owner, seat) for owner in seats])


def icicle(game: Icicles, round: int) -> Piece:
    """It takes the colour of whoever wins it."""
    cards = cards_of_round(game, round)
    winner = cards.index(max(cards, key=int)) if cards else None
    return Piece(winner, "triangle", text=PRIZES[round], lit=round == game.round)


def card_of(game: Icicles, owner: int, seat: int | None) -> Card | None:
    """The one that is chosen, or between rounds, the one that was shown."""
    if owner < len(game.choices):
        return Card(game.choices[owner] if seat in (None, owner) else None)
    if game.choices or not game.shown:
        return None
    cards = cards_of_round(game, game.round - 1)
    return Card(cards[owner], lit=cards[owner] == max(cards, key=int))


def player(game: Icicles, owner: int, seat: int | None) -> Player:
    held = [card for card in game.hands[owner] if card not in game.choices]
    cards = [Card(card, pick=f"card {card}") if seat in (None, owner) else Card() for card in held]
    note = "Ready" if owner < len(game.choices) else ""
    return Player([Hand(cards)], game.points[owner], note)


def cards_of_round(game: Icicles, round: int) -> list[str]:
    return game.shown[round * game.players :][: game.players]
