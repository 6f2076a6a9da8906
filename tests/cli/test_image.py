import os

import pytest


@pytest.fixture
def private_engine(engine):
    from tests.docker_engine import using

    with using(engine.environment | {"SNOWPIT_IMAGE": f"snowpit-test-command-{os.getpid()}"}):
        yield engine


@pytest.mark.matrix
def test_it_builds_the_image_under_the_chosen_name(snowpit, private_engine):
    from tests.docker_engine import BASE

    name, images = os.environ["SNOWPIT_IMAGE"], private_engine.client().images
    done = snowpit("image", "--base", BASE, "--network", "host")  # from the engine's cache
    try:
        assert done.stdout.startswith(f"Built {name}.")
        assert images.get(name).id == images.get(private_engine.environment["SNOWPIT_IMAGE"]).id
    finally:
        images.remove(name)


def test_a_build_that_fails_says_why(snowpit, private_engine):
    done = snowpit("image", "--base", "Not A Name", status=1)
    assert "invalid reference format" in done.stderr


def test_an_engine_that_is_down_is_one_sentence(snowpit, tmp_path, monkeypatch):
    monkeypatch.setenv("DOCKER_HOST", f"unix://{tmp_path}/nobody.sock")
    assert snowpit("image", status=1).stderr.startswith("The Docker engine does not answer")
