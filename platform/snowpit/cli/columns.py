"""Plain tables, which read the same in a terminal and in a pipe."""

from collections.abc import Container, Sequence


def in_columns(rows: Sequence[Sequence[str]], left: Container[int]) -> str:
    """Lay rows out as a table. The columns numbered in `left` align left, and the others right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join(
        "  ".join(
            cell.ljust(width) if column in left else cell.rjust(width)
            for column, (cell, width) in enumerate(zip(row, widths, strict=True))
        ).rstrip()
        for row in rows
    )


def rating_cells(
    rating: float, interval: tuple[float, float] | None, games: int, provisional: bool
) -> list[str]:
    bounds = "{:.0f} to {:.0f}".format(*interval) if interval else ""
    if interval and interval[0] == interval[1]:
        bounds = "held"
    return [f"{rating:.0f}", bounds, f"{games:,}{' (provisional)' * provisional}"]
