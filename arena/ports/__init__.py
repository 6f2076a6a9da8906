"""Holds a port, which is anyone's own copy of a game's rules, to the referee's.

`walks` makes random games, as the messages that a port is sent and the answers that are right.
`process` asks a running port, and `checking` finds the first step at which the two part.
docs/ports.md has the protocol.
"""
