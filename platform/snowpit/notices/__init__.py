"""Telling people: a notice on the site, and by mail for those who ask.

Whatever has news calls `services.tell`. The scheduler sends what is due through `mailing`.
"""
