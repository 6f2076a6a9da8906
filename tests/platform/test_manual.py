import re

from arena.games import game_ids
from snowpit.home.manual import FOLDER, locate, manual_pages
from snowpit.pages.markdown import read_markdown


def html(source):
    return read_markdown(source, locate).html


def test_links_between_files_become_links_between_pages():
    assert 'href="/manual/accounts/#limits"' in html("[a](accounts.md#limits)")
    assert 'href="/manual/api/"' in html("[a](../../../docs/api.md)")
    assert 'href="/games/melding-snow/"' in html("[a](../arena/games/melding_snow/rules.md)")
    assert 'href="/source/examples/bot.py"' in html("[a](../examples/bot.py)")
    assert html("see [the tests](../tests/)") == "<p>see the tests</p>\n"


def test_the_site_serves_every_file_that_the_manual_links_to(client, db):
    for page in FOLDER.glob("*.md"):
        for link in re.findall(r"\]\((?!https?:|#|/)([^)#\s]+)", page.read_text()):
            assert locate(link), f"{page.name} links to {link}"
            assert client.get(locate(link)).status_code == 200


def test_an_authors_commands_name_this_site(client, db, settings):
    settings.SITE_URL = "https://pit.example.org"
    for name in ("local-tutorial", "command-line"):
        page = client.get(f"/manual/{name}/").text
        assert "pip install https://pit.example.org/snowpit.tar.gz" in page
        assert "127.0.0.1" not in page.replace("[--host 127.0.0.1]", "")


def test_markdown_brings_no_markup_or_style_of_its_own():
    page = html("<script>x</script> [a](javascript:x)\n\n| n |\n|--:|\n| 1 |")
    assert not re.search("<script|href=|style=", page)
    assert '<td class="align-right">' in page


def test_every_page_is_listed_and_every_link_in_it_leads_somewhere(client, db):
    paths = [f"/manual/{name}/" for name in manual_pages()] + [f"/games/{g}/" for g in game_ids()]
    pages, index = {path: client.get(path).text for path in paths}, client.get("/manual/").text
    broken = []
    for path, page in pages.items():
        assert f'href="{path}"' in index
        for target, anchor in re.findall(r'href="(/(?:manual|games)/[\w-]+/)?#([^"]+)"', page):
            if f'id="{anchor}"' not in pages[target or path]:
                broken.append((path, target, anchor))
    assert broken == []
