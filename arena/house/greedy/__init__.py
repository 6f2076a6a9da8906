"""`house:greedy`: one short heuristic for each game, written to be read."""
