"""The twins refuse what the C code refuses, in the same words as arguments.c."""


def sorted_cards(cards: bytes | bytearray, kinds: int) -> bytes:
    ordered = bytes(sorted(memoryview(cards).tobytes()))
    if ordered and ordered[-1] >= kinds:
        raise ValueError(f"a card must be below {kinds}")
    return ordered


def check_number(number: int, allowed: range, what: str) -> None:
    if not isinstance(number, int):
        raise TypeError(f"a {what} must be an int")
    if number not in allowed:
        raise ValueError(f"a {what} must be from {allowed[0]} to {allowed[-1]}")


def check_labels(labels: object, count: int) -> None:
    if not isinstance(labels, tuple):
        raise TypeError("labels must be a tuple")
    if len(labels) != count:
        raise ValueError(f"there must be {count} labels")
