"""The pages that anyone reads about a ladder, a bot or an owner."""
