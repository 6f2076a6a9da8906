"""The replay viewer, and the site's pages for a match and its games.

The rules play a replay through, and `reel` records the table after each step, as one seat saw it
or with nothing hidden. The modules in static/viewer/ show reels, and know no game: the table is
drawn from what the game's table.py describes, or by the drawing.js in its folder, or as text.

`reel`, `patches` and `standalone` need no Django, since `snowpit view` uses them too.
"""
