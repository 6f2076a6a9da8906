"""A command's BOT argument, which may end in other values for its parameters: `bot:care=0.5`."""

import os
from pathlib import Path
from typing import NamedTuple

from arena import parameters
from arena.parameters import BadParameter, Parameters, Values

COMMAND = "cmd:"
HUMAN = "human"


class NoSuchBot(Exception):
    """The argument names nothing that could play. A bot that is there but unfit is Rejected."""


class Named(NamedTuple):
    bot: str
    values: Values
    suffix: str = ""
    """The values as they were typed, from the colon on."""

    def applied_to(self, declared: Parameters) -> Parameters:
        if self.values and not declared:
            raise declares_none(self.bot)
        try:
            return parameters.with_values(declared, self.values)
        except BadParameter as problem:
            raise NoSuchBot(f"{self.bot}: {problem}") from None


def named(argument: str) -> Named:
    """A file, or a command, that happens to look as if it had values is taken whole."""
    bot, _, values = argument.rpartition(":")
    if "=" not in values or not _may_have_values(bot) or os.path.exists(argument):  # noqa: PTH110
        return Named(argument, {})
    try:
        return Named(bot, parameters.read_values(values), f":{values}")
    except BadParameter as problem:
        raise NoSuchBot(f"{bot}: {problem}") from None


def declares_none(bot: str) -> NoSuchBot:
    where = "a bot.toml in this folder" if bot.startswith(COMMAND) else "its folder's bot.toml"
    alone = " A single file comes without that, so name the folder." * Path(bot).is_file()
    return NoSuchBot(
        f"{bot} declares no parameters. They go in {where}, under the heading "
        f"[{parameters.HEADING}], as in {parameters.EXAMPLE}.{alone}"
    )


def parameters_here() -> Parameters:
    """A `cmd:` bot runs in the current folder, and so has that folder's."""
    from arena import intake  # a game between house bots should not wait for it

    return intake.read_parameters(Path.cwd())


def _may_have_values(bot: str) -> bool:
    if bot.startswith(COMMAND):
        return bool(parameters_here())
    return bot.startswith("house:") or os.path.exists(bot)  # noqa: PTH110
