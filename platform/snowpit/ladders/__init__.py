"""Ladders and their seasons."""
