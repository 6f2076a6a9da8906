"""Draws how each parameter moved in a search, as SVG: one panel each, as high as its range."""

from html import escape

from arena.spsa import Search

_WIDTH, _LEFT, _RIGHT = 720, 80, 700
_PANEL, _TOP, _HEIGHT = 150, 36, 100
_STYLE = (
    "text{font:13px sans-serif;fill:#333}.end{text-anchor:end}.name{font-weight:bold}"
    "rect{fill:#f1f5f9}polyline{fill:none;stroke:#1d4ed8;stroke-width:2}"
    "line{stroke:#b45309;stroke-dasharray:5 4}"
)


def chart_of(search: Search) -> str:
    height = _PANEL * len(search.tuned) + 20
    panels = "".join(
        f'<g transform="translate(0 {_PANEL * row})">{_panel(search, name)}</g>'
        for row, name in enumerate(search.tuned)
    )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {height}" '
        f'width="{_WIDTH}" height="{height}" role="img" style="background:#fff">'
        f"<title>How each parameter moved</title><style>{_STYLE}</style>{panels}"
        f'<text x="{_LEFT}" y="{height - 14}">0</text>'
        f'<text x="{_RIGHT}" y="{height - 14}" class="end">{2 * search.deals:,} games</text>'
        "</svg>\n"
    )


def _panel(search: Search, name: str) -> str:
    (start, low, high), found = search.parameters[name], search.best()[name]
    history = search.history(name)

    def y(value: float) -> str:
        return f"{_TOP + _HEIGHT * (high - value) / (high - low):.1f}"

    step = (_RIGHT - _LEFT) / (len(history) - 1)
    points = " ".join(f"{_LEFT + step * at:.1f},{y(value)}" for at, value in enumerate(history))
    return (
        f'<text x="{_LEFT}" y="{_TOP - 8}"><tspan class="name">{escape(name)}</tspan>'
        f" from {start} to {found}, the dashed line</text>"
        f'<rect x="{_LEFT}" y="{_TOP}" width="{_RIGHT - _LEFT}" height="{_HEIGHT}"/>'
        f'<text x="{_LEFT - 8}" y="{_TOP + 10}" class="end">{high:g}</text>'
        f'<text x="{_LEFT - 8}" y="{_TOP + _HEIGHT}" class="end">{low:g}</text>'
        f'<line x1="{_LEFT}" x2="{_RIGHT}" y1="{y(found)}" y2="{y(found)}"/>'
        f'<polyline points="{points}"/>'
    )
