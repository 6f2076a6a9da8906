"""Splits a class's work by student, from the folder or zip that a course site exports.

    with opened(Path("submissions.zip")) as export:
        for hand_in in export.hand_ins:
            upload = unpack(hand_in, folder / hand_in.name)

`sites` knows how each course site names a student's files, and `canvas_names` undoes Canvas's
renaming. `export` puts each student's files together, and keeps their latest attempt.
"""

from arena.hand_ins.export import Export, HandIn, is_course_export, opened, unpack
from arena.hand_ins.sites import Person

__all__ = ["Export", "HandIn", "Person", "is_course_export", "opened", "unpack"]
