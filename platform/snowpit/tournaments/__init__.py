"""Tournaments on the site. The pairing and placing are `arena.tournaments`'.

`organising` and `entering` are what people do. The scheduler does the rest through the `runner`:
`starting` fixes the field, `sizing` the plan, and `tables` draws rounds and takes in the results.
`standings` lays results out for the pages and the command line's `report`, and needs no database.
"""
