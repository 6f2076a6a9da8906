"""Scripts that run inside a build's sandbox, with the standard library alone.

    python -m inside.rust ENTRY rustc FLAG...

Each is given the entry point and the recipe's command, and starts in the bot's folder.
"""
