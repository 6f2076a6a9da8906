"""The home page, the manual, and the pages of rules and languages."""
