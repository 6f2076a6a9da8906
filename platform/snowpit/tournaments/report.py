"""A local tournament as one HTML file, drawn with the site's own templates but with no site."""

from collections.abc import Mapping
from pathlib import Path

from django.template import Context, Engine

from arena.tournaments import FORMATS
from snowpit.tournaments.standings import Standings

_HERE = Path(__file__).parent
_SHARED = _HERE.parent / "pages" / "static" / "pages"
_STYLES = [
    *(_SHARED / f"{name}.css" for name in ("tokens", "base", "components")),
    _HERE / "static" / "tournaments" / "standings.css",
]


def report_page(standings: Standings, title: str, remark: str, problems: Mapping[str, str]) -> str:
    context = {
        "standings": standings,
        "rules": FORMATS[standings.plan.format],
        "title": title,
        "remark": remark,
        "problems": list(problems.items()),
        "has_replays": any(map(standings.link_to_table, standings.record.tables)),
        "style": "\n".join(path.read_text("utf-8") for path in _STYLES),
    }
    template = Engine(dirs=[str(_HERE / "templates")]).get_template("tournaments/report.html")
    return template.render(Context(context, use_l10n=False, use_tz=False))
