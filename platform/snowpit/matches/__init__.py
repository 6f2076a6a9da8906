"""Matches: the queue they wait in, how one is played, and what it leaves."""
