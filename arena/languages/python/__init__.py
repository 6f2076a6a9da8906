"""What a Python bot can import: the standard library, a few packages and the game rules.

The interpreter starts without its site-packages (`-S`), on every back end. Its path then gets two
folders from our `cache`: a copy of the rules, compiled once, and links to the allowed `packages`.
The copy leaves out each game's house bot, choices and drawing.
The scripts in `inside` run in the sandbox: `check` builds a bot, and `start` runs it.
"""
