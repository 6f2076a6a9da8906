"""The table, the clicks and the rules page of tic-tac-toe."""
