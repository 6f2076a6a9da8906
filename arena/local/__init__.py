"""Play on an author's own machine, whatever system it runs.

`naming` and `bots` turn what was typed for a bot into something that can be sent to another process
and seated there. `cores` runs any work on all cores and gives the results back in order. That work
is `blocks` of games, played with `signals` held so that none leaks a bot. A `series` is many games
at one table, a `comparison` puts two bots through the same deals, and `tuning` one bot with nudged
parameters. `private_records` keeps what a replay leaves out. `human` seats a person, and
`debugging` runs a bot with no clock, for a debugger. A `tournament` is played by `entrants`, and
is resumed from its `journal`.
"""
