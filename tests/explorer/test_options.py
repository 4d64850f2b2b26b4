import re

from sites import article

COMPUTE = """
from sitegen.thresholds import explorer_payload, sweep

def compute(article):
    rows = {"all": sweep([1, 0], [0.4, 0.2])}
    article.data("scores", explorer_payload(rows, min_rows=1, resamples=5))
    article.data("margins", explorer_payload({"all": sweep([1, 0], [4, -2])}, resamples=5))
    article.data("untitled", explorer_payload({"svm": rows}, titles={"svm": {"pt": "SVM"}}, resamples=5))
    article.data("other", [1, 2])
"""
FAULTS = {
    "data=scores treshold=0.3": "unknown explorer option 'treshold'; did you mean 'threshold'?",
    "data=scores views=curve,roc": "did you mean 'curves'?",
    "data=scores views=roc view=pr": "view cannot be 'pr'; choose from roc",
    "data=scores panels=cost": "did you mean 'costs'?",
    "data=scores panels=rules open=table": "open cannot be 'table'; choose from rules",
    "data=scores rule=F1": "did you mean 'f1'?",
    "data=scores rule=f1 threshold=0.3": "keep one of the two",
    "data=scores model=forest": "choose from model",
    "data=scores split=test": "choose from all",
    "data=scores published=on": "choose from off",
    "data=scores threshold=24": "threshold must be a number from 0 to 1, not '24'",
    "data=scores threshold=nan": "not 'nan'",
    "data=scores prevalence=2%": "from 0.0001 to 0.9999, not '2%'",
    "data=scores cost-fp=0 cost-fn=0": "give one error a cost",
    'data=scores marks="0.2; high"': "mark must be a number from 0 to 1, not 'high'",
    "data=scores item=a/b/c": "singular/plural",
    "data=margins views=calibration": "views cannot be 'calibration'",
    "data=untitled": "has no title in 'en'",
    "data=scores currency=REAL": "is no currency",
    "data=scores group=North": "choose from none",
    "own-scores=yes": "choose from on, off",
    "own-scores=on views=calibration": "views cannot be 'calibration'",
    "data=other": "explorer_payload",
    "": "explorer_payload",
}


def test_each_wrong_option_is_a_fault_at_its_line(make_site):
    body = "".join(f"::: {{.threshold-explorer {options}}}\nCaption.\n:::\n\n" for options in FAULTS)
    output = make_site({"content/a/compute.py": COMPUTE, "content/a/index.en.md": article(body)}).faults()
    found = dict(re.findall(r"content/a/index.en.md:(\d+): (.*)", output))
    for index, message in enumerate(FAULTS.values()):
        assert message in found[str(4 + 4 * index)]


def test_decimal_commas_and_explorers_with_no_id(make_site, host, open_page, explorer_in):
    block = (
        '::: {.threshold-explorer data=scores threshold=0,3 marks="0,25 0,5" panels=""}\nLegenda.\n:::\n\n'
    )
    site = make_site({"content/a/compute.py": COMPUTE, "content/a/index.pt.md": article(block * 2)})
    site.build()
    page = open_page(host(site.out) + "pt/a/?explorer-2.threshold=0.6")
    first, second = (explorer_in(page, f"figure:nth-of-type({place})") for place in (1, 2))
    assert (first.threshold, second.threshold) == (0.3, 0.6)
    assert first.root.locator("details").count() == 0
    first.root.get_by_role("button", name="0,25").click()
    assert first.threshold == 0.25


def test_a_sites_own_template_of_the_same_name_keeps_its_own_options(make_site):
    page = article("::: {.threshold-explorer colour=red}\n:::")
    own = "<p>{{ options.colour }}</p>"
    site = make_site({"templates/widgets/threshold-explorer.html": own, "content/a/index.en.md": page})
    site.build()
    assert "<p>red</p>" in site.read("en/a/index.html")
