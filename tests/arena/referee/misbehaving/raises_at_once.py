"""crash: File "bot.py", line 3"""

raise RuntimeError("no weights")
