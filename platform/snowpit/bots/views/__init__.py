"""Pages that show bots (`showing`), and those on which owners change them (`changing`)."""
