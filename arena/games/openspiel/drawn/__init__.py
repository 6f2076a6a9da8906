"""A folder for each game that is drawn, under OpenSpiel's name for it."""
