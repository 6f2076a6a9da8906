"""Where a site keeps its data. The command line needs this before Django is loaded."""

import os
import secrets
from pathlib import Path

SQLITE_FILE = "snowpit.sqlite3"


def data_folder() -> Path:
    if chosen := os.environ.get("SNOWPIT_DATA"):
        return Path(chosen).expanduser().resolve()
    checkout = Path(__file__).resolve().parents[2]
    if (checkout / "manage.py").is_file() and (checkout / "arena").is_dir():
        return checkout / "data"
    return Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share") / "snowpit"


def kept_secret(path: Path, length: int) -> str:
    """The secret in `path`, made now if there is none. Processes that race get the same one."""
    if not path.exists():
        draft = path.with_name(f".{path.name}.{secrets.token_hex(4)}")
        draft.touch(mode=0o600)
        draft.write_text(secrets.token_urlsafe(length)[:length])
        try:
            path.hardlink_to(draft)
        except FileExistsError:
            pass
        finally:
            draft.unlink()
    return path.read_text().strip()
