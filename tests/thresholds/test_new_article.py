import json
import re
import subprocess

import numpy as np
import polars as pl
import pytest

from sites import SETTINGS, Site, snapshot

ODD_COLUMN = "<i>risk</i> {{ x }} $"
REPORTS = {
    "fraud": ["--cost-fp", "1", "--cost-fn", "30"],
    "churn": ["--score", ODD_COLUMN, "--label", "status", "--positive", "left", "--max-flagged", "20%"],
    "tiny": ["--at", "24"],
    "rare": ["--cost-fp", "1", "--cost-fn", "2000"],
}


@pytest.fixture(scope="module")
def tables(calibrated):
    labels, scores = calibrated(2000)
    people = [f"person-{row}" for row in range(2000)]
    splits = ["train", "validation", "test", "test"] * 500
    random = np.random.default_rng(0)
    chances = 1 / (1 + np.exp(random.normal(8, 2, 60_000)))
    return {
        "rare": pl.DataFrame(
            {"label": random.random(60_000) < chances, "score": chances, "split": ["val", "test"] * 30_000}
        ),
        "fraud": pl.DataFrame({"who": people, "is_fraud": labels, "score": scores**3, "split": splits}),
        "churn": pl.DataFrame(
            {"who": people, "status": np.where(labels, "left", "stayed"), ODD_COLUMN: scores * 900 - 200}
        ),
        "tiny": pl.DataFrame({"label": [1, 0], "score": [0.4, 0.2]}),
    }


@pytest.fixture(scope="module")
def site(tmp_path_factory, tables):
    """A starter article, and reports on files outside the site and, for churn, in the article's folder."""
    site, outside = Site.create(tmp_path_factory.mktemp("site"), {}), tmp_path_factory.mktemp("data")
    for slug, options in REPORTS.items():
        file = (site.root / "content" / slug if slug == "churn" else outside) / "export.csv"
        file.parent.mkdir(exist_ok=True)
        tables[slug].write_csv(file)
        run = site.run("new", "article", slug, "--scores", file, *options)
        assert run.returncode == 0, run.output
    assert site.run("new", "article", "calibração-2").returncode == 0
    site.build("--strict")
    return site


def prose(site, page):
    paragraphs = re.findall(r"<p>(.*?)</p>", site.read(f"{page}/index.html"), re.DOTALL)
    return [re.sub("<[^>]+>", "", paragraph) for paragraph in paragraphs]


def test_all_that_is_written_passes_the_check(site):
    run = site.run("check")
    assert run.returncode == 0, run.output
    assert "Calibração 2" in site.read("pt/calibração-2/index.html")


def test_the_report_states_what_its_threshold_does_on_the_test_rows(site, tables):
    english, portuguese = prose(site, "en/fraud"), prose(site, "pt/fraud")
    threshold = re.fullmatch(r"Flag a case when its score is (\S+) or more\.", english[0])[1]
    assert portuguese[0].endswith(f"superior a {threshold.replace('.', ',')}.")
    test = tables["fraud"].filter(split="test")
    labels, flagged = test["is_fraud"], test["score"] >= float(threshold)
    tp, fn, fp = (cell.sum() for cell in (labels & flagged, labels & ~flagged, ~labels & flagged))
    counts = f"In 1,000 test cases, it catches {tp} of the positives and misses {fn}, and it flags {fp} of"
    assert counts in "".join(english)


def test_each_report_says_only_what_holds_for_its_file(site):
    texts = {slug: " ".join(prose(site, f"en/{slug}")) for slug in REPORTS}
    phrases = {"too large to read": "fraud", "cross-validated": "churn", "not probabilities": "churn"}
    for phrase, slug in (phrases | {"never acting": "tiny", "checked only as a whole": "rare"}).items():
        assert [name for name, text in texts.items() if phrase in text] == [slug]
    assert "&lt;i&gt;risk&lt;/i&gt; {{ x }} $" in texts["churn"]


def test_no_row_reaches_the_published_site(site, tables):
    published = snapshot(site.out)
    assert not [name for name in published if name.endswith((".csv", ".py"))]
    everything = b" ".join(published.values()).decode(errors="replace")
    assert "person-" not in everything
    own_scores = {repr(score)[:12] for score in [*tables["fraud"]["score"], *tables["churn"][ODD_COLUMN]]}
    assert not own_scores & {number[:12] for number in re.findall(r"-?\d+\.\d{7,}", everything)}


def test_only_labels_scores_and_splits_are_copied_and_exactly(site, tables):
    copy = pl.read_csv(site.root / "content/fraud/scores.csv")
    assert copy.columns == ["label", "score", "split"]
    assert copy["score"].sort().equals(tables["fraud"]["score"].sort())


def test_the_copy_loses_the_order_of_the_rows_and_stays_out_of_git(site, tmp_path):
    assert pl.read_csv(site.root / "content/rare/scores.csv").filter(split="test")["score"].is_sorted()
    git = ["git", f"--git-dir={tmp_path}/.git", f"--work-tree={site.root}"]
    subprocess.run(["git", "init", "-q", tmp_path], check=True)
    added = subprocess.check_output([*git, "add", "--dry-run", "content/rare"], cwd=site.root, text=True)
    assert "compute.py" in added and "scores.csv" not in added


def test_the_report_tells_its_thresholds_own_counts_from_cross_validated_ones(site):
    found = json.loads(site.run("threshold", "content/churn/export.csv", "--json", *REPORTS["churn"]).stdout)
    text = " ".join(prose(site, "en/churn"))
    assert f"it catches {found['tp']} of the positives and misses {found['fn']}," in text
    assert f"catches {found['cross_validated']['recall']:.1%} of the positives, with" in text


@pytest.mark.parametrize("slug", ["fraud", "churn", "rare"])
def test_the_explorer_opens_on_the_reports_counts_even_for_rare_events(site, slug):
    page = re.sub("<[^>]+>", "", site.read(f"en/{slug}/index.html")).replace(",", "")
    tp, fp = map(
        int, re.search(r"catches (\d+) of the positives and misses \d+ and it flags (\d+)", page).groups()
    )
    assert int(re.search(r"(\d+) are flagged:", page)[1]) == pytest.approx(tp + fp, rel=0.02)
    assert ("logarithm of the odds" in page) == (slug != "churn")


@pytest.mark.parametrize("page", ["en/fraud", "pt/churn", "pt/rare"])
def test_a_report_opens_on_a_phone_with_a_working_explorer(site, host, open_page, page):
    opened = open_page(f"{host(site.out, '/notas/')}{page}/", viewport={"width": 360, "height": 700})
    explorer = opened.locator("#fig-explorer")
    explorer.scroll_into_view_if_needed()
    explorer.get_by_role("slider").first.press("End")
    opened.wait_for_url(re.compile("fig-explorer.threshold="))
    assert opened.evaluate("document.documentElement.scrollWidth") == 360
    assert not opened.errors


def test_a_decision_copied_from_the_log_odds_scale_names_it(site, host, open_page):
    url = f"{host(site.out, '/notas/')}en/rare/"
    opened = open_page(url, permissions=["clipboard-read", "clipboard-write"])
    opened.get_by_role("slider").first.press("ArrowRight")
    opened.wait_for_url(re.compile("fig-explorer.threshold="))
    opened.get_by_role("button", name="Copy decision").click()
    assert "(log10-odds)" in opened.evaluate("navigator.clipboard.readText()")


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("Taken", 1, "content/taken already exists"),
        ("../up", 2, "cannot be a slug"),
        ("fresh --at 0.3", 2, "--at needs --scores FILE"),
        ("fresh --scores vast.csv", 1, "vast.csv: the explorer takes scores below 1e14"),
        ("fresh --scores vast.csv --cost-fp 1 --cost-fn 2e12", 2, "costs up to 1e+12"),
        ("fresh --scores bad.csv", 1, "bad.csv:3: the score is missing"),
    ],
)
def test_a_refusal_writes_nothing(make_site, arguments, status, message):
    files = {"bad.csv": "label,score\n1,0.9\n0,\n", "vast.csv": "label,score\n1,1e20\n0,0\n"}
    site = make_site({"content/taken/index.en.md": "Mine.", **files})
    before = snapshot(site.root)
    run = site.run("new", "article", *arguments.split())
    assert run.returncode == status and message in run.stderr
    assert snapshot(site.root) == before and not (site.root / "content/fresh").exists()


def test_a_site_with_one_language_gets_one_page(make_site):
    site = make_site({"content/site.yaml": SETTINGS.replace("[en, pt]", "[pt]")})
    assert site.run("new", "article", "notas").returncode == 0
    assert list(snapshot(site.root / "content/notas")) == ["index.pt.md"]
