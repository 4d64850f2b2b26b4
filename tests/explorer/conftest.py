import csv

import numpy as np
import pytest
from playwright.sync_api import expect

from browsing import settle
from sites import REPOSITORY, Site, article

SCORES = REPOSITORY / "content" / "_shared" / "scores.csv"
CREDIT = """
from sitegen.thresholds import explorer_payload, read_scores

def compute(article):
    file = article.path("../_shared/scores.csv")
    models = {key: read_scores(file, "default", key, "split") for key in ("xgboost", "logistic")}
    titles = {"logistic": {"en": "Logistic regression", "pt": "Regressão logística"}}
    published = {0.1: (1208, 3095), 0.5: (472, 241)}
    article.data("credit", explorer_payload(
        models, titles=titles, min_rows=1, published=published, published_totals=(1327, 4673), resamples=200))
"""
OTHERS = """
import numpy as np
from sitegen.thresholds import explorer_payload, read_scores, sweep

def compute(article):
    test = read_scores(article.path("../_shared/scores.csv"), "default", "xgboost", "split")["test"]
    points = sweep(test.labels, np.round(300 + 550 * test.scores))
    mixed = {"share": {"test": test}, "<b>points</b>": {"test": points}}
    tiny = {"all": sweep([1, 0], [0.4, 0.2])}
    for name, models in {"points": {"all": points}, "mixed": mixed, "tiny": tiny}.items():
        article.data(name, explorer_payload(models, min_rows=1, resamples=20))
"""
BUSINESS = """
from lending import RARE_THRESHOLD, lender, rare_events
from sitegen.thresholds import explorer_payload

def compute(article):
    article.data("lender", explorer_payload(lender(), recommended=612, review=(580, 640), resamples=20))
    article.data("rare", explorer_payload(rare_events(), recommended=RARE_THRESHOLD, resamples=20))
"""
COMPUTE = {"credit": CREDIT, "pair": CREDIT, "stills": CREDIT, "others": OTHERS, "business": BUSINESS}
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
    "business": [
        "#fig-a data=lender currency=BRL cost-fp=300 cost-fn=0.6",
        "#fig-b data=rare cost-fp=5 cost-fn=400",
        "#fig-c data=lender cost-fp=300 cost-fn=0.6 rule=cost within=min-precision min-precision=0.1",
    ],
    "stills": [
        "#fig-a data=credit view=scores rule=recall model=logistic split=validation",
        "#fig-b data=credit view=roc rule=precision prevalence=0.1 min-precision=0.4",
        "#fig-c data=credit view=cost rule=cost cost-fp=120 cost-fn=900",
        "#fig-d data=credit view=calibration rule=capacity",
        "#fig-e data=credit rule=cost within=max-flagged max-flagged=0.1",
    ],
    "your-scores": ["#yours own-scores=on"],
    "others": [
        "#fig-a data=points",
        "#fig-b data=tiny threshold=0.9",
        '#fig-c data=mixed marks="0.5: {hostile}" item="{hostile}"',
    ],
}
REACH = """async (root) => {
    root.dispatchEvent(new Event("pointerover"));
    const { src } = document.querySelector("script[src$='threshold-explorer.js']");
    await import(new URL("explorer/more.js", src));
}"""
UNFOLD = """(panels) => Promise.all(panels.map((panel) => new Promise((done) => {
    panel.addEventListener("toggle", done, { once: true });
    panel.querySelector("summary").click();
})))"""


class Explorer:
    """One explorer on an open page, as a reader meets it."""

    def __init__(self, page, root):
        self.page, self.root = page, root
        self.slider = root.locator(".explorer-slider")
        expect(root).to_have_attribute("data-status", "ready")
        # The reader reaches for it, and the other views and the panels load.
        root.evaluate(REACH)
        settle(page)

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
        named = ", ".join(f"[data-panel={panel}]" for panel in panels)
        self.root.locator(named or "details:not([open])").evaluate_all(UNFOLD)
        settle(self.page)

    def copied(self, action):
        status = self.root.locator(".explorer-status")
        status.evaluate("(status) => status.replaceChildren()")
        self.root.locator(f"[data-action={action}]").click()
        expect(status).to_have_text("Copied.")
        return self.page.evaluate("navigator.clipboard.readText()")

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


def demo_files():
    files = {f"content/{slug}/compute.py": code for slug, code in COMPUTE.items()}
    files["content/_shared/scores.csv"] = SCORES.read_bytes()
    files["content/business/lending.py"] = (REPOSITORY / "tests" / "lending.py").read_bytes()
    for slug, explorers in PAGES.items():
        for code, words in WORDS.items():
            blocks = [
                f"::: {{.threshold-explorer {e.format(words=words, hostile=HOSTILE)}}}\nCaption.\n:::"
                for e in explorers
            ]
            files[f"content/{slug}/index.{code}.md"] = article("\n\n".join([*blocks, *["Text."] * 30]))
    return files


@pytest.fixture(scope="session")
def demo(tmp_path_factory, host):
    """The URL of a site with the explorers of PAGES."""
    site = Site.create(tmp_path_factory.mktemp("explorer"), demo_files())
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
