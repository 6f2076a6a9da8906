"""The table, the clicks and the rules page of Breakthrough."""
