"""A tar has the same outcome in gzip, bzip2 and xz."""

import lzma
import tarfile
import zlib
from random import Random

import pytest

from arena.intake.decompression import MOST_STREAMS
from arena.source import Rejected
from tests.uploads import COMPRESSORS, read_folder, tarred

MB = 1 << 20
BOT = {"bot.py": b"import sys\n", "données/weights": Random(0).randbytes(200_000), "z": bytes(MB)}
TAR = tarred(BOT, "w")


@pytest.fixture(params=COMPRESSORS)
def compress(request):
    return COMPRESSORS[request.param]


def in_streams(compress, between=b""):
    return between.join(compress(TAR[at : at + 99_999]) for at in range(0, len(TAR), 99_999))


def asking_for_a_dictionary(megabytes):
    """With the header changed, since to compress with so large a one would take that memory."""
    packed = bytearray(lzma.compress(TAR))
    packed[16] = 2 * ((megabytes * MB).bit_length() - 13)
    packed[20:24] = zlib.crc32(packed[12:20]).to_bytes(4, "little")
    return bytes(packed)


@pytest.mark.parametrize("name", ["bot.tar.xz", "bot.tgz", "bot.zip", "bot.py"])
def test_it_is_taken_under_any_name(take, compress, name):
    assert read_folder(take(compress(TAR), name).folder) == BOT


@pytest.mark.parametrize("padding", [b"", bytes(4), bytes(100_000)], ids=len)
def test_it_may_be_in_many_streams(take, compress, padding):
    assert read_folder(take(in_streams(compress, padding) + padding).folder) == BOT


@pytest.mark.parametrize("kept", [12, 1000, -1000, -1])
def test_one_that_is_cut_short_is_refused(take, compress, kept):
    with pytest.raises(Rejected, match="cut short or damaged"):
        take(compress(TAR)[:kept])


def test_one_that_lacks_its_last_stream_is_refused(take, compress):
    with pytest.raises(Rejected, match="cut short or damaged"):
        take(compress(TAR[:1024]))


@pytest.mark.parametrize("where", [5000, 150_000, -5])
def test_one_with_a_changed_byte_is_refused(take, compress, where):
    packed = bytearray(in_streams(compress))
    packed[where] ^= 0xFF
    with pytest.raises(Rejected, match="damaged"):
        take(bytes(packed))


@pytest.mark.parametrize("content", [b"import sys\n", b""])
def test_a_compressed_source_file_is_no_tar(take, compress, content):
    with pytest.raises(Rejected, match="not a tar archive"):
        take(compress(content), "bot.py.xz")


@pytest.mark.parametrize("name", ["weights", ".git/pack"])
def test_a_bomb_is_refused_on_its_header(take, compress, name):
    header = tarfile.TarInfo(name)
    header.size = 5000 * MB
    with pytest.raises(Rejected, match="limit of 200 MB"):
        take(compress(header.tobuf()) + compress(bytes(MB)) * 5000)


@pytest.mark.parametrize("megabytes", [64, 128])
def test_the_dictionary_of_xz_9_is_allowed(take, megabytes):
    assert read_folder(take(asking_for_a_dictionary(megabytes)).folder) == BOT


@pytest.mark.parametrize("before", [b"", lzma.compress(b"")], ids=["first", "second"])
@pytest.mark.parametrize("megabytes", [256, 2048])
def test_a_larger_dictionary_is_refused_in_any_stream(take, megabytes, before):
    with pytest.raises(Rejected, match="dictionary past the limit of 128 MB"):
        take(before + asking_for_a_dictionary(megabytes))


@pytest.mark.parametrize("kind", ["bz2", "xz"])
def test_empty_streams_do_not_go_on_for_ever(take, kind):
    with pytest.raises(Rejected, match="over 20,000 parts"):
        take(COMPRESSORS[kind](b"") * MOST_STREAMS + COMPRESSORS[kind](TAR))
