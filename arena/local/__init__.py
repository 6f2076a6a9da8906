"""Play on an author's own machine, whatever system it runs.

`bots` turns what was typed for a bot into something that can be sent to another process and
seated there. `cores` runs any work on all cores and gives the results back in order. `series`
uses the two to play many games at one table, with `signals` held so that none leaks a bot, and
`comparison` to put two bots through the same deals. `human` seats a person, and `debugging` runs
a bot with no clock, for a debugger. A `tournament` is played by `entrants`, who may come from a
class's `hand_ins`, and is resumed from its `journal`.
"""
