"""Cut the theme's web fonts from their sources, and write the style sheet that names them.

Each face is cut in two: a small file with what most pages need, and a "-more" file with the rest,
which a browser fetches only for a page that shows one of its characters. NOTICES.md has the command.
"""

import argparse
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from fontTools.subset import Options, Subsetter
from fontTools.ttLib import TTFont


def span(first: int, last: int) -> str:
    return "".join(map(chr, range(first, last + 1)))


ASCII = span(0x20, 0x7E) + "\u00a0"
WESTERN = ASCII + "ÀÁÂÃÇÉÊÍÓÔÕÚÜàáâãäçèéêíñóôõöúüªº§°·×–—‘’“”…−"
SIGNS = "±≈≤≥τΔ∞→"
GREEK_ITALIC = span(0x1D6FC, 0x1D71B)
LATIN_ITALIC = span(0x1D434, 0x1D467) + "ℎ"
# A browser stretches and enlarges only with the first file's glyphs, so all of these must be in it.
STRETCHY = "()[]{}|‖⟨⟩⌊⌋⌈⌉√∑∏∫⋃⋂⏞⏟←→↔⇒⇐⇔\u0302\u0303\u0304\u0305\u0332\u20d7"
MATH = (
    ASCII + LATIN_ITALIC + GREEK_ITALIC + STRETCHY
    + "ΓΔΘΛΠΣΦΩáâãçéêíóôõúˆ˜¯˙′″−±×·⋅∗∘≤≥≠≈∼≡∝∈∉⊂⊆∪∩∅∀∃∞∂∇∣∥…⋯⊤⟺⟹↦ℝℕℙ𝔼𝟏𝟙𝒩ℒℓ\u0307"
)  # fmt: skip


@dataclass(frozen=True)
class Face:
    name: str
    source: str  # the argument that names its folder
    file: str
    family: str  # the licences ask that a changed font take a new name
    common: str
    display: str
    features: tuple[str, ...] = ()
    weight: int = 400
    style: str = "normal"


TEXT_FEATURES = ("kern", "liga", "ccmp", "mark")
# Text is shown in time or not at all, and any monospace font has this one's advance: neither moves the page.
FACES = (
    Face(
        "text",
        "serif",
        "SourceSerif4-Regular.otf",
        "Sitegen Text",
        WESTERN + SIGNS,
        "optional",
        TEXT_FEATURES,
    ),
    Face(
        "text-italic",
        "serif",
        "SourceSerif4-It.otf",
        "Sitegen Text",
        WESTERN,
        "optional",
        TEXT_FEATURES,
        style="italic",
    ),
    Face(
        "text-bold",
        "serif",
        "SourceSerif4-Semibold.otf",
        "Sitegen Text",
        WESTERN + "τ",
        "optional",
        TEXT_FEATURES,
        weight=600,
    ),
    Face("mono", "mono", "SourceCodePro-Regular.otf", "Sitegen Mono", WESTERN + SIGNS + "←↑↓↩÷", "swap"),
    Face("math", "math", "latinmodern-math.otf", "Sitegen Math", MATH, "block"),
)


def lower_primes(font: TTFont) -> None:
    """MathML sets a prime as a superscript, which raises this font's already raised prime once more."""
    names = set(font.getGlyphOrder())
    for table in font["cmap"].tables:
        for code in range(0x2032, 0x2038):
            if f"{table.cmap.get(code)}.st" in names:
                table.cmap[code] += ".st"


def rename(font: TTFont, family: str, name: str) -> None:
    postscript = f"Sitegen-{name}"
    for record in font["name"].names:
        record.string = {1: family, 3: postscript, 4: postscript, 6: postscript}.get(
            record.nameID, record.string
        )
    outlines = font["CFF "].cff
    outlines.fontNames = [postscript]
    outlines.topDictIndex[0].FullName = postscript
    outlines.topDictIndex[0].FamilyName = family


def cut(source: Path, face: Face, codes: set[int], target: Path) -> None:
    font = TTFont(source, recalcTimestamp=False)
    if "MATH" in font:
        lower_primes(font)
    subsetter = Subsetter(Options(layout_features=list(face.features), hinting=False, desubroutinize=True))
    subsetter.populate(unicodes=codes)
    subsetter.subset(font)
    rename(font, face.family, target.stem)
    font.flavor = "woff2"
    font.save(target)
    print(f"{target.name}: {len(codes)} characters, {target.stat().st_size} bytes")


def unicode_range(codes: Iterable[int]) -> str:
    runs = (
        [code for _, code in run] for _, run in groupby(enumerate(sorted(codes)), lambda at: at[1] - at[0])
    )
    return ",".join(f"U+{run[0]:X}" + (f"-{run[-1]:X}" if run[1:] else "") for run in runs)


def rule(face: Face, file: str, display: str, codes: str) -> str:
    return (
        f'@font-face {{\n  font-family: "{face.family}";\n  font-style: {face.style};\n'
        f'  font-weight: {face.weight};\n  font-display: {display};\n  src: url("../fonts/{file}");\n'
        f"  unicode-range: {codes};\n}}\n"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--serif", type=Path, required=True, help="the OTF folder of Source Serif 4")
    parser.add_argument("--mono", type=Path, required=True, help="the OTF folder of Source Code Pro")
    parser.add_argument("--math", type=Path, required=True, help="the folder with latinmodern-math.otf")
    parser.add_argument("--static", type=Path, default=Path(__file__).parent.parent / "static")
    arguments = parser.parse_args()
    rules = ["/* Written by tools/subset_fonts.py. Where two ranges overlap, the later rule wins. */\n"]
    for face in FACES:
        source = getattr(arguments, face.source) / face.file
        known = set(TTFont(source).getBestCmap())
        common = known & set(map(ord, face.common))
        cut(source, face, common, arguments.static / "fonts" / f"{face.name}.woff2")
        cut(source, face, known - common, arguments.static / "fonts" / f"{face.name}-more.woff2")
        rules.append(rule(face, f"{face.name}-more.woff2", "swap", "U+A1-1FFFF"))
        rules.append(rule(face, f"{face.name}.woff2", face.display, unicode_range(common)))
    (arguments.static / "css" / "fonts.css").write_text("".join(rules), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
