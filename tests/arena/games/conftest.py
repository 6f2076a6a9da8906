from tests.installed_games import example_site  # noqa: F401
