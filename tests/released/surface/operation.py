"""What operators' own files name: variables, programs, and the group that games register in."""

import ast
import re
from importlib import import_module
from importlib.metadata import distribution
from pathlib import Path

import arena

CHECKOUT = Path(arena.__file__).parents[1]
FILES = ("manage.py", "constraints.txt", "scripts/run", "deploy/*", "deploy/systemd/*")


def facts():
    for package in map(import_module, ("arena", "sandbox", "snowpit")):
        for path in Path(package.__file__).parent.rglob("*.py"):
            yield from source_facts(path.read_text())
    installed = distribution("snowpit")
    for script in installed.entry_points.select(group="console_scripts"):
        if callable(script.load()):
            yield f"program {script.name}"
    yield from (f"extra {name}" for name in installed.metadata.get_all("Provides-Extra"))
    for pattern in FILES:
        for path in CHECKOUT.glob(pattern):
            if path.is_file() and not path.name.startswith("."):
                yield f"file {path.relative_to(CHECKOUT)}"


def source_facts(source):
    """From code alone: a variable that only a comment or a message names is read by nothing."""
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Constant(str(text)) if re.fullmatch(r"SNOWPIT_\w+", text):
                yield f"variable {text}"
            case ast.Call(ast.Attribute(ast.Name("env")), [ast.Constant(str(name)), *_]):
                yield f"variable SNOWPIT_{name}"
            case ast.Constant("snowpit.games"):
                yield "entry-point group snowpit.games"
