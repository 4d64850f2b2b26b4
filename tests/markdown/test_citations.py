"""BibTeX as reference managers export it."""

import re

import pytest

from sitegen.markdown import load_bibliography
from sitegen.markdown.markup import plain_text


@pytest.fixture
def cite(parse):
    def run(bibtex, text="@k"):
        bibliography, faults = load_bibliography(bibtex, "references.bib")
        assert faults == []
        return parse(text, bibliography=bibliography)

    return run


def listed(document):
    assert document.faults == []
    return [plain_text(item) for item in re.findall("<li .*?</li>", document.html)]


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        (r"Is p {\textless} 0.05 or {\textgreater}1", "Is p < 0.05 or >1"),
        ("<b>pkg</b>\n   : <i>E. coli</i> &amp; CO<sub>2</sub>, x<y", "pkg: E. coli & CO₂, x<y"),
        (r"{\textless}i{\textgreater}A{\textless}/i{\textgreater} \&amp; B", "A & B"),
        (r"$\less$i$\greater$A$\less$/i$\greater$ {\&}amp$\mathsemicolon$ B", "A & B"),
        (r"L\({}_{\mbox{1}}\) and {\(\ell^2\)} norms", "L₁ and ℓ² norms"),
        (r"CO\textsubscript{2} in \texttt{R} and \mbox{\LaTeX} for \$5", "CO₂ in R and LaTeX for $5"),
        (r"The $\alpha$-mix of {\em 50%} -- R&D", "The α-mix of 50% – R&D"),
        (r"$\{$TensorFlow$\}$: $\{$Large-Scale$\}$ learning", "TensorFlow: Large-Scale learning"),
        (r"\${\textbackslash}ell\_1\$ and {\textdollar}k{\^{}}2{\textdollar} norms", "ℓ₁ and k² norms"),
        ("From $5 to $10, or $1-$2", "From $5 to $10, or $1-$2"),
        ("R$ 5 ou US$ 1", "R$ 5 ou US$ 1"),
        (r"From \$5 to \$10 in $2 + 2$", "From $5 to $10 in 2+2"),
        (r"At $\sim$100 and $ \beta $", "At ∼100 and β"),
        ("Trees}, subtitle = {A primer", "Trees: A primer"),
    ],
)
def test_titles(cite, typed, shown):
    entry = f"@article{{k, author = {{Lima, Ana}}, year = 2020, title = {{{typed}}}}}"
    assert listed(cite(entry)) == [f"Lima, A. (2020). {shown}."]


@pytest.mark.parametrize(
    ("typed", "cited", "shown"),
    [
        ("Hand, DJ", "Hand", "Hand, D. J."),
        ("Hand DJ", "Hand", "Hand, D. J."),
        ("SILVA, ANA", "SILVA", "SILVA, A."),
        ("Rui Prado Filho", "Prado Filho", "Prado Filho, R."),
        ("Filho, Rui Prado", "Prado Filho", "Prado Filho, R."),
        (r"Rui Prado J{\'u}nior", "Prado Júnior", "Prado Júnior, R."),
        ("Ana Neto", "Neto", "Neto, A."),
        ("Neto, Ana Maria", "Neto", "Neto, A. M."),
        ("Artur Costa e Silva", "Costa e Silva", "Costa e Silva, A."),
        ("Lima, Ana de Souza", "Lima", "Lima, A. de S."),
        (r"Hal Daum{\'{e}} III", "Daumé", "Daumé, H., III"),
        (r"Daum{\'e} III, Hal", "Daumé", "Daumé, H., III"),
        ("Lima, Rui, Jr.", "Lima", "Lima, R., Jr."),
        ("Lima, J.-P.", "Lima", "Lima, J.-P."),
        ("Elzen, Anna van den", "Elzen", "Elzen, A. van den"),
        ("Wei Wang 0001", "Wang", "Wang, W."),
        ("family=Berg, given=Ana, prefix=van der, useprefix=true", "van der Berg", "van der Berg, A."),
        (" and Lima, Ana and  and Sá, Rui and ", "Lima and Sá", "Lima, A. and Sá, R."),
        ("Ana Lima et al.", "Lima et al.", "Lima, A. et al."),
        ("{World Bank} and {IBM}", "World Bank and IBM", "World Bank and IBM"),
    ],
)
def test_names(cite, typed, cited, shown):
    document = cite(f"@misc{{k, author = {{{typed}}}, year = 2020, title = {{T}}}}")
    assert f">{cited} (2020)</a>" in document.html
    assert listed(document) == [f"{shown} (2020). T."]


@pytest.mark.parametrize(
    ("fields", "shown"),
    [
        ('booktitle = proc # "ICML \\#" # 3', "In Proceedings of ICML #3."),
        (r"journal = {\apj}, month = aug, file = {a}, file = {b}", "The Astrophysical Journal."),
        ("journal = {J}, pages = {265--265}", "J, 265."),
        ("note = {Publisher: A Press\n\\_eprint: https://a.example\nIn press}", "In press."),
    ],
)
def test_fields(cite, fields, shown):
    bibtex = f'@string{{Proc = "Proceedings of "}} @misc{{k, author = {{Lima}}, title = {{T}}, {fields}}}'
    assert listed(cite(bibtex)) == [f"Lima (n.d.). T. {shown}"]


def test_namesakes_in_one_year_are_told_apart_by_name_and_one_author_by_letter(cite):
    authors = ["Ana Costa", "Rui Costa", "R. Costa", "Eva Lima", "Enzo Lima"]
    bibtex = "\n".join(
        f"@misc{{k{n}, author = {{{name}}}, year = 2020, title = {{T{n}}}}}" for n, name in enumerate(authors)
    )
    document = cite(bibtex, "[@k0; @k1; @k2; @k3; @k4]")
    assert plain_text(document.html).startswith(
        "(A. Costa, 2020; R. Costa, 2020a; R. Costa, 2020b; Eva Lima, 2020; Enzo Lima, 2020)"
    )
    assert "Lima, Enzo (2020). T4." in listed(document)


@pytest.mark.parametrize(
    ("broken", "message"),
    [
        ("@misc{k, title = {T} year = 2020", "check its braces"),
        ("@misc{k, title = {T} journal = {J}}", "comma"),
        ('@misc{k, month = {May} title = "T"}', "comma"),
        ("@misc{k, title = {T}, year = 2020 volume = 3}", "comma"),
        ("@misc{k, year = 2020}", "it has no title"),
        ("@misc{k, title = {T}, title = {U}}", "repeats the field title"),
        (r"@misc{k, title = {T}, journal = {\nosuch}}", r"\nosuch is not known"),
        ("@misc{k, title = {T}, journal = jmlr}", "no @string defines jmlr"),
        ("@misc{k, title = {T}} @misc{k, title = {U}}", "is also on line 2"),
    ],
)
def test_a_broken_entry_is_a_fault_only_where_it_is_cited(cite, broken, message):
    bibtex = f"@misc{{good, title = {{G}}}} @misc{{good, title = {{G}}}}\n{broken}\n"
    assert listed(cite(bibtex, "@good")) == ["G (n.d.)."]
    (fault,) = cite(bibtex, "@k and @k").faults
    assert (fault.path, fault.line) == ("references.bib", 2)
    assert message in fault.message


def test_in_a_quarto_file_an_empty_last_heading_is_the_title_of_the_references(parse):
    document = parse("See @elkan2001.\n\n# Works *cited*", suffix="qmd")
    assert [heading.title.html for heading in document.headings] == ["Works <em>cited</em>"]
    assert document.html.count("cited") == 1
    assert "Results" in parse("Nothing yet.\n\n# Results", suffix="qmd").html


def test_another_format_is_named():
    _, (fault,) = load_bibliography('[{"id": "k"}]', "references.json")
    assert "not BibTeX" in fault.message


def test_strings_that_double_each_other_are_refused(cite):
    strings = "".join(f"@string{{s{n + 1} = s{n} # s{n}}}\n" for n in range(60))
    assert cite(f'@string{{s0 = "a"}}{strings}@misc{{k, title = s60}}').faults


def test_the_references_stand_where_their_heading_and_block_do(parse):
    document = parse("# A\n\n# References\n\n::: {#refs}\n:::\n\n# Appendix\n\nSee @elkan2001.")
    assert [heading.title.html for heading in document.headings] == ["A", "References", "Appendix"]
    assert re.findall("References|Costs|Appendix", document.html) == ["References", "Costs", "Appendix"]


@pytest.mark.parametrize(
    ("typed", "shown"), [("7-7", " 7."), ("12:1--12:8", " 12:1–12:8."), ("1-1--1-8", " 1–1–1–8.")]
)
def test_only_a_range_of_one_page_is_shortened(cite, typed, shown):
    [entry] = listed(cite(f"@article{{k, title = {{T}}, journal = {{J}}, pages = {{{typed}}}}}", "@k"))
    assert entry.endswith(shown)
