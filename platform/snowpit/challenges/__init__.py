"""Challenges: unrated matches against bots of your choice, or your own older versions."""
