"""A seeded corpus of bilingual articles, written once for sitegen and once for each peer."""

import random
import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

LANGUAGES = ("en", "pt")
SECTIONS = 5
WORDS_PER_PARAGRAPH = 60
FORMULAS_PER_PARAGRAPH = 2
PEER_FILES = Path(__file__).parent / "peers"

WORDS = {
    "en": "the a of to and in is that for on with as model score threshold recall precision client cost "
    "sample estimate interval curve decision default rate error prior test split value "
    "rises falls holds depends between under every rarely calibrated expected observed",
    "pt": "o a de para e em é que por com como modelo escore limiar sensibilidade precisão cliente "
    "custo amostra estimativa intervalo curva decisão inadimplência taxa erro teste partição valor sobe cai "
    "vale depende entre sob cada raramente calibrado esperado observado",
}
SYMBOLS = (*"xyzpqnkw", r"\tau", r"\alpha", r"\beta", r"\mu", r"\sigma", r"\lambda", r"\theta", r"\pi")
INLINE = (
    r"A_{N}",
    r"\hat{A}_{N} \ge B",
    r"P(A \mid B = N)",
    r"\frac{A}{B + N}",
    r"A^{N} + B",
    r"\sqrt{A / N}",
    r"\mathbb{E}[A] = N B",
    r"A \in [0, N]",
)
DISPLAY = (
    r"A^* = \frac{B_{N}}{B_{N} + C_{N}}",
    r"\sum_{i=1}^{N} \left( A_i - B C_i \right)^2",
    r"\int_0^{N} A(t) \exp(-B t) \, dt = \log C",
    r"A = \begin{cases} 1 & B \ge N \\ 0 & C < N \end{cases}",
    r"\begin{pmatrix} A & B \\ C & N \end{pmatrix}^{-1}",
)
CODE = '''\
import numpy as np


def {name}(labels, scores, cost={a}):
    """The cheapest of {b} candidate cuts."""
    best, lowest = None, float("inf")
    for cut in np.linspace(0, 1, {b}):
        flagged = scores >= cut  # {name}
        total = cost * np.sum(labels & ~flagged) + {c} * np.sum(~labels & flagged)
        if total < lowest:
            best, lowest = cut, total
    return {{"cut": best, "cost": lowest / {d}}}
'''


@dataclass(frozen=True)
class Draft:
    slug: str
    language: str
    text: str  # a link's destination is written <LINK slug LINK>


def drafts(articles: int, seed: int = 1) -> Iterator[Draft]:
    for number in range(articles):
        for language in LANGUAGES:
            # Translations share formulas, tables, code and links, and differ in their words.
            shared, own = random.Random(f"{seed} {number}"), random.Random(f"{seed} {number} {language}")
            yield Draft(
                slug(number), language, _article(number, articles, shared, own, WORDS[language].split())
            )


def slug(number: int) -> str:
    return f"article-{number:05}"


def source(root: Path, slug: str, language: str) -> Path:
    return root / "content" / slug / f"index.{language}.md"


def write_site(tool: str, root: Path, articles: int, seed: int = 1, search: bool = False) -> None:
    shutil.copytree(PEER_FILES / tool, root, dirs_exist_ok=True)
    if search and tool == "sitegen":
        settings = root / "content" / "site.yaml"
        settings.write_text(settings.read_text("utf-8").replace("search: false", ""), "utf-8")
    for draft in drafts(articles, seed):
        ending = f"/index.{draft.language}.md" if tool == "sitegen" else "/"
        file = source(root, draft.slug, draft.language)
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(draft.text.replace("<LINK ", "../").replace(" LINK>", ending), encoding="utf-8")


def _article(number: int, articles: int, shared: random.Random, own: random.Random, words: list[str]) -> str:
    def phrase(length: int) -> str:
        return " ".join(own.choices(words, k=length)).capitalize()

    def formula(forms: tuple[str, ...]) -> str:
        fills = dict(zip("ABC", shared.sample(SYMBOLS, 3), strict=True)) | {
            "N": str(shared.randrange(2, 999))
        }
        return "".join(fills.get(character, character) for character in shared.choice(forms))

    def paragraph(ending: str) -> str:
        length = WORDS_PER_PARAGRAPH // (FORMULAS_PER_PARAGRAPH + 1)
        sentences = [f"{phrase(length)} ${formula(INLINE)}$." for _ in range(FORMULAS_PER_PARAGRAPH)]
        return "\n".join([*sentences, f"{phrase(length - 2)}, {ending}."])

    day = f"2026-{number % 12 + 1:02}-{number % 28 + 1:02}"
    blocks = [f"---\ntitle: {phrase(5)}\ndescription: {phrase(18)}.\ndate: {day}\ntags: [notes, models]\n---"]
    for section in range(SECTIONS):
        link = f"[{phrase(2)}](<LINK {slug(shared.randrange(articles))} LINK>)"
        endings = [link, f"*{phrase(2)}*", f"**{phrase(2)}**", f"`cut_{section}` {own.choice(words)}"]
        blocks += [f"## {phrase(4)}", *map(paragraph, endings), f"$$\n{formula(DISPLAY)}\n$$"]
        if section == 1:
            rows = [" | ".join(str(shared.randrange(999)) for _ in range(4)) for _ in range(5)]
            header = " | ".join(phrase(1) for _ in range(4))
            blocks.append("\n".join(f"| {row} |" for row in [header, " | ".join(["---"] * 4), *rows]))
        if section == 3:
            numbers = {name: shared.randrange(2, 999) for name in "abcd"}
            blocks.append(f"```python\n{CODE.format(name=f'choose_{number}', **numbers)}```")
    return "\n\n".join(blocks) + "\n"
