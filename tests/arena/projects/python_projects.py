"""Python projects as people keep them. In each, the first file is the entry point."""

from tests.arena.projects.players import GUARD, python

NOTEBOOK = '{"cells": [{"cell_type": "code", "source": []}]}'
LIBRARY = python(end="")

ACCEPTED = {
    "a kit with a library, its tests and its manual": {
        "algo_strategy.py": "import kit\n\nif __name__ == '__main__':\n    kit.main()",
        "kit/__init__.py": "from .core import main",
        "kit/core.py": LIBRARY,
        "kit/tests.py": "import unittest",
        "trainer.py": "import torch\ntorch.save(1)",
        "documentation/conf.py": "project = 'kit'",
        "documentation/_build/html/searchindex.js": "Search.setIndex({})",
        "run.sh": "python3 -u algo_strategy.py",
    },
    "main.py runs the class in bot.py": {
        "main.py": python("from bot import Bot"),
        "bot.py": '"""My bot.\n\nIt wins (often).\n"""\nclass Bot:\n    pass',
    },
    "a kit's runner uses bot.py": {
        "application.py": python("import bot"),
        "bot.py": "import logging\nlog = logging.getLogger(__name__)\ndef choose(legal): pass",
    },
    "a script in pyproject.toml, with no guard": {
        "src/frosty/cli.py": python("from frosty.plan import DEPTH", end=""),
        "src/frosty/__init__.py": "",
        "src/frosty/plan.py": "DEPTH = 1",
        "src/frosty/train.py": "def main():\n    import torch",
        "pyproject.toml": """
            [project]
            dependencies = ["torch"]
            [project.scripts]
            frosty = "frosty.cli:main"
            train = "frosty.train:main"
        """,
        "noxfile.py": "import nox",
    },
    "poetry, saved by PowerShell": {
        "frosty/play.py": python("from . import plan", end=""),
        "frosty/plan.py": "",
        "tests/test_play.py": "import unittest\nfrom frosty import play\nunittest.main()",
        "pyproject.toml": '[tool.poetry.scripts]\r\nplay = "frosty.play:main"'.encode("utf-16"),
    },
    "setup.py, and what it built": {
        "frosty/run.py": python("import frosty.plan", end=""),
        "frosty/__init__.py": "",
        "frosty/plan.py": "",
        "setup.py": "from setuptools import setup\n"
        "setup(entry_points={'console_scripts': ['go = frosty.run:main']})",
        "build/lib/frosty/run.py": LIBRARY,
    },
    "__main__.py calls main.py": {
        "frosty/__main__.py": "from .main import main\nmain()",
        "frosty/__init__.py": "",
        "frosty/main.py": LIBRARY,
        "README.md": "",
    },
    "a package alone, with a module named as a standard one": {
        "__main__.py": python("import random\nfrom .random import SEED\nrandom.Random(SEED)"),
        "__init__.py": "",
        "random.py": "from . import __name__\nSEED = 1",
    },
    "a package alone, that imports itself in both ways": {
        "main.py": python("import frosty\nfrom . import state\nassert frosty.STATE is state.S"),
        "__init__.py": "from .state import S as STATE",
        "state.py": "S = object()",
    },
    "a package that lost two folders": {
        "bot.py": python("from src.frosty.plan import DEPTH"),
        "plan.py": "DEPTH = 1",
    },
    "a package within a package, with no __init__.py": {
        "club/bots/bot.py": python("from ..rules.cards import DECK"),
        "club/rules/cards.py": "DECK = 52",
        "requirements.txt": "torch\npandas",
    },
    "a script that expects pip install -e": {
        "scripts/play.py": "from frosty.loop import main\nmain()",
        "scripts/plot.py": "import matplotlib\nmatplotlib.use('agg')",
        "src/frosty/loop.py": LIBRARY,
        "src/frosty/__init__.py": "",
    },
    "a relative import inside a function": {
        "src/frosty/bot.py": python("def load():\n    from .plan import DEPTH\nload()"),
        "src/frosty/plan.py": "DEPTH = 1",
        "LICENSE": "",
    },
    "a package that reads its own data": {
        "src/frosty/main.py": python(
            "from importlib.resources import files\nfrom . import plan\n"
            "files(__package__).joinpath('book.txt').read_text()",
            GUARD,
        ),
        "src/frosty/__init__.py": "",
        "src/frosty/plan.py": "",
        "src/frosty/book.txt": "1",
        "uv.lock": "",
    },
    "uv's greeting, and the real script": {
        "frosty/cli.py": python(end=GUARD),
        "main.py": "print('Hello')",
        "pyproject.toml": '[project.scripts]\nfrosty = "frosty.cli:main"',
    },
    "a notebook beside its export": {"player.py": python(), "player.ipynb": NOTEBOOK},
    "bot.toml adds a folder, and leaves out a rival": {
        "player.py": python("import cards"),
        "rival.py": python(),
        "vendor/py/cards.py": "",
        "bot.toml": 'import_folders = ["vendor\\\\py"]\nleave_out = "riv*.py"',
    },
}

REJECTED = {
    "requirements.txt asks for scikit-learn, but nothing is installed. If sklearn is pure": {
        "bot.py": python("import sklearn"),
        "requirements.txt": "numpy==2.0\r\nscikit-learn>=1\r\n".encode("utf-16"),
    },
    "src/frosty/plan.py, line 1: No module named 'torch'": {
        "src/frosty/main.py": python("from frosty import plan"),
        "src/frosty/plan.py": "import torch",
        "README.md": "",
    },
    "plan.py, line 1: SyntaxError": {"main.py": python("from . import plan"), "plan.py": "x ="},
    "pyproject.toml asks for torch": {
        "bot.py": python("def load():\n    import torch\nload()"),
        "pyproject.toml": '[project]\ndependencies = ["torch>=2"]',
    },
    'The upload has lib/cards.py. Add import_folders = ["lib"]': {
        "bot.py": python("import cards"),
        "lib/cards.py": "",
    },
    "The upload has Cards.py. On Linux": {"bot.py": python("import cards"), "Cards.py": ""},
    "Is the bot in bot.ipynb? A notebook cannot be run": {"cards.py": "A=1", "bot.ipynb": NOTEBOOK},
    "only in a notebook": {"bot.py": python("get_ipython().system('ls')")},
    'possible entry point: "careful.py", "greedy.py"': {
        "greedy.py": python(),
        "careful.py": python(),
        "cards.py": "DECK = 52",
    },
}
