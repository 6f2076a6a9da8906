"""A local tournament as one HTML file, drawn with the site's own templates but with no site."""

from collections.abc import Mapping
from pathlib import Path

from django.template import Context, Engine

from arena.tournaments import FORMATS
from snowpit.tournaments.sheets import Sheets

_HERE = Path(__file__).parent
_SHARED = _HERE.parent / "pages" / "static" / "pages"
_STYLES = [
    *(_SHARED / f"{name}.css" for name in ("tokens", "base", "components")),
    _HERE / "static" / "tournaments" / "sheets.css",
]


def report_page(sheets: Sheets, title: str, remark: str, problems: Mapping[str, str]) -> str:
    context = {
        "sheets": sheets,
        "rules": FORMATS[sheets.plan.format],
        "title": title,
        "remark": remark,
        "problems": list(problems.items()),
        "has_replays": any(map(sheets.link_to_table, sheets.record.tables)),
        "style": "\n".join(path.read_text("utf-8") for path in _STYLES),
    }
    template = Engine(dirs=[str(_HERE / "templates")]).get_template("tournaments/report.html")
    return template.render(Context(context, use_l10n=False, use_tz=False))
