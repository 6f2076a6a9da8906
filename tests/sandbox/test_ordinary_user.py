from pathlib import Path


def test_the_native_sandbox_holds_for_an_ordinary_user(as_ordinary_user):
    as_ordinary_user(Path(__file__).parent)
