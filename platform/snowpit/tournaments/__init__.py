"""Tournaments on the site. The pairing and placing are `arena.tournaments`'.

`organising` and `entering` are what people do. The scheduler does the rest through `advancing`:
`starting` fixes the field, `sizing` the plan, and `tables` draws rounds, queues their matches and
takes in the results. All of it is in rows, changed under the ladder's lock, so any process may die
at any time. `sheets` lays results out for the pages and the command line's `report`, with no site.
"""
