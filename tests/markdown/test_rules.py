"""Each case in fixtures/ is `=== name`, Markdown, `--- gives`, and the HTML or the faults.

A name that ends in (pt) is read as Portuguese, and one in (qmd) as a Quarto file, whose HTML is shown
below its findings. Formulas are shown as ⟨inline⟩ and ⟦display⟧, in plain text.
A fault is shown as `line:column message`.
"""

import re
from pathlib import Path

import pytest

from sitegen.markdown.markup import plain_text

CASES = [
    pytest.param(
        markdown,
        "pt" if name.endswith("(pt)") else "en",
        "qmd" if name.endswith("(qmd)") else "md",
        expected.strip(),
        id=f"{file.stem}: {name}",
    )
    for file in sorted((Path(__file__).parent / "fixtures").glob("*.txt"))
    for name, markdown, expected in re.findall(
        r"^=== (.*?)\n(.*?)^--- gives\n(.*?)(?=^=== |\Z)", file.read_text(encoding="utf-8"), re.M | re.S
    )
]


def shown(document, suffix="md"):
    problems = "".join(f"{f.line}:{f.column} {f.message}\n" for f in document.faults + document.findings)
    if document.faults or (problems and suffix == "md"):
        return problems.strip()
    html = re.sub(
        r"<math [^<>]*?( display=.block.)?>.*?</math>",
        lambda math: ("⟦{}⟧" if math[1] else "⟨{}⟩").format(plain_text(math[0])),
        document.html,
        flags=re.S,
    )
    html = re.sub(r'<span class="unbroken">(.*?)</span>', r"\1", html)
    html = re.sub(r'<div class="equation-body" tabindex="0">(.*?)</div>', r"\1", html)
    return problems + html.replace("\u00a0", "⍽").strip()


@pytest.mark.parametrize(("markdown", "language", "suffix", "expected"), CASES)
def test_fixture(parse, markdown, language, suffix, expected):
    assert shown(parse(markdown, language, suffix=suffix), suffix) == expected
    assert shown(parse(markdown, language, marks=True, suffix=suffix), suffix) == expected


def test_pasted_spaces_and_quotes_give_the_clean_result_or_a_fault(parse):
    clean = '::: {.callout-note title="It\'s so"}\n$$x$$ {#eq-a}\n:::'
    pasted = clean.replace(" {", "\u00a0{").replace('"It', "“It").replace('o"', "o”")
    assert shown(parse(pasted)) == shown(parse(clean))
    assert shown(parse("##\u00a0Costs")).startswith("1:3 this is a no-break space")


def test_a_formula_carries_its_tex_with_values_filled_in_and_no_comment(parse):
    html = parse("$a<b$\n\n$$\nt = \\val{tau} % ask legal\n+ 1\n$$", "pt").html
    assert re.findall('data-tex="(.*?)"', html) == ["a&lt;b", "t = {0{,}24} + 1"]


@pytest.mark.parametrize("suffix", ["qmd", "ipynb"])
def test_the_words_of_a_lone_image_are_its_caption_unless_they_name_a_file(parse, suffix):
    html = parse("![By the *author*](a.png)\n\n![image.PNG](a.png)", suffix=suffix).html
    assert re.findall("<figcaption>(.*?)</figcaption>", html) == ["By the <em>author</em>"]
