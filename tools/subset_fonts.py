"""Cut the theme's web fonts from their sources, and write the style sheet that names them.

Each face is cut into a small file with what most pages need, and further files with the rest, which
a browser fetches only for a page that shows one of their characters. NOTICES.md has the command.
"""

import argparse
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path

from fontTools.subset import Options, Subsetter
from fontTools.ttLib import TTFont


def span(first: int, last: int) -> str:
    return "".join(map(chr, range(first, last + 1)))


# With the spaces, the soft hyphen and the invisible operators, which would each fetch a whole further file.
BASIC = span(0x20, 0x7E) + "\u00a0\u00ad\u202f" + span(0x2002, 0x200B) + span(0x2060, 0x2064)
WESTERN = BASIC + "ÀÁÂÃÇÉÊÍÓÔÕÚÜàáâãäçèéêíñóôõöúüªº§°·×–—‘’“”…−"
SIGNS = "±≈≤≥πτΔ∞→"
ITALICS = span(0x1D434, 0x1D467) + "ℎ" + span(0x1D6FC, 0x1D71B)
# A browser stretches and enlarges only the glyphs of the first file, so all of these must be in it.
STRETCHY = "‖⟨⟩⌊⌋⌈⌉√∑∏∐∫∬∭∮⋃⋂⋁⋀⨁⨂⏞⏟←→↔↑↓⇒⇐⇔\u0302\u0303\u0305\u0332\u20d7"
SYMBOLS = "ΓΔΘΛΠΣΦΩáâãçéêíóôõúˆ˜¯˙¨′″−±×·⋅∗∘≤≥≠≈∼≡∝∈∉⊂⊆∪∩∀∃∞∂∇∣∥…⋯⊤⟂⟺⟹ℝℕℙ𝔼𝟏𝟙𝒩ℒℓ"
# Chromium asks for the letter in the markup (τ) as well as the italic one that it draws (𝜏).
GREEK = span(0x3B1, 0x3C9) + "ϑϕϖϰϱϵ"
BOLD = "".join(
    span(*ends)
    for ends in (
        (0x1D400, 0x1D433),
        (0x1D468, 0x1D49B),
        (0x1D6A8, 0x1D6E1),
        (0x1D71C, 0x1D755),
        (0x1D7CE, 0x1D7D7),
    )
)
SCRIPT_AND_BLACKBOARD = span(0x2102, 0x2134) + span(0x1D49C, 0x1D4CF) + span(0x1D538, 0x1D56B)


@dataclass(frozen=True)
class Face:
    name: str
    source: str  # the argument that names its folder, then the file
    family: str  # the licences ask that a changed font take a new name
    common: str
    display: str
    style: str = "normal"
    weight: int = 400
    parts: dict[str, str] = field(default_factory=dict)  # between the common file and the rest


# Text is shown in time or not at all, and the fallbacks of the mono have its advance: neither moves the page.
FACES = (
    Face("text", "serif/SourceSerif4-Regular.ttf", "Text", WESTERN + SIGNS, "optional"),
    Face("text-italic", "serif/SourceSerif4-It.ttf", "Text", WESTERN, "optional", style="italic"),
    Face("text-bold", "serif/SourceSerif4-Semibold.ttf", "Text", WESTERN + "τ", "optional", weight=600),
    Face("mono", "mono/SourceCodePro-Regular.ttf", "Mono", WESTERN + SIGNS + "←↑↓↩÷⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "swap"),
    Face(
        "math",
        "math/latinmodern-math.otf",
        "Math",
        BASIC + ITALICS + GREEK + STRETCHY + SYMBOLS,
        "block",
        parts={"bold": BOLD, "letters": SCRIPT_AND_BLACKBOARD},
    ),
)


def suit_browsers(font: TTFont) -> None:
    """Give some characters the glyph that TeX would pick for them, since browsers do not."""
    glyphs = set(font.getGlyphOrder())
    for table in font["cmap"].tables:
        # MathML sets a prime as a superscript, which would raise the already raised default once more.
        for code in range(0x2032, 0x2038):
            if f"{table.cmap.get(code)}.st" in glyphs:
                table.cmap[code] += ".st"
        # The default arrow of \vec has no width, and would land left of its letter.
        if 0x20D7 in table.cmap:
            table.cmap[0x20D7] = "uni20D7.h1"


def rename(font: TTFont, family: str, postscript: str) -> None:
    names = {1: family, 3: postscript, 4: postscript, 6: postscript}
    for record in font["name"].names:
        record.string = names.get(record.nameID, record.string)
    if "CFF " in font:
        outlines = font["CFF "].cff
        outlines.fontNames = [postscript]
        outlines.topDictIndex[0].FullName = postscript
        outlines.topDictIndex[0].FamilyName = family


def cut(source: Path, family: str, codes: set[int], target: Path) -> None:
    font = TTFont(source, recalcTimestamp=False)
    if "MATH" in font:
        suit_browsers(font)
    options = Options(layout_features=["kern", "liga"], hinting=False, desubroutinize=True)
    options.drop_tables += ["FFTM"]
    subsetter = Subsetter(options)
    subsetter.populate(unicodes=codes)
    subsetter.subset(font)
    rename(font, f"Sitegen {family}", f"Sitegen-{target.stem}")
    font.flavor = "woff2"
    font.save(target)
    print(f"{target.name}: {len(codes)} characters, {target.stat().st_size} bytes")


def unicode_range(codes: set[int]) -> str:
    groups = groupby(enumerate(sorted(codes)), lambda pair: pair[1] - pair[0])
    runs = ([code for _, code in group] for _, group in groups)
    return ",".join(f"U+{run[0]:X}" + (f"-{run[-1]:X}" if run[1:] else "") for run in runs)


def font_face(face: Face, file: str, display: str, characters: str) -> str:
    return f"""@font-face {{
  font-family: "Sitegen {face.family}";
  font-style: {face.style};
  font-weight: {face.weight};
  font-display: {display};
  src: url("../fonts/{file}");
  unicode-range: {characters};
}}
"""


def cut_face(face: Face, source: Path, folder: Path) -> list[str]:
    """Write the files of one face, and give their CSS rules, the most general first."""
    left = set(TTFont(source).getBestCmap())
    rules = []
    for part, characters in {"": face.common, **face.parts}.items():
        codes = left & set(map(ord, characters))
        left -= codes
        file = f"{face.name}-{part}.woff2" if part else f"{face.name}.woff2"
        cut(source, face.family, codes, folder / file)
        rules.append(font_face(face, file, "swap" if part else face.display, unicode_range(codes)))
    file = f"{face.name}-more.woff2"
    cut(source, face.family, left, folder / file)
    # One wide range keeps the style sheet small. It leaves out CJK, variation selectors and emoji.
    rest = "U+A1-2E7F,U+1D400-1D7FF"
    return [font_face(face, file, "swap", rest), *rules]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--serif", type=Path, required=True, help="the TTF folder of Source Serif 4")
    parser.add_argument("--mono", type=Path, required=True, help="the TTF folder of Source Code Pro")
    parser.add_argument("--math", type=Path, required=True, help="the folder with latinmodern-math.otf")
    arguments = parser.parse_args()
    static = Path(__file__).parent.parent / "static"
    rules = ["/* Written by tools/subset_fonts.py. Where two ranges overlap, the later rule wins. */\n"]
    for face in FACES:
        folder, file = face.source.split("/")
        rules += cut_face(face, getattr(arguments, folder) / file, static / "fonts")
    (static / "css" / "fonts.css").write_text("".join(rules), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
