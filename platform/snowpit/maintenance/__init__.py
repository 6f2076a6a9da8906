"""An operator's commands: preparing the database, backing up, restoring, adding an account."""
