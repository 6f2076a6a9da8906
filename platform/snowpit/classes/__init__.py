"""What a teacher needs of a private competition.

roster file -> `sheets` (cells) -> `roster` (students) -> `enrolment` (accounts) -> `links`
`milestones` -> the scheduler's `marking` -> `gradebook`, `sources`
"""
