"""Pages where a visitor plays a game against house bots, on the viewer's table.

A game in progress is one row, a `Sitting`, that holds the seed and the steps so far. Each request
replays those steps, so any web process can serve it and nothing runs between requests. The browser
gets only the visitor's own view, and the moves open to them with what to click for each.
"""
