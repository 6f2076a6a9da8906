"""`pages` and `sources` are for people, and `calls` for the workbench's own scripts."""
