"""Writes a starter's files, and never over anything."""

from pathlib import Path

from snowpit.cli.exits import wrong_usage


def write_new(folder: Path, texts: dict[str, str]) -> str:
    """Gives a sentence that lists them."""
    files = {folder / name: text for name, text in texts.items()}
    try:
        if taken := [file for file in files if file.exists() or file.is_symlink()]:
            wrong_usage(f"{taken[0]} is there already, so nothing was written. Name a new folder.")
        for parent in sorted({file.parent for file in files}):
            parent.mkdir(parents=True, exist_ok=True)
        for file, text in files.items():
            file.write_text(text, encoding="utf-8")
    except FileExistsError as error:
        wrong_usage(f"{error.filename} is a file, not a folder. Name a new folder.")
    except OSError as error:
        wrong_usage(f"Cannot write in {folder}: {error.strerror}. Name another folder.")
    return f"Wrote {', '.join(map(str, files))}."
