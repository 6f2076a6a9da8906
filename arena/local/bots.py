"""Turns a command's BOT argument into a player."""

import os
import shlex
import shutil
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

from arena import house
from arena.games import Game, find_game
from arena.house.absence import why_absent
from arena.local.human import HumanPlayer
from arena.local.naming import COMMAND, HUMAN, NoSuchBot, named, parameters_here
from arena.match import MatchGame
from arena.parameters import Parameters, Values, values_of
from arena.referee.player import Allowance, HousePlayer, Player
from arena.referee.program import ProgramPlayer
from arena.replay import encode_replay
from arena.source import Rejected, Source
from sandbox import Limits, Program, Sandbox, open_sandbox

TakeIn = Callable[[Path, Path], Source]
"""From an upload, and an empty folder for its files."""

_sandbox = cache(open_sandbox)


@dataclass(frozen=True)
class LocalBot:
    name: str
    program: Program | None = None
    """None for a house bot, or a person."""
    source: Source | None = None
    parameters: Parameters = field(default_factory=dict)

    def choice(self) -> str:
        """A sentence on which language and file were chosen, if any were."""
        from arena import languages

        return languages.choice(self.source.language, self.source.entry) if self.source else ""

    def explained(self, failed_trial: str) -> str:
        from arena import languages

        if self.source is None:
            return failed_trial
        reason = languages.with_advice(failed_trial, self.source)
        return languages.with_choice(reason, self.source.language, self.source.entry)


@dataclass(frozen=True)
class Setting:
    """What all the games of one run share. Like a LocalBot, it can be sent to another process."""

    game_id: str
    variant: str
    allowance: Allowance
    sandbox_name: str
    in_place: bool = False
    """Whether, with no sandbox, a bot's processes share its files. On a site each has a copy."""

    @property
    def game(self) -> type[Game]:
        return find_game(self.game_id)

    @property
    def sandbox(self) -> Sandbox:
        return _sandbox(self.sandbox_name)

    def player(self, bot: LocalBot, checkpoint: Callable[[], None] = lambda: None) -> Player:
        if bot == LocalBot(HUMAN):
            return HumanPlayer(checkpoint)
        if bot.program is None:
            return HousePlayer(house.find_house_bot(self.game, bot.name))
        values = values_of(bot.parameters)
        return ProgramPlayer(self.sandbox, bot.program, self.allowance, checkpoint, values=values)

    def built(self, name: str, source: Source) -> LocalBot:
        """Build the bot, or raise Rejected."""
        from arena import intake, languages  # a game between house bots should not wait

        parameters = intake.read_parameters(source.folder)
        try:
            languages.build(source, self.sandbox)
        except Rejected as reason:
            told = languages.with_choice(str(reason), source.language, source.entry)
            raise Rejected(told) from None
        limits = Limits(memory_mb=self.allowance.memory_mb)
        program = languages.program(source, self.sandbox, limits)
        return LocalBot(name, replace(program, in_a_copy=not self.in_place), source, parameters)

    def replay(self, bots: Sequence[LocalBot], game: MatchGame, seed: str) -> bytes:
        return encode_replay(
            self.game,
            self.variant,
            [{"name": bots[entrant].name} for entrant in game.seating],
            game.played.steps,
            game.played.result,
            seed=seed,
            deal=game.deal,
            rotation=game.rotation,
        )


def name_of(upload: Path) -> str:
    """What a bot is called after its file or folder. A link keeps its own name."""
    name = Path(os.path.normpath(upload.absolute())).name
    return name.partition(".")[0] or name


def _take_in(upload: Path, folder: Path) -> Source:
    from arena import intake  # a game between house bots should not wait for it

    return intake.take_in(upload, folder)


@contextmanager
def prepared(
    arguments: Sequence[str],
    setting: Setting,
    with_people: bool = False,
    take_in: TakeIn | None = None,
) -> Iterator[list[LocalBot]]:
    """A bot for each argument, built once however often it is named, and cleared away after."""
    if HUMAN in arguments and not with_people:
        raise NoSuchBot(f"A {HUMAN} can take a seat only in `snowpit play`. Name a bot here.")
    names = [named(argument) for argument in arguments]
    with tempfile.TemporaryDirectory(prefix="snowpit-bots-", ignore_cleanup_errors=True) as folder:
        bots = {
            bot: _prepare(bot, Path(folder, str(number)), setting, take_in or _take_in)
            for number, bot in enumerate(dict.fromkeys(name.bot for name in names))
        }
        yield [
            replace(bot, name=bot.name + name.suffix, parameters=name.applied_to(bot.parameters))
            for name in names
            for bot in [bots[name.bot]]
        ]


def values_named(argument: str) -> Values | None:
    """A bot's values, without building it. None if it is no file or command. Raises Rejected."""
    from arena import intake

    name = named(argument)
    if name.bot.startswith(COMMAND):
        return values_of(name.applied_to(parameters_here()))
    if not Path(name.bot).exists():
        return None
    with tempfile.TemporaryDirectory(prefix="snowpit-bots-") as folder:
        intake.take_in(Path(name.bot), Path(folder))
        return values_of(name.applied_to(intake.read_parameters(Path(folder))))


def _prepare(argument: str, folder: Path, setting: Setting, take_in: TakeIn) -> LocalBot:
    if argument == HUMAN:
        return LocalBot(HUMAN)
    if argument.startswith(house.PREFIX):
        try:
            return LocalBot(house.find_house_bot(setting.game, argument).name)
        except house.NoSuchHouseBot as error:
            raise NoSuchBot(why_absent(setting.game, argument) or str(error)) from None
    if argument.startswith(COMMAND):
        return _command(argument.removeprefix(COMMAND), setting)
    if not os.path.isfile(argument) and not os.path.isdir(argument):  # noqa: PTH112, PTH113
        raise NoSuchBot(
            f"There is no file or folder {argument!r}. A bot is a source file, a folder, an "
            f"archive, {COMMAND}COMMAND or one of {', '.join(house.house_bots(setting.game))}."
        )
    try:
        upload = Path(argument)
        return setting.built(_in_unicode(name_of(upload)), take_in(upload, folder))
    except Rejected as reason:
        raise Rejected(f"{argument} cannot play.\n{reason}") from None


def _command(line: str, setting: Setting) -> LocalBot:
    if setting.sandbox.confines:
        raise NoSuchBot(
            f"A {COMMAND} bot cannot run in a sandbox. Give its source, or use --sandbox none."
        )
    try:
        # A backslash is part of a path on Windows, and not an escape.
        words = shlex.split(line.replace("\\", "\\\\") if os.name == "nt" else line)
    except ValueError as error:
        raise NoSuchBot(f"Cannot read the command {line!r}: {str(error).lower()}.") from None
    if not words:
        raise NoSuchBot(f'Put a command after {COMMAND}, as in "{COMMAND}python bot.py".')
    if shutil.which(words[0]) is None:
        raise NoSuchBot(f"There is no program {words[0]!r}, or it is not executable.")
    name = _in_unicode(COMMAND + Path(words[0]).name)
    return LocalBot(name, Program(tuple(words), Path.cwd()), parameters=parameters_here())


def _in_unicode(name: str) -> str:
    """A file's name as valid text, which a replay needs."""
    return name.encode(errors="replace").decode()
