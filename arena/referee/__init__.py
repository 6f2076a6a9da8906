"""Plays one game between players, and decides their faults.

`game.play_game` walks the rules and asks a `Player` for each move that is a real choice. A house
bot answers in this process; a program answers over the bot protocol, against its clock.
"""
