"""A bot plays a trained network, on one core."""

import struct

import pytest

from arena.languages import build, program
from arena.referee.player import Allowance
from arena.referee.program import ProgramPlayer
from arena.source import Rejected
from sandbox import Cause, Ending, Limits
from sandbox.output import run_to_end
from tests.arena.languages import bots
from tests.seats import play

BOT = """
    import numpy, onnxruntime
    network = onnxruntime.InferenceSession("policy.onnx")
    print(network.run(None, {"x": numpy.array([[1, 2]], "float32")})[0].tolist())
"""
FLOAT = 1


def message(*fields):
    """Protocol Buffers, for fields that are all short. The `onnx` package is too large for this."""
    data = b""
    for number, value in fields:
        if isinstance(value, int):
            data += bytes([number << 3, value])
        else:
            assert len(value) < 1 << 14
            data += bytes([number << 3 | 2, len(value) & 127 | 128, len(value) >> 7]) + value
    return data


def one_layer():
    """y = relu(x @ w), with the field numbers of onnx.proto."""

    def row(name, width):
        shape = message((1, message((1, 1))), (1, message((1, width))))
        return message((1, name), (2, message((1, message((1, FLOAT), (2, shape))))))

    weights = struct.pack("<6f", 1, -3, 0.5, 2, 1, 4)
    graph = message(
        (1, message((1, b"x"), (1, b"w"), (2, b"h"), (4, b"MatMul"))),
        (1, message((1, b"h"), (2, b"y"), (4, b"Relu"))),
        (2, b"policy"),
        (5, message((1, 2), (1, 3), (2, FLOAT), (8, b"w"), (9, weights))),
        (11, row(b"x", 2)),
        (12, row(b"y", 3)),
    )
    return message((1, 8), (7, graph), (8, message((2, 13))))


@pytest.fixture
def source(tmp_path):
    (tmp_path / "policy.onnx").write_bytes(one_layer())
    return bots.write(tmp_path, "python", {"bot.py": BOT})


def test_a_network_keeps_no_second_thread(box, source, monkeypatch):
    """On some processors the import uses one for a moment, so the bot takes that place itself."""
    monkeypatch.setenv("SNOWPIT_ONNX", "1")
    with (source.folder / "bot.py").open("a") as code:
        code.write("import threading; threading.Thread().start()")
    build(source, box)
    limits = Limits(threads=2)
    process = box.start(program(source, box, limits), limits)
    result = run_to_end(process, seconds=60)
    assert result.ending == Ending(Cause.EXITED), result.output
    assert "[[5.0, 0.0, 8.5]]" in result.output


def test_its_warnings_are_not_blamed_for_a_crash(native, source, monkeypatch):
    monkeypatch.setenv("SNOWPIT_ONNX", "1")
    with (source.folder / "bot.py").open("a") as code:
        code.write("1 / 0")
    (played,) = play(ProgramPlayer(native, program(source, native, Limits()), Allowance()))
    record = played.records[0]
    assert "ZeroDivisionError" in record.log
    assert record.fault.explanation == "The bot exited with status 1 before it answered."


def test_it_is_off_until_it_is_switched_on(native, source, monkeypatch):
    monkeypatch.setenv("SNOWPIT_ONNX", "0")
    with pytest.raises(Rejected, match="No module named 'onnxruntime'"):
        build(source, native)
