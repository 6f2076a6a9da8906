"""What is peculiar to the docker back end: its containers, and an engine that fails."""

import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sandbox import Cause, Ending, SandboxError, open_sandbox
from sandbox.docker.engine import LABEL
from sandbox.docker.files import Unpacker
from sandbox.docker.frames import Kind, Reader, frame
from tests.sandbox.programs import eventually, line, python, run

if sys.platform != "linux":
    pytest.skip("a private engine needs Linux", allow_module_level=True)

from tests import docker_engine

HOST_NAME = "import os; print(os.uname().nodename); input()"


def test_the_container_is_locked_down_and_removed_afterwards(docker, engine, start):
    process = start(docker, HOST_NAME)
    container = engine.client().containers.get(line(process))
    host = container.attrs["HostConfig"]
    assert (host["NetworkMode"], host["ReadonlyRootfs"], host["CapDrop"]) == ("none", True, ["ALL"])
    assert (host["LogConfig"]["Type"], container.attrs["Mounts"]) == ("none", [])
    assert 512 << 20 < host["Memory"] < 768 << 20
    assert 64 < host["PidsLimit"] < 128
    assert container.attrs["Config"]["User"] == "65534:65534"
    process.stop()
    assert not engine.client().containers.list(all=True, filters={"id": container.id})


@pytest.mark.parametrize("victim", ["bot", "warden"])
def test_memory_that_only_the_engine_sees_is_still_the_bots_fault(docker, engine, start, victim):
    code = """
        import mmap, os
        print(os.uname().nodename)
        input()
        hoard = mmap.mmap(os.open("/dev/zero", os.O_RDWR), 400 << 20)
        for _ in range(400):
            hoard.write(b"x" * (1 << 20))
            hoard.madvise(mmap.MADV_DONTNEED)
    """
    process = start(docker, code, memory_mb=64, scratch_mb=1)
    warden = engine.client().containers.get(line(process)).attrs["State"]["Pid"]
    if victim == "warden":  # the larger of the two, so with equal scores the kernel picks it
        Path(f"/proc/{warden}/oom_score_adj").write_text("1000")
    process.send(b"go\n")
    eventually(lambda: process.receive(1) is None)
    assert process.stop() == Ending(Cause.MEMORY)


def test_strays_are_reaped_and_others_spared(docker, engine, start):
    containers = engine.client().containers
    process = start(docker, HOST_NAME)
    live = containers.get(line(process))
    stray, foreign = (
        containers.run(docker.image, "true", detach=True, labels=labels, network_mode="none")
        for labels in ([LABEL], [])
    )
    foreign.wait()
    eventually(lambda: not containers.list(filters={"id": stray.id}, sparse=True))
    with docker_engine.using(engine.environment):
        open_sandbox("docker")
    left = {container.id for container in containers.list(all=True, sparse=True)}
    foreign.remove()
    assert left & {live.id, stray.id, foreign.id} == {live.id, foreign.id}


def test_a_missing_image_is_our_error(engine):
    with (
        docker_engine.using(engine.environment | {"SNOWPIT_IMAGE": "snowpit-unbuilt"}),
        pytest.raises(
            SandboxError, match=r"no image snowpit-unbuilt. Build it with `snowpit image`"
        ),
    ):
        open_sandbox("docker")


def test_an_engine_that_is_down_is_our_error(tmp_path):
    with (
        docker_engine.using({"DOCKER_HOST": f"unix://{tmp_path}/nobody.sock"}),
        pytest.raises(SandboxError, match=r"does not answer \(.*No such file.*\). Start it"),
    ):
        open_sandbox("docker")


def test_an_engine_that_dies_in_mid_match_is_our_error(engine, start, tmp_path):
    with docker_engine.spare_engine() as doomed:
        base = engine.client().images.get(docker_engine.BASE)
        doomed.client().images.load(base.save())
        with docker_engine.using({"DOCKER_HOST": doomed.host, "SNOWPIT_IMAGE": base.id}):
            box = open_sandbox("docker")
        process = start(box, HOST_NAME)
        line(process)

        doomed.kill()
        with pytest.raises(SandboxError, match="Docker engine, stopped"):
            eventually(lambda: process.receive(1) is None)
        assert process.stop() == Ending(Cause.STOPPED)
        with pytest.raises(SandboxError, match="does not answer"):
            start(box, HOST_NAME)

        doomed.start()
        assert run(box, python(box, tmp_path / "later", "print('back')")).output == "back\n"


@settings(derandomize=True, max_examples=50, database=None)
@given(st.lists(st.binary(max_size=40)), st.integers(1, 30))
def test_frames_survive_being_cut_anywhere(payloads, step):
    data = b"".join(frame(Kind.OUTPUT, payload) for payload in payloads)
    reader = Reader()
    pieces = (data[start : start + step] for start in range(0, len(data), step))
    assert [payload for piece in pieces for _, payload in reader.feed(piece)] == payloads


@pytest.mark.parametrize("name", ["../escaped", "a/../../escaped", "{tmp_path}/escaped"])
def test_a_container_cannot_send_a_file_for_outside_its_folder(tmp_path, name):
    (tmp_path / "inside/a").mkdir(parents=True)
    with pytest.raises(SandboxError, match="outside its folder"):
        Unpacker(tmp_path / "inside").take(Kind.FILE, name.format(tmp_path=tmp_path).encode())
    assert not (tmp_path / "escaped").exists()
