"""`@article.explore` and its block, as a reader meets them."""

import gzip
import re

import pytest

from browsing import PHONE, touch
from manual import examples
from sites import REPOSITORY, Site, article

FILLER = "\n\n".join(["Text."] * 40)
CELL = """
```{python}
#| label: setup
#| echo: false
@article.explore("sum", x=range(100), size=range(0, 6000, 100), labels={"x": t(en="first", pt="primeiro")})
def add(x, size):
    odd = t(en="odd", pt="ímpar") if x % 2 else "<b>even</b>"
    return {"total": x + size, "half": -x / 2, "odd": odd}
```
"""
BLOCK = f"""
[Down](#end)

::: {{.explore data=sum}}
{{{{ total }}}} {{{{ odd }}}}

$$ \\frac{{\\val{{half}}}}{{1}} = \\text{{is \\val{{odd}}}} $$
:::

{FILLER}

## End {{#end}}
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    files = {each.file: each.text for page in ("sliders", "figures") for each in examples(f"docs/{page}.md")}
    files["content/sum/index.en.md"] = article(CELL + BLOCK, front="freeze: true\n")
    files["content/sum/index.pt.md"] = article(CELL + BLOCK, front="freeze: true\n")
    site = Site.create(tmp_path_factory.mktemp("sliders"), files)
    site.build()
    return site


@pytest.fixture(scope="module")
def url(site, host):
    return host(site.out, "/notas/")


def prose(page):
    page.wait_for_selector(".explore:not([aria-busy])")
    return " ".join(page.locator(".explore figcaption").text_content().split())


@pytest.mark.slow
def test_the_figure_of_the_manual(site):
    labels = re.findall(r">([^<>]+)</text>", site.read("pt/sales/index.html"))
    assert {"norte", "sul", "1,25", "0,75", "0,4"} <= set(labels)
    assert "explore" not in site.read("pt/sales/index.html")


def test_the_keyboard_moves_prose_and_formula(url, open_page):
    page = open_page(url + "pt/costs/")
    slider = page.get_by_role("slider", name="razão")
    assert prose(page) == "Figura 1. Se uma omissão custa 1 alarmes falsos, corte em τ=0,50."
    slider.press("End")
    assert prose(page) == "Figura 1. Se uma omissão custa 8 alarmes falsos, corte em τ=0,11."
    assert slider.get_attribute("aria-valuetext") == "8"
    assert page.locator("math").get_attribute("data-tex") == r"\tau = {0{,}11}"
    assert not page.errors


def test_the_figure_follows_a_slider_and_a_menu(url, open_page):
    page = open_page(url + "pt/growth/")
    line = page.get_by_role("img", name="A poupança cresce a cada ano.").locator("path[clip-path]")
    assert prose(page) == "Com juros simples de 5%, o capital se multiplica por 2,0."
    rise = line.bounding_box()["height"]
    page.get_by_role("combobox", name="juros").select_option(label="compostos")
    page.get_by_role("slider", name="taxa anual").press("ArrowRight")
    assert prose(page) == "Com juros compostos de 10%, o capital se multiplica por 6,7."
    assert line.evaluate("path => path.getBBox().height") / rise > 4


def test_states_load_on_demand_and_stay_text(url, open_page):
    page, loaded = open_page(), []
    page.on("request", lambda request: request.url.endswith(".json") and loaded.append(request.url))
    page.goto(url + "pt/sum/")
    assert (prose(page), loaded) == ("0 <b>even</b> 01=is <b>even</b>", [])
    page.get_by_role("slider", name="primeiro").press("ArrowRight")
    page.get_by_role("slider", name="size").press("End")
    assert prose(page) == "5.901 ímpar −0,51=is ímpar"
    assert len(loaded) == 1
    page.get_by_role("slider", name="primeiro").press("End")
    assert (prose(page)[:5], len(loaded)) == ("5.999", 2)


def test_the_state_survives_back_a_reload_and_another_language(url, open_page):
    page = open_page(url + "en/sum/?other=1")
    page.get_by_role("link", name="Down").click()
    page.get_by_role("slider", name="first").press("End")
    page.go_back()
    page.wait_for_url("**/?other=1&sum.x=99&sum.size=0")
    page.reload()
    page.wait_for_selector("input:enabled")
    assert prose(page).startswith("99 odd")
    page.locator("a[hreflang=pt-BR]").first.click()
    page.wait_for_selector("html[lang=pt-BR] input:enabled")
    assert prose(page).startswith("99 ímpar")
    page.get_by_role("slider", name="primeiro").press("Home")
    page.wait_for_url(re.compile(r"/\?other=1(#.*)?$"))


def test_a_link_to_a_choice_that_is_gone_keeps_the_others(url, open_page):
    assert prose(open_page(url + "en/sum/?sum.x=nine&sum.size=100")).startswith("100 ")


def test_a_failed_load_is_said_and_can_be_tried_again(url, open_page):
    page = open_page(url + "pt/costs/")
    page.route("**/*.json", lambda route: route.fulfill(status=503, body="Busy"))
    slider = page.get_by_role("slider")
    slider.press("End")
    assert "0,50" in prose(page)
    assert "Não foi possível" in page.get_by_role("alert").text_content()
    assert slider.input_value() == "0"
    page.unroute("**/*.json")
    slider.press("End")
    assert "0,11" in prose(page)
    assert not page.locator(".explore [role=alert]").text_content()


def test_print_and_no_script_show_the_opening_state(url, open_page):
    printed = open_page(url + "pt/growth/?growth.rate=0.1")
    assert "10%" in prose(printed)
    printed.emulate_media(media="print")
    printed.wait_for_selector("figcaption:has-text('5%')")
    for page in (printed, open_page(url + "pt/growth/?growth.rate=0.1", java_script_enabled=False)):
        assert page.locator(".explore-controls").inner_text().split() == [
            "taxa",
            "anual",
            "5%",
            "juros",
            "simples",
        ]
        assert page.locator(".explore svg").is_visible()
        assert not page.locator(".explore :is(input, select):visible").count()
    printed.emulate_media(media="screen")
    printed.wait_for_selector("figcaption:has-text('10%')")


def test_a_vertical_swipe_only_scrolls_and_a_sideways_one_drags(url, open_page):
    page = open_page(url + "en/sum/", **PHONE)
    slider = page.get_by_role("slider", name="first")

    def swipe(across, down):
        box = slider.bounding_box()
        x, y = box["x"] + 100, box["y"] + 20
        touch(page, (x, y), (x + across, y + down))

    swipe(250, 0)
    assert prose(page).startswith("99 odd")
    before = page.evaluate("scrollY")
    swipe(5, -100)
    assert page.evaluate("scrollY") > before + 30
    assert slider.input_value() == "99"


def test_the_script_is_small():
    scripts = (REPOSITORY / "static" / "js" / name for name in ("explore.js", "controls.js"))
    assert sum(len(gzip.compress(script.read_bytes())) for script in scripts) < 3000


def test_an_export_holds_every_state(site, open_page):
    assert site.run("export", "sum", "--lang", "pt", "--out", "sum.html").returncode == 0
    page = open_page((site.root / "sum.html").as_uri())
    page.locator("input:enabled").first.press("End")
    assert prose(page).startswith("99 ímpar")


@pytest.mark.slow
def test_frozen_states_give_the_same_page(site):
    page = site.read("pt/sum/index.html")
    assert "computing sum" not in site.build()
    assert site.read("pt/sum/index.html") == page


# The decorator's arguments, the function, and a part of the fault.
MISUSES = [
    (
        "a=range(10**6), b=range(3)",
        "(a, b): raise SystemExit",
        "3,000,000 states (1,000,000 for a × 3 for b)",
    ),
    ("a=range(301)", "(ax, t, a): raise SystemExit", "301 states (301 for a), and the most is 300 with"),
    ("a=[]", "(a): pass", "nothing to choose"),
    ("a=4", "(a): pass", "give 'a' a list of choices"),
    ("a=[1]", "(a, b): pass", "missing a required argument: 'b'"),
    ("a=[1, 1.0]", "(a): pass", "has the choice 1 twice"),
    ("a=[1], start={'a': 2}", "(a): pass", "cannot start at 2"),
    ("ratio=[1], labels={'raito': ''}", "(ratio): pass", "did you mean 'ratio'"),
    ("a=['x'], formats={'a': 'percent'}", "(a): pass", "needs a number"),
    ("a=[1]", "(a): return a", "return a dict of values"),
    ("a=[1]", "(a): return {'a': a}", "has as a parameter"),
    (
        "a=[1, 2]",
        "(a): return {'b': 1} if a == 1 else {}",
        "some choices only; return None for the rest (with a=2)",
    ),
    ("a=[1, 0]", "(a): return {'b': 1 / a}", "ZeroDivisionError: division by zero"),
]


def test_each_misuse_is_a_fault_at_its_line(make_site):
    uses = (
        f"    @article.explore('e{index}', {arguments})\n    def f{function}\n"
        for index, (arguments, function, _) in enumerate(MISUSES)
    )
    blocks = ["data=bayse}", "data=bayes}\n{{ tua }}", "}"]
    files = {
        "content/a/compute.py": "def compute(article):\n" + "".join(uses),
        "content/a/index.en.md": article("::: {.explore data=e0}\n{{ a }}\n:::"),
        "content/b/compute.py": "def compute(article): article.explore('bayes', a=[1])(lambda a: {'tau': a})",
        "content/b/index.en.md": article(
            "".join(f"::: {{.explore {each}\n:::\n\n" for each in blocks) + "{{ tau }}"
        ),
    }
    said = make_site(files).faults()
    for index, (_, _, message) in enumerate(MISUSES):
        line = 2 + 2 * index + ("ZeroDivision" in message)
        assert re.search(f"a/compute.py:{line}: .*{re.escape(message)}", said), said
    assert "with a=0" in said
    assert "a/index.en.md" not in said
    for expected in (
        ":4: .*did you mean 'bayes'",
        ":8: .*did you mean 'tau'",
        ":11: say which",
        ":14: unknown",
    ):
        assert re.search(f"b/index.en.md{expected}", said), said
