"""The translation record. In the tables, | parts paragraphs, and each step is an edit followed by a check."""

import json
import random
import shutil
import subprocess

import pytest

from manual import examples
from sitegen.check.record.prose import pieces
from sitegen.check.record.review import Review
from sitegen.check.record.storage import format_record, parse_record
from sitegen.model import FrontMatter, Passage
from sites import article

EN = "## Advice|We recommend shipping. It is ready.|Costs are low."
EN += "|## Risks|- Fraud\n- Delay|Nothing else matters."
PT = "## Conselho|Recomendamos lançar. Está pronto.|Os custos são baixos."
PT += "|## Riscos|- Fraude\n- Atraso|Nada mais importa."
ES = "## Consejo|Recomendamos lanzar. Está listo.|Los costes son bajos."
ES += "|## Riesgos|- Fraude\n- Retraso|Nada más importa."
RECORD = "content/a/translations.lock"


def text(source):
    return source.replace("|", "\n\n").replace("¦", "|")


class Editing:
    def __init__(self, **sources):
        self.sources, self.rows = sources, []
        assert self.check() == []

    def edit(self, code, old, new):
        assert old in self.sources[code]
        self.sources[code] = self.sources[code].replace(old, new, 1)
        return self

    def check(self, accept=False):
        none = Passage("", "", 0)
        texts = {
            code: pieces(FrontMatter(Passage(code, "", 0), none, 1), Passage(text(source), "", 1))
            for code, source in self.sources.items()
        }
        review = Review(self.rows, texts, accept)
        self.rows = parse_record(format_record(review.rows), RECORD)
        return [f"{lag.language}:{lag.line} {lag.how} {lag.ahead}:{lag.ahead_line}" for lag in review.lags]


@pytest.mark.parametrize(
    ("edit", "found", "answer"),
    [
        (("We recommend", "We do NOT recommend"), "pt:3 changed en:3", ("Recomendamos", "NÃO recomendamos")),
        (("- Delay", "- Long delay"), "pt:10 changed en:10", ("Atraso", "Longo atraso")),
        (("## Risks", "## Dangers"), "pt:7 changed en:7", ("Riscos", "Perigos")),
        (("low.", "low.|But rising."), "pt:5 added en:7", ("baixos.", "baixos.|Mas sobem.")),
        (("- Delay", "- Delay\n- Fire"), "pt:10 added en:11", ("Atraso", "Atraso\n- Fogo")),
        (("|Costs are low.", ""), "pt:5 removed en:3", ("|Os custos são baixos.", "")),
        (
            ("- Fraud\n- Delay", "- Delay\n- Fraud"),
            "pt:10 moved en:9",
            ("- Fraude\n- Atraso", "- Atraso\n- Fraude"),
        ),
        (
            ("ready.|Costs are low", "ready. Costs are high"),
            None,
            ("pronto.|Os custos são baixos", "pronto. Os custos são altos"),
        ),
    ],
)
def test_a_one_sided_edit_stays_a_fault_until_it_is_answered_or_accepted(edit, found, answer):
    for settle in ("answer", "accept", "undo"):
        editing = Editing(en=EN, pt=PT).edit("en", *edit)
        first = editing.check()
        assert first == [found] if found else first
        assert editing.check() == first
        if settle == "answer":
            editing.edit("pt", *answer)
        elif settle == "undo":
            editing.sources["en"] = EN
        assert editing.check(accept=settle == "accept") == editing.check() == []
        assert editing.edit("pt", "Nada mais", "Tudo").check() != []


@pytest.mark.parametrize(
    "edit",
    [
        ("shipping. It", "shipping.\n   It"),
        ("shipping. It", "shipping.|It"),
        ("ready.|Costs", "ready. Costs"),
        ("shipping. It is ready.|Costs", "shipping.|It is ready. Costs"),
        ("- Fraud\n- Delay", "1. Fraud|2. Delay"),
        ("low.", "low. <!-- to do:|ask -->"),
        ("low.", "low.|```{python}\n#¦ label: a\nx = 1|# one\n```"),
        ("low.", "low.|<!-- differs -->\nOnly here."),
        ("low.", "high. <!-- differs -->"),
        ("matters.", "matters.|## Only here <!-- differs -->|One.|### Below|Two."),
    ],
)
def test_what_changes_no_words_or_is_marked_is_no_fault_and_hides_none(edit):
    editing = Editing(en=EN, pt=PT).edit("en", *edit)
    assert editing.check() == editing.check() == []
    for word in ("recommend", "ready", "Costs"):
        assert editing.edit("en", word, word.upper()).check()[0].startswith("pt:")
        assert editing.edit("en", word.upper(), word).check() == []


def test_captions_titles_of_callouts_and_rows_count_but_code_does_not():
    cell = '```{{python}}\n#¦ fig-cap: {}\n{}```|::: {{.callout-note title="{}"}}\nx\n:::|¦ a ¦\n¦-¦\n¦ {} ¦'
    editing = Editing(
        en=cell.format("Sales", "plot()\n", "Why", "yes"), pt=cell.format("Vendas", "", "Por que", "sim")
    )
    assert editing.edit("en", "plot()", "draw()").edit("en", "¦ yes ¦", "¦yes   ¦").check() == []
    editing.edit("en", "Sales", "Returns").edit("en", "Why", "How").edit("en", "yes", "no")
    assert editing.check() == ["pt:2 changed en:2", "pt:5 changed en:6", "pt:11 changed en:12"]
    assert "pt:6 changed en:7" in editing.edit("en", "\nx\n", "\ny\n").check()


@pytest.mark.parametrize(
    "source",
    [
        "Term\n:   First.|    Then WORD.",
        '::: {#thm-a name="WORD"}\nx\n:::',
        '::: {.callout-tip title="A \\"WORD\\""}\nx\n:::',
        '```{.python #lst-a lst-cap="WORD"}\nx\n```',
        "```{python}\n#¦ code-summary: WORD\nx\n```",
        "```{python}\n#¦ fig-subcap:\n#¦   - WORD\nx\n```",
        "[^a]: First.|    Then WORD.",
        "Use `a <!-- b` here.|WORD|<!-- note -->",
        "An arrow <!-- that never ends.|WORD",
        "- ```sh\n  ls\n  ```|WORD",
        "!!! note|    WORD",
        "  Right  Left\n-------  ------\n     12  WORD",
        "```{ojs}\n//¦ fig-cap: WORD\nx\n```",
        "> [!NOTE]\n> WORD",
    ],
)
def test_words_count_wherever_a_reader_sees_them(source):
    assert len(Editing(en=source, pt=source).edit("en", "WORD", "NOT").check()) == 1


def test_a_passage_added_in_both_is_not_taken_for_one_removed_elsewhere():
    editing = Editing(en=EN, pt=PT).edit("en", "|Costs are low.", "")
    editing.edit("en", "matters.", "matters.|New.").edit("pt", "importa.", "importa.|Novo.")
    assert editing.check() == editing.check() == ["pt:5 removed en:3"]


def test_a_passage_accepted_alone_is_paired_with_its_late_translation():
    editing = Editing(en=EN, pt=PT).edit("en", "low.", "low.|New.")
    assert editing.check(accept=True) == editing.edit("pt", "baixos.", "baixos.|Novo.").check(True) == []
    assert editing.edit("en", "New", "Old").check() == ["pt:7 changed en:7"]
    assert editing.edit("pt", "Novo", "Velho").check() == []


def test_a_footnote_is_behind_in_the_section_that_calls_it():
    none = Passage("", "", 0)
    body = Passage(text("## A|Yes.[^n]|## B|[^n]: Mostly."), "", 1)
    note = pieces(FrontMatter(none, none, 1), body)[-1]
    assert (note.text, note.line, note.heading) == ("Mostly.", 7, 1)


def test_a_rewritten_passage_is_not_taken_for_its_new_neighbour_in_one_language():
    editing = Editing(en=EN, pt=PT).edit("en", "Costs are low.", "They went up.|Nobody can say why.")
    editing.edit("pt", "Os custos são baixos.", "Subiram.|Ninguém sabe o porquê.")
    assert editing.check() == []
    assert editing.edit("en", "went up", "fell").check() == ["pt:5 changed en:5"]


def test_edits_to_different_passages_do_not_cancel_out():
    editing = Editing(en=EN, pt=PT).edit("en", "ready", "late").edit("pt", "baixos", "altos")
    assert editing.check() == ["pt:3 changed en:3", "en:5 changed pt:5"]
    editing = Editing(en=EN, pt=PT).edit("en", "low.", "low.|New.").edit("pt", "importa.", "importa.|Novo.")
    assert len(editing.check()) == 2


def test_a_list_item_and_a_paragraph_added_at_one_place_are_not_translations_until_accepted():
    editing = Editing(en=EN, pt=PT).edit("en", "- Delay", "- Delay\n- Fire")
    editing.edit("pt", "Atraso", "Atraso|Ligue.")
    assert editing.check() == editing.check() == ["pt:10 added en:11", "en:10 added pt:12"]
    assert editing.check(accept=True) == []
    assert editing.edit("en", "Fire", "Call").check() == ["pt:12 changed en:11"]
    assert editing.edit("pt", "Ligue", "Telefone").check() == []


def test_a_translation_with_other_paragraph_breaks_is_followed_passage_by_passage():
    editing = Editing(en=EN, pt=PT.replace("lançar. Está", "lançar.|Está"))
    assert editing.edit("en", "low", "high").check() == ["pt:7 changed en:5"]
    assert editing.edit("pt", "baixos", "altos").check() == []


def test_a_third_language_joins_at_any_time_and_lags_by_itself():
    editing = Editing(en=EN, pt=PT).edit("en", "low", "high")
    editing.sources["es"] = ES
    assert editing.check() == editing.check() == ["pt:5 changed en:5"]
    assert editing.edit("pt", "baixos", "altos").check() == []
    assert editing.edit("en", "ready", "late").check() == ["pt:3 changed en:3", "es:3 changed en:3"]
    assert editing.edit("pt", "pronto", "atrasado").check() == ["es:3 changed en:3"]
    del editing.sources["es"]
    assert editing.check() == []


@pytest.mark.parametrize("seed", range(60))
def test_any_edits_made_in_both_languages_agree_and_one_more_in_one_does_not(seed):
    chance = random.Random(seed)

    def passage():
        return f"word{chance.random()}" + " and more" * chance.randrange(30)

    def sources():
        return {code: "|".join(f"{code} {each}" for each in passages) for code in ("en", "pt")}

    passages = [passage() for _ in range(8)]
    editing = Editing(**sources())
    for _ in range(4):
        for _ in range(chance.randint(1, 3)):
            at = chance.randrange(len(passages))
            kind = chance.choice(["edit", "add", "move"] + ["remove"] * (len(passages) > 2))
            old = passages.pop(at) if kind != "add" else None
            if kind != "remove":
                passages.insert(
                    at if kind == "edit" else chance.randint(0, len(passages)),
                    old if kind == "move" else passage(),
                )
        editing.sources = sources()
        assert editing.check() == []
    at = chance.randrange(len(passages))
    assert editing.edit("en", passages[at], "Not so").check() == [f"pt:{2 * at + 1} changed en:{2 * at + 1}"]


@pytest.fixture
def site(make_site):
    return make_site(
        {
            "content/a/index.en.md": article(text(EN), "Shipping"),
            "content/a/index.pt.md": article(text(PT), "Lançamento"),
            "content/b/index.en.md": article(),
        }
    )


def edit(site, name, old, new):
    site.write(name, (site.root / name).read_text(encoding="utf-8").replace(old, new))


@pytest.mark.slow
def test_check_keeps_the_record_and_a_build_tells_readers(site):
    site.build("--strict")
    assert not (site.root / RECORD).exists()
    assert site.run("check").stdout.endswith(
        "en: 2 current, 0 behind, 0 missing\npt: 1 current, 0 behind, 1 missing\n"
    )
    record = (site.root / RECORD).read_bytes()

    edit(site, "content/a/index.en.md", "Nothing else", "All")
    fault = "content/a/index.pt.md:15: this paragraph is behind content/a/index.en.md:15"
    assert fault in site.faults("build", "--strict")
    assert fault in (output := site.faults("check"))
    assert "pt: 0 current, 1 behind, 1 missing" in output
    assert "1 warning" in site.build()
    before, _, after = site.read("pt/a/index.html").partition("Esta seção está desatualizada.")
    assert before.rpartition("</h2>")[0].endswith("Riscos")
    assert after.startswith(' <a href="../../en/a/#%C2%A72" hreflang="en">Leia o texto atual em inglês.')
    assert "behind" not in site.read("en/a/index.html")
    assert "behind-mark" not in after
    assert (site.root / RECORD).read_bytes() == record
    assert not list(site.out.rglob("*.lock"))

    assert fault in site.faults("check", "--accept", "b")
    assert "there is no article 'c'" in site.faults("check", "--accept", "c")
    assert site.run("check", "--accept", "a").returncode == 0
    site.build()
    assert "behind" not in site.read("pt/a/index.html")

    edit(site, "content/a/index.en.md", "low", "high")
    edit(site, "content/a/index.pt.md", "baixos", "altos")
    assert "Run 'sitegen check' to record the edits to 'a'" in site.build("--strict")


@pytest.mark.slow
def test_an_included_file_falls_behind_as_the_page_does(make_site):
    site = make_site(
        {
            "content/p/a/index.en.md": article("{{< include _advice.en.md >}}\n\n{{< include /_both.md >}}"),
            "content/p/a/index.pt.md": article("{{< include /_conselho.md >}}\n\n{{< include /_both.md >}}"),
            "content/p/a/_advice.en.md": text(EN),
            "content/_conselho.md": text(PT),
            "content/_both.md": "CC BY",
        }
    )
    assert site.run("check").returncode == 0
    site.build("--strict")
    edit(site, "content/_both.md", "BY", "BY-SA")
    edit(site, "content/_conselho.md", "Atraso", "Fogo")
    output = site.faults("build", "--strict")
    assert "index.en.md:4: this list item is behind content/p/a/index.pt.md:4" in output
    assert "1 fault" in output
    edit(site, "content/p/a/_advice.en.md", "Delay", "Fire")
    assert site.run("check").returncode == 0


def test_the_preview_marks_each_passage(site):
    from sitegen.commands.console import Console
    from sitegen.pipeline.assembly import Options, assemble
    from sitegen.pipeline.cache import Cache

    site.run("check")
    edit(site, "content/a/index.en.md", "Delay", "Fire")
    edit(site, "content/a/index.en.md", "title: Shipping", "title: Waiting")
    cache = Cache(site.root / ".cache" / "test")
    cache.begin()
    files = assemble(site.root, Options(drafts=True), cache, Console()).files
    html = cache.blobs.read(files["pt/a/index.html"]).decode()
    assert "mudou em index.en.md:13</span>\nAtraso</li>" in html
    assert "O título está desatualizado em relação a index.en.md:2" in html


@pytest.mark.slow
def test_a_damaged_record_is_kept_until_accepted_and_a_later_one_always(site):
    site.write(RECORD, "version 1\nen:p3-zz\n")
    assert f"{RECORD}:2: this translation record is damaged" in site.faults("check")
    assert "1 warning" in site.build()
    assert site.run("check", "--accept").returncode == 0
    site.write(RECORD, "version 2\n{}")
    assert "a later sitegen wrote this record" in site.faults("check", "--accept")
    assert (site.root / RECORD).read_text() == "version 2\n{}"


@pytest.mark.slow
def test_a_copy_a_draft_or_a_faulty_text_is_not_taken_as_agreed(site):
    site.write("content/a/index.pt.md", article(text(EN), "Shipping"))
    assert "index.pt.md:6: this and most of the file is a copy of content/a/index.en.md:6" in site.faults(
        "check"
    )
    site.write("content/a/index.pt.md", article(text(PT) + " São 12.", "Lançamento"))
    site.faults("check")
    site.write("content/a/index.pt.md", article(text(EN), "Shipping", "draft: true\n"))
    edit(site, "content/a/index.en.md", "Shipping", "Shipping\ndraft: false")
    assert "0 faults" in (output := site.run("check").output)
    assert "pt: 0 current, 0 behind, 2 missing" in output
    assert not (site.root / RECORD).exists()


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")
def test_branches_that_edit_neighbouring_passages_merge(site):
    def git(*words):
        who = ["-c", "user.name=a", "-c", "user.email=a@a.example", "-c", "commit.gpgsign=false"]
        subprocess.run(["git", *who, *words], cwd=site.root, check=True, capture_output=True)

    def commit(english, portuguese):
        edit(site, "content/a/index.en.md", english, english.upper())
        edit(site, "content/a/index.pt.md", portuguese, portuguese.upper())
        assert site.run("check").returncode == 0
        git("add", "content")
        git("commit", "-m", "Edit")

    git("init", "-b", "main")
    commit("matters", "importa")
    git("branch", "other")
    commit("ready", "pronto")
    git("checkout", "other")
    commit("low", "baixos")
    git("merge", "main", "-m", "Merge")
    merged = (site.root / RECORD).read_bytes()
    assert site.run("check").returncode == 0
    assert (site.root / RECORD).read_bytes() == merged


def test_a_conflicted_record_counts_both_sides():
    ours = Editing(en=EN, pt=PT).edit("en", "low.", "low.|Mine.").edit("pt", "baixos.", "baixos.|Meu.")
    theirs = Editing(en=EN, pt=PT).edit("en", "low.", "low.|Yours too.").edit("pt", "baixos.", "baixos.|Seu.")
    assert ours.check() == theirs.check() == []
    lines = [format_record(each.rows).split("\n") for each in (ours, theirs)]
    conflicted = (
        a if a == b else f"<<<<<<< HEAD\n{a}\n=======\n{b}\n>>>>>>> other"
        for a, b in zip(*lines, strict=True)
    )
    ours.rows = parse_record("\n".join(conflicted), RECORD)
    ours.edit("en", "Mine.", "Mine.|Yours, not.").edit("pt", "Meu.", "Meu.|Seu.")
    assert ours.check() == ["pt:9 changed en:9"]


def test_a_record_of_version_1_still_reads(make_site):
    record = "version 1\n\nen:t5-eaf7576f pt:t5-eaf7576f\n\nen:p5-ca2e11f2 pt:p6-b4cf2127\n"
    site = make_site(
        {
            "content/a/index.en.md": article("Other."),
            "content/a/index.pt.md": article("Texto."),
            RECORD: record,
        }
    )
    assert "index.pt.md:4: this paragraph is behind" in site.faults("check")


@pytest.mark.slow
def test_the_manual_prints_what_check_does(make_site):
    found = examples("docs/translations.md")
    site = make_site({example.file: example.text for example in found if example.file})
    tally, behind, differs = (example.text.strip() for example in found if example.language == "text")
    assert tally in site.run("check").output
    edit(site, "content/launch/index.en.md", "We rec", "We do NOT rec")
    assert behind in site.faults("check")
    edit(site, "content/launch/index.pt.md", "\\ge", ">")
    assert differs in site.faults("check")


def test_a_translation_of_a_notebook_is_told_the_cell_that_changed(make_site):
    sources = ["---\ntitle: Shipping\n---", "First.\n\nWe recommend shipping."]
    cells = [
        {"cell_type": "markdown", "id": f"c{n}", "metadata": {}, "source": s} for n, s in enumerate(sources)
    ]
    notebook = {"nbformat": 4, "nbformat_minor": 5, "metadata": {}, "cells": cells}
    site = make_site(
        {
            "content/a/index.en.ipynb": json.dumps(notebook),
            "content/a/index.pt.md": article("Primeiro.\n\nRecomendamos lançar."),
        }
    )
    assert site.run("check").returncode == 0
    edit(site, "content/a/index.en.ipynb", "We rec", "We do NOT rec")
    assert "pt.md:6: this paragraph is behind content/a/index.en.ipynb, cell 2, line 3, which" in site.faults(
        "check"
    )
