"""The numbers that a bot declares in its `bot.toml`, and is sent at the start of each game.

    [parameters]
    care = {value = 0.3, min = 0.0, max = 1.0}
    depth = 5

A number with no range is sent, but never tuned. Anything else under the heading is the bot's own.
"""

import re
from collections.abc import Mapping
from math import inf
from typing import NamedTuple

HEADING = "parameters"
EXAMPLE = "care = {value = 0.3, min = 0.0, max = 1.0}"
MOST_PARAMETERS = 200

_NAME = re.compile(r"[\w.-]{1,40}")
_LARGEST = 10**15
"""Every language's JSON reader holds a whole number up to this exactly."""

Values = dict[str, float]


class BadParameter(Exception):
    pass


class Parameter(NamedTuple):
    value: float
    """An `int` if the parameter is whole."""
    min: float = -inf
    max: float = inf

    @property
    def is_whole(self) -> bool:
        return isinstance(self.value, int)

    @property
    def has_range(self) -> bool:
        return -inf < self.min < self.max


Parameters = dict[str, Parameter]


def declared(section: object) -> Parameters:
    """From what stands under the heading."""
    entries = section.items() if isinstance(section, dict) else ()
    found = {name: _parameter(name, entry) for name, entry in entries if _is_ours(entry)}
    if len(found) > MOST_PARAMETERS:
        raise BadParameter(f"it has {len(found)} parameters, and may have {MOST_PARAMETERS}.")
    return found


def values_of(parameters: Parameters) -> Values:
    return {name: each.value for name, each in parameters.items()}


def with_values(parameters: Parameters, values: Mapping[str, float]) -> Parameters:
    changed = dict(parameters)
    for name, value in values.items():
        if (parameter := parameters.get(name)) is None:
            raise BadParameter(f"there is no parameter {name!r}. It has {', '.join(parameters)}.")
        if parameter.is_whole and value != int(value):
            raise BadParameter(f"`{name}` is a whole number, so it cannot be {value}.")
        changed[name] = parameter._replace(value=int(value) if parameter.is_whole else float(value))
        _check_range(name, changed[name])
    return changed


def read_values(text: str) -> Values:
    """From `care=0.5,depth=3`."""
    values: Values = {}
    for pair in text.split(","):
        name, _, number = map(str.strip, pair.partition("="))
        if name in values:
            raise BadParameter(f"`{name}` is given twice.")
        try:
            values[name] = _number(name, float(number))
        except ValueError:
            raise BadParameter(
                f"{pair!r} does not give a number. Write values as in care=0.5,depth=3."
            ) from None
    return values


def as_text(values: Values) -> str:
    return ",".join(f"{name}={value}" for name, value in values.items())


def _is_ours(entry: object) -> bool:
    if isinstance(entry, dict):
        return any(key.lower() in Parameter._fields for key in entry)
    return type(entry) in (int, float)


def _parameter(name: str, entry: object) -> Parameter:
    if not _NAME.fullmatch(name):
        raise BadParameter(
            f"the name {name!r:.60} must be up to 40 letters, digits, dots, hyphens or underscores."
        )
    if not isinstance(entry, dict):
        return Parameter(_number(name, entry))
    if missing := [key for key in Parameter._fields if key not in entry]:
        raise BadParameter(f"`{name}` has no `{missing[0]}`. Write it as in {EXAMPLE}")
    numbers = [_number(name, entry[key]) for key in Parameter._fields]
    is_whole = all(isinstance(number, int) for number in numbers)
    parameter = Parameter(*(numbers if is_whole else map(float, numbers)))
    if parameter.min > parameter.max:
        raise BadParameter(
            f"the range of `{name}` is upside down: its min, {parameter.min}, is above its max, "
            f"{parameter.max}."
        )
    _check_range(name, parameter)
    return parameter


def _number(name: str, value: object) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float):
        raise BadParameter(f"`{name}` has {value!r:.60}, which is not a number. Use no quotes.")
    if not abs(value) <= _LARGEST:
        raise BadParameter(f"the numbers of `{name}` must lie between -1e15 and 1e15.")
    return value


def _check_range(name: str, parameter: Parameter) -> None:
    if not parameter.min <= parameter.value <= parameter.max:
        raise BadParameter(
            f"`{name}` is {parameter.value}, outside its range of {parameter.min} to "
            f"{parameter.max}."
        )
