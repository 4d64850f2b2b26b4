"""A reader's own file, from the form to the explorer."""

import json
import shlex
import subprocess
import sys

import numpy as np
import pytest
from playwright.sync_api import expect

from sitegen.thresholds import read_scores
from sitegen.thresholds.rulers import even_ruler, log_ruler
from sites import REPOSITORY, article

ROWS = [("1", "0.81"), ("0", "0.44"), ("1", "0.35"), ("0", "0.07"), ("1", "0.5"), ("0", "0.62")]
AT_HALF = [2, 1, 1, 2]


def text(header="label,score", form="{},{}", mark=".", end="\n"):
    lines = [header] * bool(header) + [form.format(label, score.replace(".", mark)) for label, score in ROWS]
    return end.join(lines) + end


class Form:
    def __init__(self, page, explorer_in):
        self.page, self.explorer_in = page, explorer_in
        expect(page.locator(".own-scores")).to_have_attribute("data-status", "ready")

    def part(self, name):
        return self.page.locator(f"[data-own={name}]")

    def give(self, content, name="scores.csv"):
        content = content.encode() if isinstance(content, str) else content
        self.part("file").set_input_files({"name": name, "mimeType": "text/csv", "buffer": content})

    def chosen(self):
        return [
            self.part(role).locator(":checked").inner_text()
            for role in ("label", "positive", "score", "split")
        ]

    def explore(self):
        self.part("explore").click()
        return self.explorer_in(self.page, ".own-scores")


@pytest.fixture
def form(demo, open_page, explorer_in):
    page = open_page(demo + "en/your-scores/", permissions=["clipboard-read", "clipboard-write"])
    yield Form(page, explorer_in)
    assert page.errors == []


def test_files_as_people_save_them_give_the_same_counts(form):
    files = [
        text(),
        text("Rótulo;Escore", "{};{}", ",", "\r\n").encode("cp1252"),
        text("label\tscore", "{}\t{}", ",", "\r\n").encode("utf-16"),
        text(end="\r").encode("utf-8-sig"),
        text("", "{}\t{}", ","),
        text("", "{};{}", ","),
        text("sep=;\nScores, March;\n;\nlabel;score;", "{};{};\n;;"),
        text('"","note","y_true","y_prob"', '"7","a, ""b""\nc","{}","{}"', ","),
        text("id, target, p", "3, {}.0, {}e0"),
        text("y_true,y_pred,y_probs", "{0},1{1},{1}"),
    ]
    for content in files:
        form.give(content)
        assert form.explore().counts == AT_HALF, content


def test_a_bad_row_is_named_and_a_mended_file_then_works(form):
    problems = {
        text() + "1,abc\n": "Line 8: the score “abc” is not a number",
        text() + "\n1,\n": "Line 9: the score “” is not a number",
        text() + "NA,0.5\n": "Line 8: the label is missing",
        text() + "2,0.5\n": "Line 8: the label “2” is a third class",
        text() + "1,0,5\n": "Line 8: the number of cells is 3, not 2",
        text() + '1,"0.5\n': "Line 8: a quotation mark is never closed",
        text() + '1,"0,5"\n': "Line 8: the score “0,5” is not written like “0.81”",
        text() + "1,<img src=x>\n": "“<img src=x>”",
        text("label,score,note", '{},{},"a\nb"') + "1,x,c\n": "Line 14: ",
        text("label,score,split", "{},{},test") + "1,0.5,tset\n": "Line 8: the split “tset”",
        text("label,score,split", "{},{},test") + "1,0.5,val\n": "The validation rows are all of one class",
        "label;score\n1;1,020\n0;950\n": "Line 2: the score “1,020” may have decimals or thousands",
        "label,score\n1,0.2\n1,0.3\n": "Every label is “1”",
        "label,score\n": "There are no rows",
        "": "There are no rows",
        "PK\3\4\0\0": "This is not a text file",
    }
    form.give(text())
    form.explore()
    for content, message in problems.items():
        form.give(content)
        expect(form.part("problem")).to_contain_text(message)
        expect(form.page.locator(".explorer, [data-own=explore]").filter(visible=True)).to_have_count(0)
    form.give(text())
    assert form.explore().counts == AT_HALF


def test_what_is_not_obvious_is_asked(form):
    form.give(text("outcome,old,new", "class {0},{1},{1}1"))
    expect(form.part("status")).to_contain_text("Choose the columns")
    assert form.chosen() == ["outcome", "choose…", "choose…", "none"]
    form.part("score").select_option(label="new")
    expect(form.part("status")).to_contain_text("Choose which label")
    form.part("positive").select_option(label="class 0")
    expect(form.part("problem")).to_contain_text("Positives have the lower scores here")
    expect(form.part("status")).to_have_text("Rows: 6. Positives: 3. Columns not used: old.")
    form.part("lower").check()
    assert form.explore().counts == [2, 1, 1, 2]


@pytest.mark.parametrize("kind", ["probabilities", "rare", "points", "margins"])
def test_counts_equal_pythons_at_every_step(form, tmp_path, kind):
    random = np.random.default_rng(0)
    margins = random.normal(-5 if kind == "rare" else -1, 1.5, 6000)
    chances = 1 / (1 + np.exp(-margins))
    scores = {"points": (600 - 40 * margins).round(), "margins": margins.round(2)}.get(kind, chances.round(4))
    rows = zip(
        random.random(6000) < chances, scores, random.choice(["Train", "val", "Teste"], 6000), strict=True
    )
    file, lower = tmp_path / "my scores.csv", kind == "points"
    file.write_text("y,score,part\n" + "".join(f"{y},{s},{p}\n" for y, s, p in rows), encoding="utf-8")
    form.part("file").set_input_files(file)
    expect(form.part("status")).to_contain_text("Rows of other splits, set aside")
    form.part("lower").set_checked(lower)
    explorer = form.explore()
    read = read_scores(file, "y", "score", "part", lower_is_positive=lower)
    sweeps = {name: read[name].sweep for name in ("validation", "test")}
    ruler = log_ruler([*sweeps.values()], []) if kind == "rare" else even_ruler([*sweeps.values()])
    for name in sweeps:
        explorer.field("split").select_option(name)
        with form.page.expect_download() as download:
            explorer.root.locator("[data-action=csv]").click()
        cuts, tp, fp = np.loadtxt(
            download.value.path(), delimiter=",", skiprows=1, usecols=(0, 1, 2), encoding="utf-8"
        ).T
        expected = sweeps[name].at_each(cuts)
        assert sorted(cuts) == ruler.steps
        assert len(cuts) > 300 and (tp.tolist(), fp.tolist()) == (expected.tp.tolist(), expected.fp.tolist())
        assert (tp[0], fp[0]) == (expected.positives, expected.negatives)
    if lower:
        command = [sys.executable, "-m", *shlex.split(form.part("command").inner_text())]
        assert "AUC" in subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8").stdout


def test_dev_rows_stand_in_for_validation_but_never_join_it(form):
    for splits, told in [
        ("dev oot", "Validation: 6. Test: 6."),
        ("dev val oot", "Test: 6. Rows of other splits"),
    ]:
        form.give(text("label,score,part", "\n".join(f"{{0}},{{1}},{name}" for name in splits.split())))
        expect(form.part("status")).to_contain_text(told)
        expect(form.part("status")).to_contain_text("Validation: 6.")


def test_a_change_of_language_asks_first_and_keeps_the_settings(form):
    page, asked = form.page, []
    switch = page.get_by_role("link", name="PT, Português")
    page.once("dialog", lambda dialog: (asked.append(dialog.message), dialog.dismiss()))
    form.give(text())
    explorer = form.explore()
    explorer.slider.fill("0.4")
    counts = explorer.counts
    switch.click()
    assert "you will have to give them again" in asked[0] and "/en/" in page.url
    page.once("dialog", lambda dialog: dialog.accept())
    switch.click()
    expect(form.part("status")).to_contain_text("Este endereço guarda ajustes, mas nunca dados.")
    form.give(text())
    assert form.explore().counts == counts


def test_the_command_follows_the_readers_choices(form, tmp_path):
    content = text("label,score,part", "{0},{1},test\n{0},{1},validation")
    (tmp_path / "scores.csv").write_text(content, encoding="utf-8")
    form.give(content)
    form.part("split").select_option(label="none")
    explorer = form.explore()
    explorer.unfold("costs", "rules")
    explorer.pick("rule", "cost")
    for name, typed, ending in (
        ("cost-fn", "0.25", '--split "" --positive 1 --cost-fp 1 --cost-fn 0.25'),
        ("min-recall", "50", "--positive 1 --min-recall 0.5"),
        ("threshold", "0.4", "--at 0.4 --cost-fp 1 --cost-fn 0.25"),
    ):
        explorer.type(name, typed)
        command = form.part("command").inner_text()
        assert command.endswith(ending)
        words = [sys.executable, "-m", *shlex.split(command), "--json"]
        cells = json.loads(subprocess.run(words, cwd=tmp_path, capture_output=True, check=True).stdout)
        assert [cells[cell] for cell in ("tn", "fp", "fn", "tp")] == explorer.counts


def test_no_request_stored_value_or_link_carries_a_row(form):
    page, requests = form.page, []
    page.context.on("request", lambda request: requests.append(request))
    page.on("websocket", lambda socket: requests.append(socket))
    form.give(text("secret_label,secret_score", "secret {},{}73219"), "secret.csv")
    form.part("positive").select_option(label="secret 1")
    explorer = form.explore()
    explorer.unfold()
    explorer.pick("rule", "f1")
    page.wait_for_url("**rule=f1*")
    stored = page.evaluate(
        """async () => [localStorage.length, sessionStorage.length, document.cookie, history.state,
            await indexedDB.databases(), await caches.keys(), window.name]"""
    )
    assert stored == [0, 0, "", None, [], [], ""]
    for carried in (page.url, explorer.copied("link")):
        assert "secret" not in carried and "73219" not in carried
    page.emulate_media(media="print")
    expect(form.part("rows")).to_be_hidden()
    assert requests
    for request in requests:
        assert request.method == "GET" and request.url.endswith((".js", ".woff2", ".svg"))


def test_pasted_dropped_and_sample_rows(form):
    form.page.evaluate("(text) => navigator.clipboard.writeText(text)", text("", "{}\t{}"))
    form.part("paste").press("ControlOrMeta+V")
    assert form.explore().counts == AT_HALF
    dropped = form.page.evaluate_handle(
        """(text) => {
            const data = new DataTransfer();
            data.items.add(new File([text], "b.csv"));
            return data;
        }""",
        text() + "1,0.9\n",
    )
    form.page.dispatch_event("h1", "drop", {"dataTransfer": dropped})
    assert form.explore().counts == [2, 1, 1, 3]
    form.part("sample").click()
    expect(form.part("status")).to_contain_text("Validation: 2,000. Test: 2,000.")
    assert sum(form.explore().counts) == 2000


def test_a_long_file_shows_progress_and_a_huge_one_is_refused(form):
    give = """async (part, [line, times]) => {
        const data = new DataTransfer();
        const rows = new Blob([line.repeat(10_000)]);
        data.items.add(new File(["label,score\\n", ...Array(times).fill(rows)], "long.csv"));
        const progress = document.querySelector("[data-own=progress]");
        window.shares = new Set();
        new MutationObserver(() => shares.add(progress.value)).observe(progress, { attributes: true });
        part.files = data.files;
        part.dispatchEvent(new Event("change"));
    }"""
    form.part("file").evaluate(give, ["1,0.75\n0,0.25\n", 50])
    assert form.explore().counts == [500_000, 0, 0, 500_000]
    assert len(form.page.evaluate("[...shares]")) > 2
    form.part("file").evaluate(give, ["1,0.75\n0,0.25\n", 1430])
    expect(form.part("problem")).to_contain_text("This file has 201 MB, and the page takes up to 200 MB")


def test_its_code_loads_only_where_it_is_used_and_each_explorer_links_there(visit):
    explorer = visit("pt/credit/")
    loaded = explorer.page.evaluate("performance.getEntriesByType('resource').map(({ name }) => name)")
    assert [name for name in loaded if "/explorer/" in name] and not [n for n in loaded if "own-scores" in n]
    explorer.root.get_by_role("link", name="seus escores").click()
    expect(explorer.page.get_by_text("nunca saem deste navegador")).to_be_visible()


def test_one_option_adds_the_form_to_an_authors_explorer(make_site, host, open_page, explorer_in):
    compute = (
        "from sitegen.thresholds import explorer_payload, sweep\n"
        "def compute(article):\n"
        "    article.data('d', explorer_payload({'all': sweep([1, 0], [0.7, 0.2])}, min_rows=1))\n"
    )
    block = "::: {.threshold-explorer data=d own-scores=on #fig-a}\nCaption.\n:::"
    site = make_site({"content/a/compute.py": compute, "content/a/index.en.md": article(block)})
    site.build()
    page = open_page(host(site.out) + "en/a/")
    form = Form(page, explorer_in)
    form.give(text())
    own = form.explore()
    own.slider.fill("0.9")
    page.wait_for_url("**?own-1.threshold=0.9")
    assert (explorer_in(page).counts, own.counts) == ([1, 0, 0, 1], [3, 0, 3, 0])
    page.add_script_tag(path=REPOSITORY / "node_modules" / "axe-core" / "axe.min.js")
    assert (
        page.evaluate("axe.run('.own-form').then(({ violations }) => violations.map(({ id }) => id))") == []
    )
