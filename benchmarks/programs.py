"""What the benchmarks of sandboxed play share: small Python bots, built as uploads are."""

import tempfile
from pathlib import Path

from arena import intake, languages
from sandbox import Limits, Program, Sandbox


def random_bot(mischief: str = "") -> str:
    """It runs the line `mischief` at each turn, between choosing its `move` and answering."""
    return f"""
import json, random, sys
for line in sys.stdin:
    turn = json.loads(line)
    if turn["type"] == "turn":
        move = random.choice(turn["legal"])
        {mischief}
        print(json.dumps({{"id": turn["id"], "move": move}}), flush=True)
"""


def built(code: str, box: Sandbox, home: Path) -> Program:
    folder = Path(tempfile.mkdtemp(dir=home))
    (folder / "bot.py").write_text(code)
    source = intake.take_in(folder / "bot.py", folder / "built")
    languages.build(source, box)
    return languages.program(source, box, Limits())
