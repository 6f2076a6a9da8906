"""What Snowpit knows about the projects of each family of languages.

To add a language, give it a table in `recipes.toml` with `family = "zig"`, and write `zig.py` here:

    class Zig(Family):
        tests = ("*_test.zig",)
        tooling = ("build.zig",)
        output = ("zig-out/", ".zig-cache/")
        placeholders = ("root",)

        def can_start(self, project, file):
            return "pub fn main(" in project.read(file)

        def fill(self, placeholder, project, entry):
            if placeholder == "root":
                return [argument(entry.parent)]
            return super().fill(placeholder, project, entry)

    FAMILY = Zig

Every part of `Family` has a default, which is all that a language with no `family` gets. Intake
calls these methods on the site, outside any sandbox: read only through `Project`, which bounds what
is read and follows no link, and write patterns that take linear time.
"""

from arena.languages.families.family import (
    Attempt,
    Family,
    Words,
    abridged,
    argument,
    family_class,
    family_of,
)

__all__ = ["Attempt", "Family", "Words", "abridged", "argument", "family_class", "family_of"]
