"""Commands, with their arguments and flags."""

import argparse
import runpy
from typing import NamedTuple
from unittest.mock import patch

import typer
from django.core.management import BaseCommand, get_commands, load_command_class

DJANGOS_IN_THE_MANUAL = {"changepassword"}


class Parameter(NamedTuple):
    flags: list[str]
    """Empty for an argument."""
    has_value: bool
    repeats: bool
    required: bool
    choices: list[str]


class Reached(Exception):
    """Stops a program as it turns to its parser, which this carries."""


def facts():
    app = parser_of("snowpit", typer.Typer, "__call__")
    yield from typer_facts("snowpit", typer.main.get_command(app))

    parser = parser_of("arena.conformance", argparse.ArgumentParser, "parse_args")
    yield from argparse_facts("python -m arena.conformance", parser)

    common = {action.dest for action in BaseCommand().create_parser("", "")._actions}
    for name, app in get_commands().items():
        if app.startswith("snowpit") or name in DJANGOS_IN_THE_MANUAL:
            parser = load_command_class(app, name).create_parser("", name)
            yield from argparse_facts(f"snowpit manage {name}", parser, leave_out=common)


def parser_of(module, kind, method):
    """Found by running `python -m MODULE`, so it may be defined anywhere."""

    def stop(parser, *args, **kwargs):
        raise Reached(parser)

    with patch.object(kind, method, stop):
        try:
            runpy.run_module(module, run_name="__main__")
        except Reached as reached:
            return reached.args[0]


def typer_facts(name, command):
    parameters = [
        Parameter(
            flags=each.opts + each.secondary_opts if each.param_type_name == "option" else [],
            has_value=not getattr(each, "is_flag", False),
            repeats=each.multiple or each.nargs == -1,
            required=each.required,
            choices=getattr(each.type, "choices", []),
        )
        for each in command.params
    ]
    yield from _command_facts(name, parameters)
    if hasattr(command, "list_commands"):
        for word in command.list_commands(None):
            yield from typer_facts(f"{name} {word}", command.get_command(None, word))


def argparse_facts(name, parser, leave_out=()):
    parameters = [
        Parameter(
            flags=each.option_strings,
            has_value=each.nargs != 0,
            repeats=each.nargs in ("*", "+"),
            required=each.required,
            choices=each.choices or [],
        )
        for each in parser._actions
        if each.dest not in leave_out
    ]
    return _command_facts(name, parameters)


def _command_facts(name, parameters):
    subject, arguments = f"command {name}", 0
    yield subject
    for flags, has_value, repeats, required, choices in parameters:
        arguments += not flags
        spellings = flags or [f"argument {arguments}"]
        if required:
            yield f"{subject} requires {spellings[0]}"
        for spelling in spellings:
            takes = f"{subject} takes {spelling}"
            yield f"{takes} VALUE" if flags and has_value else takes
            yield from (f"{takes} {choice}" for choice in choices)
            if repeats:
                yield f"{takes} many times"
