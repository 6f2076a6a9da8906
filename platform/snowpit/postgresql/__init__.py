"""Django's back end for PostgreSQL, with a deadline on every wait for the server."""
