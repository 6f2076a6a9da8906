"""What a teacher needs of a private competition.

roster file -> `spreadsheets` (cells) -> `roster` (students) -> `enrolment` (accounts) -> `links`
`milestones` -> the scheduler's `runner` -> `scoring` -> `progress` -> `gradebook`, `sources`
"""
