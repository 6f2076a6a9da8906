"""How a service says no. Pages, the API and commands each show the message in their own way."""


class Refused(Exception):
    """The request cannot be met, and changed nothing. The message says why, and what to do."""

    status = 400
    code = "refused"


class Conflict(Refused):
    """What the request rested on has changed since its sender looked."""

    status = 409
    code = "conflict"


class TooLarge(Refused):
    status = 413
    code = "too_large"


class Unavailable(Refused):
    status = 503
    code = "unavailable"


class TooMany(Refused):
    status = 429
    code = "too_many"


class TooOften(TooMany):
    def __init__(self, message: str, wait: int) -> None:
        super().__init__(message)
        self.wait = wait
