"""Languages as data: ours, the operator's, and the test that each one works."""

from pathlib import Path

import pytest

from arena.languages import RecipeError, languages, self_test
from tests import services
from tests.matrix import in_matrix_but
from tests.ordinary_user import CHECKOUT

PERL = """
[perl]
title = "Perl"
suffixes = [".pl"]
entries = ["bot.pl", "main.pl"]
version = ["perl", "-e", "printf '%vd', $^V"]
build = ["perl", "-c", "{entry}"]
run = ["perl", "{entry}"]
reads = ["/usr/share/perl", "/usr/share/perl5"]
sample = 'print 6 * 7, "\\n";'
"""


@pytest.mark.parametrize(
    "any_box", in_matrix_but(["none", "native", "docker"], "native"), indirect=True
)
def test_every_language_passes_its_self_test(any_box, needs):
    for language in languages():
        needs(any_box, language)
    reports = self_test(any_box)
    assert {report.id: report.problem for report in reports} == dict.fromkeys(
        ["python", "javascript", "c", "cpp", "java", "rust", "go", "typescript", "csharp"]
    )
    assert all(report.version[0].isdigit() for report in reports)


def test_an_operator_adds_a_language(box, configure):
    services.program("perl", "perl")
    configure("\N{BYTE ORDER MARK}" + PERL.replace("\n", "\r\n"))
    (report,) = self_test(box, ["perl"])
    assert (report.title, report.version[:2], report.problem) == ("Perl", "5.", None)


def test_an_operator_changes_one_key_and_keeps_the_rest(configure):
    ours = languages()["c"]
    configure('[c]\nbuild = ["clang", "{sources}"]')
    assert (languages()["c"].build, languages()["c"].run) == (("clang", "{sources}"), ours.run)


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        (
            'build = ["no-such-compiler"]',
            "Python needs `no-such-compiler`, which is not installed.",
        ),
        ('sample = "print(41)"', "should print 42"),
        ('sample = "print(42); exit(3)"', "exited 3"),
        ('sample = "print 42"', "SyntaxError"),
    ],
)
def test_a_language_that_does_not_work_says_why(native, configure, change, problem):
    configure(f"[python]\n{change}")
    (report,) = self_test(native, ["python"])
    assert problem in report.problem


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[perl", "is not valid TOML"),
        ('packages = ["scipy"]', "put `packages` under a heading"),
        ('[perl]\ntitle = "Perl"', r"\[perl\]: .*missing required field `suffixes`"),
        ('[python]\npakages = ["scipy"]', "unknown field `pakages`"),
        ('[python]\npackages = "scipy"', r"Expected `array`, got `str` - at `\$.packages`"),
        ("[c]\nrun = []", "`run` is empty"),
        ('[c]\nsuffixes = ["c"]', "with its dot"),
        ('[c]\nrun = ["{exe}"]', "{exe} is not one of entry, sources"),
    ],
)
def test_a_wrong_file_is_refused_with_its_name_and_the_cause(configure, text, message):
    configure(text)
    with pytest.raises(RecipeError, match=rf"languages\.toml.*{message}"):
        languages()


def test_a_missing_file_or_language_is_named(none, monkeypatch):
    with pytest.raises(RecipeError, match="no language 'cobol'"):
        self_test(none, ["cobol"])
    monkeypatch.setenv("SNOWPIT_LANGUAGES", "absent.toml")
    with pytest.raises(RecipeError, match=r"Cannot read the languages in absent\.toml"):
        languages()


def test_the_docs_publish_the_exact_commands_and_a_recipe_that_works():
    page = (CHECKOUT / "docs/languages.md").read_text(encoding="utf-8")
    for language in languages().values():
        for command in (language.build, language.run):
            assert " ".join(command) in page
    assert PERL.strip() in page


@pytest.mark.matrix
def test_every_language_works_for_an_ordinary_user(as_ordinary_user):
    as_ordinary_user(Path(__file__).parent)
