"""The reader of bots' answers: any bytes, cut anywhere, give an answer, none, or a refusal."""

import json
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from arena.referee import faults
from arena.referee.log import CappedLog
from arena.referee.output import Output, TooMuchOutput
from arena.referee.player import Allowance

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=300)
SCRAPS = [b"{", b"}", b'"id"', b'"move"', b":", b",", b"7", b'"a"', b"\n", b"\r", b"[", b"\xff"]
noise = st.binary(max_size=60) | st.lists(st.sampled_from(SCRAPS), max_size=30).map(b"".join)
cuts = st.lists(st.integers(0, 3000), max_size=8)


def move_heard(data, cuts=(), **allowed):
    output = Output(Allowance(**allowed))
    pieces = [data[start:stop] for start, stop in pairwise([0, *sorted(cuts), len(data) + 3000])]
    answers = filter(None, [output.hear(piece, b"", 7) for piece in pieces])
    return next((answer.move for answer in answers), "no answer")


@pytest.mark.parametrize(
    "line",
    [
        b'{"id":7,"move":"a"}\n',
        b' \t{"move": "a", "id": 7.0, "more": [1]} \r\n',
        b'\xef\xbb\xbf{"id": 7, "move": "a"}\r\n',
        b'{"id": 7, "move": "a", "note": "caf\xe9", "value": NaN}\n',
        b'{"id": 7, "\\u006dove": "a"}\n',
    ],
)
@pytest.mark.parametrize("before", [b"", b"chatter\n"])
def test_an_answer_may_be_spelt_in_many_ways(before, line):
    assert move_heard(before + line) == "a"


@pytest.mark.parametrize(
    "line",
    [
        b'{"id": 6, "move": "a"}\n',
        b'{"id": "7", "move": "a"}\n',
        b'{"id": 7, "mood": "a"}\n',
        b'[{"id": 7, "move": "a"}]\n',
        b'I would say {"id": 7, "move": "a"}\n',
        b'{"id": 7, "move": "a"}',
        b'{"id": 7,\n"move": "a"}\n',
        pytest.param(b'{"id": 7, "move": ' + b"[" * 100_000 + b"}\n", id="deep"),
        pytest.param(b'{"id": 7' + b"0" * 10_000 + b', "move": "a"}\n', id="huge id"),
    ],
)
def test_what_is_not_an_answer(line):
    assert move_heard(line) == "no answer"


def test_true_is_not_the_id_one():
    assert Output(Allowance()).hear(b'{"id": true, "move": "a"}\n', b"", 1) is None


@seeded
@given(noise, noise, st.text(max_size=20), cuts)
@pytest.mark.slow
def test_no_noise_hides_an_answer(before, after, move, cuts):
    answer = json.dumps({"id": 7, "move": move}).encode()
    assert move_heard(before.replace(b"7", b"8") + b"\n" + answer + b"\n" + after, cuts) == move


@seeded
@given(noise, noise, cuts)
def test_any_bytes_give_one_outcome_and_words_that_can_be_stored(out, err, cuts):
    assert move_heard(out, cuts) == move_heard(out)
    output = Output(Allowance())
    output.hear(out, err, 7)
    finding = faults.misspoke(bytes(output.unfinished), output.strays, 7, ["a"])
    assert b"\0" not in "".join([output.log.text(), *(finding or ())]).encode()


@seeded
@given(st.lists(st.integers(1020, 1028) | st.integers(0, 9), max_size=4), cuts, st.booleans())
def test_the_limit_on_a_line_is_exact_on_both_streams(lengths, cuts, on_errors):
    data = b"\n".join(b"x" * length for length in lengths)
    output = Output(Allowance(line_kb=1))
    refused = False
    try:
        for start, stop in pairwise([0, *sorted(cuts), 5000]):
            piece = data[start:stop]
            output.hear(*((b"", piece) if on_errors else (piece, b"")), 7)
    except TooMuchOutput:
        refused = True
    assert refused == any(length > 1024 for length in lengths)


def test_the_limit_on_a_game_counts_both_streams_and_starts_afresh():
    output = Output(Allowance(output_kb=1))
    output.hear(b"\n" * 1024, b"", 7)
    output.new_game()
    output.hear(b"\n" * 512, b"\n" * 512, 7)
    with pytest.raises(TooMuchOutput, match="more than 1 KiB in one game"):
        output.hear(b"", b"x", 7)


def test_a_log_keeps_its_start_and_its_end():
    log = CappedLog(10)
    for piece in (b"abc", b"defghijklmnopqrstuvwx", b"yz"):
        log.write(piece)
    assert log.text() == "abcde\n[16 bytes are left out here]\nvwxyz"
