"""A site that a release made: its data folder, its backup, and what it answered.

    data.tar.xz        the data folder, just after its only worker was killed
    backup.zip         `snowpit manage backup`, of the same moment
    answers.json.xz    the accounts' secrets, what is unfinished, and the answers of API and pages

`club` makes the site and `answers` questions it. Both speak only through commands and HTTP.
"""
