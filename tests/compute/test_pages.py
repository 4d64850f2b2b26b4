import pytest

from sites import SETTINGS, article

EVERYTHING = r"""{{ x | fixed(1) }} and $\val{x}$.

![Caption](compute:f){#fig-f}

::: {.table data=t #tbl-t}
Caption
:::

::: {.threshold-explorer data=d #fig-d}
Caption
:::

@fig-f, @tbl-t, @fig-d.
"""
FIGURE = '@article.figure("f")\n    def plot(ax, t):\n        '


@pytest.mark.parametrize(
    "body, line, cause",
    [
        ("1 / 0", 2, "ZeroDivisionError"),
        (FIGURE + "1 / 0", 4, "ZeroDivisionError"),
        (FIGURE + 'ax.plot([0, int(t(en="1", pt="um"))])', 4, "ValueError"),
        ("import os; os.abort()", 2, "crashed"),
        ("while True: pass", 2, "compute_timeout"),
    ],
)
@pytest.mark.slow
def test_a_failed_computation_is_the_only_fault_of_the_pages_that_use_it(make_site, body, line, cause):
    pages = {f"content/a/index.{code}.md": article(EVERYTHING, title="At {{ x }}") for code in ("en", "pt")}
    site = make_site({**pages, "content/a/compute.py": f"def compute(article):\n    {body}\n"})
    if "while" in body:
        site.write("content/site.yaml", SETTINGS + "compute_timeout: 1\n")
    (fault,) = [text for text in site.faults("check").splitlines() if text.startswith("content/")]
    assert fault.startswith(f"content/a/compute.py:{line}: ") and cause in fault
