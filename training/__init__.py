"""What made the masters' tables of numbers. docs/masters.md has the commands."""
