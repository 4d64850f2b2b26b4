"""Decision reports: in a site, and from one command."""

import datetime
import html
import json
import os
import re
import shutil

import numpy as np
import polars as pl
import pytest

from manual import examples
from sites import SETTINGS, Site, sitegen, snapshot

pytestmark = pytest.mark.slow

ODD_COLUMN = "<i>risk</i> {{ x }} $*a*|"
ODD_GROUP = "[a](b) | @c <b>"
REPORTS = {
    "fraud": "--score v2 --cost-fp 5 --cost-fn 400",
    "loans": (
        "--score points --score new_points --lower-is-positive --weight w --by region --cost-fp 0.1*balance "
        "--cost-fn 0.6*balance --max-flagged 30% --cost-review 90 --max-reviewed 15% --currency BRL"
    ),
    "small": "--label status --positive left --max-flagged 20%",
    "tiny": "--at 24",
}


def fraud(seed, rows=20_000):
    random = np.random.default_rng(seed)
    chances = 1 / (1 + np.exp(random.normal(5.6, 1.5, rows)))
    return pl.DataFrame({"label": random.random(rows) < chances, "score": random.random(rows), "v2": chances})


def loans(rows=6000):
    random = np.random.default_rng(1)
    region = random.choice([ODD_GROUP, "Norte", "Sul", "Ilha"], rows, p=[0.5, 0.3, 0.192, 0.008])
    risk = random.normal(-1.5, 1.3, rows) + (region == "Norte")
    return pl.DataFrame(
        {
            "who": [f"person-{row}" for row in range(rows)],
            "default": random.random(rows) < 1 / (1 + np.exp(-risk)),
            "points": 600 - 40 * (risk + random.normal(0, 1.5, rows)),
            "new_points": 600 - 40 * risk,
            "w": random.choice([1.0, 2.5], rows),
            "balance": random.lognormal(7, 0.5, rows).round(2),
            "region": region,
            "split": ["validation", "test"] * (rows // 2),
        }
    )


@pytest.fixture(scope="module")
def tables(calibrated):
    labels, scores = calibrated(500)
    small = pl.DataFrame({"status": np.where(labels, "left", "stayed"), ODD_COLUMN: scores})
    tiny = pl.DataFrame({"label": [1, 0], "score": [0.4, 0.2]})
    return {"fraud": fraud(0), "loans": loans(), "small": small, "tiny": tiny}


@pytest.fixture(scope="module")
def site(tmp_path_factory, tables):
    """A starter article, and reports on files outside the site and, for one, in the article's folder."""
    site = Site.create(tmp_path_factory.mktemp("work") / "site", {})
    for slug, options in REPORTS.items():
        file = site.root / ("content/small" if slug == "small" else "../data") / f"{slug}.csv"
        file.parent.mkdir(exist_ok=True)
        tables[slug].write_csv(file)
        odd = ["--score", ODD_COLUMN] * (slug == "small")
        run = site.run("new", "article", slug, "--scores", file, *options.split(), *odd)
        assert run.returncode == 0, run.output
    assert site.run("new", "article", "calibração-2").returncode == 0
    site.build("--strict")
    return site


def words(page):
    page = re.sub(r"<(script|style|svg)\b.*?</\1>", "", page, flags=re.DOTALL)
    return html.unescape(re.sub("<[^>]+>", "", page)).replace("\xa0", " ")


def text_of(site, page):
    return words(site.read(f"{page}/index.html"))


def payload(site, page):
    return json.loads(site.read(re.search(r"assets/data\.\w+\.json", site.read(f"{page}/index.html"))[0]))


def check_counts(text, table, column):
    threshold = float(re.search(rf"Flag a case when “{column}” is (\S+) or more\.", text)[1])
    labels, flagged = table["label"], table[column] >= threshold
    tp, fn, fp = (cell.sum() for cell in (labels & flagged, labels & ~flagged, ~labels & flagged))
    assert f"catches {tp:,} of the positives and misses {fn:,}, and it flags {fp:,} of" in text
    return threshold, tp, fn, fp


def test_a_report_states_what_its_threshold_does_and_where_the_rows_came_from(site, tables):
    threshold, _, fn, fp = check_counts(text := text_of(site, "en/fraud"), tables["fraud"], "v2")
    assert f"Errors then cost {5 * fp + 400 * fn:,} over 20,000 cases." in text
    day = re.search(r"Computed on (\w+ \d+, \d+) from “fraud.csv”, 20,000 rows, saved on", text)[1]
    age = datetime.date.today() - datetime.datetime.strptime(day, "%B %d, %Y").date()
    assert age.days in (0, 1)  # midnight may have passed since the build
    assert f"for {str(threshold).replace('.', ',')} ou mais" in text_of(site, "pt/fraud")
    assert "log-odds" not in text


def test_weights_money_limits_review_groups_rivals_and_low_scores_combine(site, tables):
    text = text_of(site, "en/loans")
    flag, review = map(
        float, re.search(r"“points” is (\S+) or less. Above that, review it up to (\S+)\. P", text).groups()
    )
    test = tables["loans"].filter(split="test")
    flagged, passed = test["points"] <= flag, test["points"] > review
    costs = 0.1 * test["balance"] * (flagged & ~test["default"]) + 0.6 * test["balance"] * (
        passed & test["default"]
    )
    total = ((costs + 90 * (~flagged & ~passed).cast(int)) * test["w"]).sum()
    assert f"Errors and reviews then cost R${total:,.0f} over" in text
    assert f"This flags {(flagged * test['w']).sum() / test['w'].sum():.1%} of cases" in text
    assert "The reviews exceed the cap of 15.0%" in text
    assert "“new_points” does better" in text
    assert re.search(r"Norte: [\d.]+% of the cases are flagged", text)
    assert f"passam a custar R$ {total:,.0f} em".replace(",", ".") in text_of(site, "pt/loans")


def test_each_report_says_only_what_holds_for_its_file(site):
    texts = {slug: text_of(site, f"en/{slug}") for slug in REPORTS}
    phrases = {"Group by group": "loans", "They rank the cases": "loans", "The figures below are for": "tiny"}
    for phrase, slug in phrases.items():
        assert [name for name, text in texts.items() if phrase in text] == [slug]
    assert "What it costs" not in texts["small"]


def test_the_users_own_names_stay_text(site):
    assert f"Flag a case when “{ODD_COLUMN}” is" in text_of(site, "en/small")
    assert f"“{ODD_COLUMN}” (score)" in text_of(site, "en/small")
    assert ODD_GROUP in words(
        site.read("pt/loans/index.html").partition('id="tbl-groups"')[2].partition("</table>")[0]
    )


def test_no_row_reaches_the_site_or_its_frozen_results(site, tables):
    published = snapshot(site.out) | snapshot(site.root / "_freeze")
    assert not [name for name in published if name.endswith((".csv", ".py", ".yaml"))]
    everything = b" ".join(published.values()).decode(errors="replace")
    assert "person-" not in everything and "Ilha" not in everything
    own_scores = {repr(score)[:12] for score in [*tables["loans"]["points"], *tables["small"][ODD_COLUMN]]}
    assert not own_scores & {number[:12] for number in re.findall(r"-?\d+\.\d{7,}", everything)}
    assert [file.name for file in site.root.rglob("*.csv")] == ["small.csv"]


def test_no_table_figure_or_data_parts_off_fewer_than_ten_rows(site, tables):
    from types import SimpleNamespace

    from matplotlib.figure import Figure

    from sitegen.i18n.catalogues import load_language
    from sitegen.reports.evidence import Evidence, Origin
    from sitegen.reports.figures import draw_figures
    from sitegen.reports.recipe import read_recipe
    from sitegen.thresholds import analyse

    folder = site.root / "content/small"
    recipe = read_recipe(folder / "report.yaml")
    evidence = Evidence(analyse(folder / recipe.file, recipe.options), Origin("", None), recipe.min_rows)
    axes, t = {}, SimpleNamespace(language=load_language("en"))
    article = SimpleNamespace(
        figure=lambda name: lambda plot: plot(axes.setdefault(name, Figure().subplots()), t)
    )
    draw_figures(article, evidence, lambda name: True)
    table = site.read("en/small/index.html").partition('id="tbl-alternatives"')[2].partition("</table>")[0]
    listed = [
        float(words(cell))
        for cell in re.findall(r"<tr>\s*<t[dh][^>]*>(.*?)</t", table.partition("<tbody>")[2])
    ]
    assert len(listed) > 5
    cuts = {*listed, *payload(site, "en/small")["models"][0]["cuts"], *axes["tradeoff"].lines[0].get_xdata()}
    cuts |= {*axes["scores"].patches[0].get_data().edges, *(b.low for b in evidence.bins)}
    rows, _ = np.histogram(tables["small"][ODD_COLUMN], sorted(cuts))
    assert len(rows) > 15 and rows[rows > 0].min() >= 10


def test_a_threshold_one_row_from_a_review_band_is_not_published_beside_it(site, tables):
    for model in payload(site, "en/loans")["models"]:
        for _, split in tables["loans"].group_by("split"):
            rows, _ = np.histogram(split[model["key"]], [-np.inf, *sorted(model["cuts"])])
            assert rows[rows > 0].min() >= 10


@pytest.mark.parametrize(
    ("options", "said", "unsaid"),
    [
        ({"max_flagged": 0.008}, "The figures below are for", "| Flagged | 4 | 0 | 4 |"),
        (
            {"cost_fp": 1000, "cost_fn": 20, "cost_review": 3},
            "The figures below are for",
            "| Flagged | 5 | 0 | 5 |",
        ),
        ({"at": 0.497, "cost_fp": 1, "cost_fn": 2}, "0.5 would cost about", "One threshold, at 0.5 |"),
    ],
)
def test_a_decision_that_flags_a_few_rows_does_not_tell_of_them(tmp_path, options, said, unsaid):
    from sitegen.reports.evidence import Evidence, Origin
    from sitegen.reports.parts import PARTS
    from sitegen.reports.phrasing import Phrasing
    from sitegen.thresholds import DecisionOptions, analyse

    scores = np.arange(500) / 500
    labels = (np.random.default_rng(0).random(500) < scores * 0.6) | (scores > 0.993)
    pl.DataFrame({"label": labels, "score": scores}).write_csv(tmp_path / "s.csv")
    analysis = analyse(tmp_path / "s.csv", DecisionOptions(**options))
    for min_rows in (10, 1):
        evidence = Evidence(analysis, Origin("", None), min_rows)
        text = "".join(
            block for write in PARTS.values() for block in write(Phrasing("en", evidence), evidence)
        )
        assert (said in text, unsaid in text) == (min_rows == 10, min_rows == 1)
        rows, _ = np.histogram(scores, [*evidence.cuts, 2])
        assert rows[rows > 0].min() >= min_rows


@pytest.mark.parametrize("sign", [1, -1], ids=["the same way", "the other way"])
def test_a_rival_that_ranks_much_alike_is_neither_told_apart_nor_made_to_look_better(
    tmp_path, calibrated, sign
):
    from sitegen.reports.evidence import Evidence, Origin, marks_of
    from sitegen.reports.parts import PARTS
    from sitegen.reports.phrasing import Phrasing
    from sitegen.thresholds import DecisionOptions, analyse

    labels, scores = calibrated(4000)
    points = (900 + sign * 500 * scores).round()
    pl.DataFrame({"label": labels, "pd": scores, "points": points}).write_csv(tmp_path / "s.csv")
    options = {"score": ["pd", "points"], "lower_is_positive_in": ["points"] * (sign < 0)}
    options |= {"cost_fp": 10, "cost_fn": 20, "cost_review": 1, "max_reviewed": 0.1}
    evidence = Evidence(analyse(tmp_path / "s.csv", DecisionOptions(**options)), Origin("", None), 10)
    stated, shown = evidence.analysis.models["points"], evidence.shown["points"]
    for cut in marks_of(shown):
        differing = ((scores >= np.c_[evidence.cuts]) != shown.rows.flags(cut)).sum(axis=1)
        assert differing[differing > 0].min() >= 10
    assert 0 < shown.review.outcome.reviewed.rows - stated.review.outcome.reviewed.rows < 60
    said = "".join(PARTS["models"](Phrasing("en", evidence), evidence))
    assert "do not show whether “points” does better" in said and "cost per case" not in said


def test_next_months_file_and_a_change_of_costs_need_no_edit(site, tmp_path):
    shutil.copytree(site.root.parent, tmp_path / "moved", ignore=shutil.ignore_patterns(".cache", "_site"))
    copy, file = Site(tmp_path / "moved/site"), tmp_path / "moved/data/fraud.csv"
    for slug in ("loans", "small", "tiny", "calibração-2"):
        shutil.rmtree(copy.root / "content" / slug)
    for code in ("en", "pt"):
        page = (copy.root / f"content/fraud/index.{code}.md").read_text(encoding="utf-8")
        page = page.replace("{{< include compute:groups >}}\n", "")
        copy.write(
            f"content/fraud/index.{code}.md", page.replace("decision >}}", f"decision >}}}}\n\nMine, {code}.")
        )
    recipe = (copy.root / "content/fraud/report.yaml").read_text(encoding="utf-8")
    file.unlink()
    copy.build()
    assert "20,000 rows" in text_of(copy, "en/fraud")

    copy.write("content/fraud/report.yaml", recipe.replace("400.0", "100") + "leave-out: [groups]\n")
    assert re.search(r"report.yaml:\d+: there is no file ../../../data/fraud.csv", copy.faults())
    fraud(1, 50).with_columns(peso=2).write_csv(file)
    assert re.search(
        r": \.\./\.\./\.\./data/fraud.csv:1: 'peso' looks .* the line 'weight: COL'", copy.faults()
    )
    table = fraud(1, 9000).with_columns(
        pl.col("v2") * 1000, split=pl.Series(["validation", "test", "test"] * 3000)
    )
    table.write_csv(file)
    os.utime(file, (1.7e9, 1.7e9))
    assert copy.run("check").returncode == 0
    copy.build("--strict")
    threshold, _, fn, fp = check_counts(text := text_of(copy, "en/fraud"), table.filter(split="test"), "v2")
    for phrase in (
        f"cost {5 * fp + 100 * fn:,} over",
        "9,000 rows, saved on November 1",
        "They rank the cases",
        "Mine, en.",
    ):
        assert phrase in text
    assert threshold in payload(copy, "en/fraud")["models"][0]["cuts"]


@pytest.mark.parametrize("page", ["en/fraud", "pt/loans"])
def test_on_a_phone_the_decision_is_the_first_screen_and_the_explorer_works(site, host, open_page, page):
    opened = open_page(f"{host(site.out, '/notas/')}{page}/", viewport={"width": 360, "height": 740})
    box = opened.locator(".prose > ul > li").nth(1).bounding_box()
    assert box["y"] < 740
    explorer = opened.locator("#fig-explorer")
    explorer.locator("[data-status=ready]").scroll_into_view_if_needed()
    if page == "en/fraud":
        caught = re.search(r"catches (\S+) of the positives and misses", text_of(site, page))[1]
        assert explorer.locator("[data-out=tp]").first.inner_text() == caught
    explorer.get_by_role("slider").first.press("End")
    opened.wait_for_url(re.compile("fig-explorer.threshold="))
    assert opened.evaluate("document.documentElement.scrollWidth") == 360
    assert not opened.errors


def test_the_explorers_cheapest_threshold_keeps_the_reports_limit(site, host, open_page):
    opened = open_page(f"{host(site.out, '/notas/')}en/loans/?fig-explorer.open=costs")
    opened.locator("[data-status=ready]").wait_for()
    assert "cheapest within limits" in opened.locator("[data-panel=costs]").text_content()
    own, cheapest = (
        opened.locator(f"[data-out='costs.{row}.threshold']").text_content()
        for row in ("current", "cheapest")
    )
    assert float(cheapest) == pytest.approx(float(own), abs=2)


def test_one_command_goes_from_a_file_to_something_to_send(tables, tmp_path, open_page):
    tables["fraud"].write_csv(tmp_path / "scores.csv")
    run = sitegen(
        "threshold", "scores.csv", *REPORTS["fraud"].split(), "--json", "--report", "r.html", cwd=tmp_path
    )
    assert sorted(snapshot(tmp_path)) == ["r.html", "scores.csv"]
    opened = open_page((tmp_path / "r.html").as_uri())
    opened.locator("[data-status=ready]").wait_for()
    _, tp, _, _ = check_counts(opened.locator("main").inner_text(), tables["fraud"], "v2")
    assert tp == json.loads(run.stdout)["tp"]
    assert not opened.errors


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("Taken", 1, "content/taken already exists"),
        ("../up", 2, "cannot be a slug"),
        ("fresh --at 0.3", 2, "--at needs --scores FILE"),
        ("fresh --scores -", 2, "save them in a file"),
        ("fresh --scores vast.csv", 1, "vast.csv: the explorer takes scores below 1e14"),
        ("fresh --scores one.csv --cost-fp 1 --cost-fn due", 1, "any total would tell their amounts"),
        ("fresh --scores bad.csv", 1, "bad.csv:3: the score is missing"),
        (
            "fresh --scores static/p.csv",
            1,
            "p.csv is under static/, where every build publishes all its rows",
        ),
    ],
)
def test_a_refusal_writes_nothing(make_site, arguments, status, message):
    files = {"bad.csv": "label,score\n1,0.9\n0,\n", "vast.csv": "label,score\n1,1e20\n0,0\n"}
    files["one.csv"] = "label,score,due\n1,0.9,77\n0,0.2,5\n0,0.1,6\n"
    site = make_site(
        {"content/taken/index.en.md": "Mine.", "static/p.csv": "label,score\n1,0.9\n0,0.1\n", **files}
    )
    before = snapshot(site.root)
    run = site.run("new", "article", *arguments.split())
    assert run.returncode == status and message in run.stderr
    assert snapshot(site.root) == before and not (site.root / "content/fresh").exists()


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("cost_fm: 3", "2: unknown option 'cost_fm'; did you mean"),
        ("max-flagged: many", "2: .*max-flagged"),
        ("cost-fp: 1\ncost-fn: 2\nmax-flagged: 15\nby: a", "4: a cap on the share flagged"),
        ("min-rows: 0", "2: min-rows must be a whole number from 1"),
        ("leave-out: [group]", "2: a report has no part 'group'; did you mean 'groups'"),
        ("version: 2", "2: a later sitegen wrote this report"),
    ],
)
def test_a_mistake_in_the_options_names_its_line(make_site, line, message):
    from sitegen.diagnostics import FaultError
    from sitegen.reports.recipe import read_recipe

    site = make_site({"content/a/report.yaml": f"file: s.csv\n{line}\n", "content/a/s.csv": ""})
    with pytest.raises(FaultError) as raised:
        read_recipe(site.root / "content/a/report.yaml")
    assert re.match(f"content/a/report.yaml:{message}", str(raised.value.faults[0]))


def test_the_manuals_commands_work_until_the_file_is_moved_where_it_would_be_published(make_site):
    found = examples("docs/reports.md")
    site = make_site({example.file: example.text for example in found if example.file})
    for command in (
        line for example in found if example.language == "sh" for line in example.text.splitlines()
    ):
        run = site.run(*command.replace(".pdf", ".html").split()[1:])
        assert run.returncode == 0, run.output
    recipe = (site.root / "content/fraud/report.yaml").read_text(encoding="utf-8")
    assert recipe.endswith(next(example.text for example in found if example.language == "yaml"))
    (site.root / "data").rename(site.root / "static")
    site.write("content/fraud/report.yaml", recipe.replace("data/", "static/"))
    assert "scores.csv is under static/" in site.faults()


def test_a_site_with_one_language_gets_one_page(make_site):
    site = make_site({"content/site.yaml": SETTINGS.replace("[en, pt]", "[pt]")})
    assert site.run("new", "article", "notas").returncode == 0
    assert list(snapshot(site.root / "content/notas")) == ["index.pt.md"]
