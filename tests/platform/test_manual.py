import re

from arena.games import game_ids
from snowpit.home.manual import locate, manual_pages
from snowpit.pages.markdown import read_markdown


def html(source):
    return read_markdown(source, locate).html


def test_links_between_files_become_links_between_pages():
    assert 'href="/manual/accounts/#limits"' in html("[a](accounts.md#limits)")
    assert 'href="/manual/api/"' in html("[a](../../../docs/api.md)")
    assert 'href="/games/melding-snow/"' in html("[a](../arena/games/melding_snow/rules.md)")
    assert html("see [the example](../examples/bot.py)") == "<p>see the example</p>\n"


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
