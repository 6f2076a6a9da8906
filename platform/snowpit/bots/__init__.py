"""Bots and their submissions, from upload to retirement."""
