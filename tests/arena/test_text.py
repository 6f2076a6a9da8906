import pytest

from arena.text import decode_name, decode_text

UNICODE = ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"]
# Short texts, and those full of symbols, are the ones that statistics get wrong.
WESTERN = [
    'x="°"',
    "Åsa °\n",
    "ß é\n",
    "© €\r\nFrançois µ\r\n",
    "//ÄÖÜ\r\nint main(){}",
    'entry = "Zoë.py"\n',
    'print("\x1b[31m“é”\x1b[0m")\n',
    "x = 1\n" * 5000 + "# café\n",
]
WORLDWIDE = [
    "name\n" + "欧阳修文\n" * 400,
    "name;email\nŁukasz Nguyễn;d@example.org\n",
    'print("a family: 👩\u200d👩\u200d👧")',
    "# The board, as it is drawn for people:\n" + "# ┌─┬─┐░▒▓♠♥\n" * 200,
]


def short(text):
    return ascii(text[:12])


@pytest.mark.parametrize("text", WESTERN + WORLDWIDE, ids=short)
@pytest.mark.parametrize("mark", ["", "\ufeff"], ids=["plain", "marked"])
def test_unicode_in_any_width(text, mark):
    for encoding in UNICODE:
        assert decode_text((mark + text).encode(encoding)) == text, encoding


@pytest.mark.parametrize("text", WESTERN, ids=short)
@pytest.mark.parametrize("end", ["", "\n"], ids=["even", "odd"])
def test_windows_1252(text, end):
    assert decode_text((text + end).encode("cp1252")) == text + end


def test_a_comment_in_another_code_page_leaves_the_code_whole():
    saved = "// 雪だるま、\nint main() {}\n".encode("shift-jis")
    assert decode_text(saved).endswith("\nint main() {}\n")
    with pytest.raises(UnicodeDecodeError):
        decode_text(saved, errors="strict")


def test_what_old_editors_add_is_dropped():
    assert decode_text(b"\xef\xbb\xbf\xef\xbb\xbfx = 1\n\x1a") == "x = 1\n"
    assert decode_text(b"\xef\xbb\xbf# caf\xe9\n") == "# café\n"
    assert decode_text(b"") == ""


@pytest.mark.parametrize("name", ["é", "°.py", "données/Åsa", "ÄÖÜ", "bot.py"])
@pytest.mark.parametrize("code_page", ["cp437", "cp1252"])
def test_a_name_in_utf_8_or_in_the_archives_code_page(name, code_page):
    assert decode_name(name.encode(), code_page) == name
    assert decode_name(name.encode(code_page), code_page) == name
