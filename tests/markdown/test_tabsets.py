from playwright.sync_api import expect

from sites import article

TABSET = (
    '::: {{.panel-tabset group="language"}}\n## Python\nsnake {0}\n\n## R\n[letter {0}]{{#r{0}}}\n:::\n\n'
)
BODY = "[far](#r2)\n\n" + TABSET.format(1) + TABSET.format(2)


def test_tabs_answer_to_keys_and_links_and_all_show_in_print_or_without_scripts(make_site, host, open_page):
    site = make_site({"content/a/index.en.md": article(BODY), "content/b/index.en.md": article()})
    site.build()
    assert "tabsets" not in site.read("en/b/index.html")
    url = host(site.out) + "en/a/"
    page = open_page(url)

    def shown(page):
        return page.locator(".prose").evaluate(
            """prose => [...prose.querySelectorAll('.tab-panel > p:last-child')]
                .filter(p => p.checkVisibility()).map(p => p.textContent)"""
        )

    assert shown(page) == ["snake 1", "snake 2"]
    page.get_by_role("tab", name="Python").first.focus()
    page.keyboard.press("ArrowLeft")
    expect(page.get_by_role("tab", name="R").first).to_be_focused()
    assert shown(page) == ["letter 1", "letter 2"]
    page.get_by_role("tab", name="Python").last.click()
    page.get_by_role("link", name="far").click()
    expect(page.get_by_role("tab", name="R").last).to_have_attribute("aria-selected", "true")
    assert shown(page) == ["snake 1", "letter 2"]
    assert page.errors == []

    everything = ["snake 1", "letter 1", "snake 2", "letter 2"]
    page.emulate_media(media="print")
    assert shown(page) == everything
    assert shown(open_page(url, java_script_enabled=False)) == everything
