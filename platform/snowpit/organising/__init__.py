"""The pages on which staff and organisers run ladders, make rulings and manage members."""
