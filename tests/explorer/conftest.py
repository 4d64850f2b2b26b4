import csv

import numpy as np
import pytest
from playwright.sync_api import expect

from sites import REPOSITORY, Site, article

SCORES = REPOSITORY / "content" / "_shared" / "scores.csv"
COMPUTE = """
import numpy as np
from sitegen.thresholds import explorer_payload, read_scores, sweep

def compute(article):
    file = article.path("scores.csv")
    models = {key: read_scores(file, "default", key, "split") for key in ("xgboost", "logistic")}
    titles = {"logistic": {"en": "Logistic regression", "pt": "Regressão logística"}}
    published = {0.1: (1208, 3095), 0.5: (472, 241)}
    article.data("credit", explorer_payload(
        models, titles=titles, published=published, published_totals=(1327, 4673), resamples=200))
    test = models["xgboost"]["test"]
    points = sweep(test.labels, np.round(300 + 550 * test.scores))
    article.data("points", explorer_payload({"all": points}, resamples=20))
    mixed = {"share": {"test": test}, "<b>points</b>": {"test": points}}
    article.data("mixed", explorer_payload(mixed, resamples=20))
    article.data("tiny", explorer_payload({"all": sweep([1, 0], [0.4, 0.2])}, resamples=20))
"""
WORDS = {
    "en": 'item="client/clients" positive="defaulter/defaulters" negative="payer/payers"',
    "pt": 'item="cliente/clientes" positive="inadimplente/inadimplentes" negative="adimplente/adimplentes"',
}
HOSTILE = "<img src=x onerror=alert(1)> $& <!--<script>"
PAGES = {
    "credit": ['#fig-a data=credit threshold=0.24 marks="0.24; 0.5" {words}'],
    "pair": [
        "#fig-a data=credit rule=f1",
        "#fig-b data=credit views=pr,roc panels=prevalence open=prevalence prevalence=0.02",
    ],
    "others": [
        "#fig-a data=points",
        "#fig-b data=tiny threshold=0.9",
        '#fig-c data=mixed marks="0.5: {hostile}" item="{hostile}"',
    ],
}


class Explorer:
    """One explorer on an open page, as a reader meets it."""

    def __init__(self, page, root):
        self.page, self.root = page, root
        self.slider = root.locator(".explorer-slider")
        expect(root).to_have_attribute("data-status", "ready", timeout=30_000)

    def text(self, name):
        return " ".join(self.root.locator(f"[data-out='{name}']").first.text_content().split())

    def field(self, name):
        """Of a cost's two fields, the one in the panel."""
        return self.root.locator(f"[data-field={name}]:is([type=text], select)").last

    def type(self, name, text):
        self.field(name).fill(text)
        self.field(name).press("Enter")

    def pick(self, name, value):
        self.root.locator(f"[data-field={name}][value={value}]").check()

    def unfold(self, *panels):
        """With no names, every panel."""
        for panel in panels:
            self.root.locator(f"[data-panel={panel}] summary").click()
        if not panels:
            self.root.locator("details").evaluate_all(
                "(panels) => panels.forEach((panel) => (panel.open = true))"
            )
        self.page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")

    @property
    def threshold(self):
        return float(self.slider.input_value())

    @property
    def counts(self):
        """In the order of scikit-learn's confusion matrix."""
        return [int("".join(filter(str.isdigit, self.text(cell)))) for cell in ("tn", "fp", "fn", "tp")]


@pytest.fixture(scope="session")
def explorer_in():
    return lambda page, figure="": Explorer(page, page.locator(f"{figure} .explorer").first)


@pytest.fixture(scope="session")
def demo(tmp_path_factory, host):
    """The URL of a site with the explorers of PAGES."""
    files = {}
    for slug, explorers in PAGES.items():
        files |= {f"content/{slug}/compute.py": COMPUTE, f"content/{slug}/scores.csv": SCORES.read_bytes()}
        for code, words in WORDS.items():
            blocks = [
                f"::: {{.threshold-explorer {e.format(words=words, hostile=HOSTILE)}}}\nCaption.\n:::"
                for e in explorers
            ]
            files[f"content/{slug}/index.{code}.md"] = article("\n\n".join([*blocks, *["Text."] * 30]))
    site = Site.create(tmp_path_factory.mktemp("explorer"), files)
    site.build()
    return host(site.out, "/notas/")


@pytest.fixture
def visit(demo, open_page, explorer_in):
    """visit("en/credit/") gives the first explorer of that page, and expects no console error by the end."""
    pages = []

    def start(path="en/credit/", **options):
        pages.append(open_page(demo + path, **options))
        return explorer_in(pages[-1])

    yield start
    assert [error for page in pages for error in page.errors] == []


@pytest.fixture(scope="session")
def committed():
    """committed("test", "xgboost") gives labels and scores, read without the product's help."""
    with SCORES.open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))

    def select(split, model="xgboost"):
        return np.array([(int(row["default"]), float(row[model])) for row in rows if row["split"] == split]).T

    return select
