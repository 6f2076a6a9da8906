"""What a teacher needs of a private competition.

roster file -> `spreadsheets` -> `columns` -> `students` -> `roster` -> `enrolment` -> `links`
a course site's zip -> `hand_ins` (uploads)
`milestones` -> the scheduler's `runner` -> `scoring` -> `progress` -> `gradebook`, `sources`
`gradebook` -> `course_files` (for Canvas and Moodle)
"""
