"""CSV and xlsx files: `reading` a roster's, and `writing` an organiser's downloads."""
