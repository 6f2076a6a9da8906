"""Plays one game between players, and decides their faults.

`game.play_game` walks the rules and asks a `Player` for each move that is a real choice. A house
bot answers in this process. A `program` answers over the bot protocol: it is sent `messages`,
against a `clock`, and its `output` is sorted into answers and a `log`. When it fails, `faults`
puts what happened into words for its author. If the game itself fails, `arena.game_errors` does
that for staff. docs/protocol.md has the rules that these keep.
"""
