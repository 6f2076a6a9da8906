"""CSV and xlsx files: `reading` a roster's, and `writing` an organiser's downloads.

`workbooks` bounds what an xlsx file can cost to read.
"""
