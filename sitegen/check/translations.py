"""Where two translations of an article differ in what they must share."""

import re
from bisect import bisect_right
from collections import Counter, defaultdict
from difflib import SequenceMatcher
from itertools import accumulate, zip_longest

from msgspec.structs import replace

from sitegen.diagnostics import Fault
from sitegen.model import Mark

MAX_SHOWN = 160
# Above this many unmatched marks of a kind in a section, they are paired in order, not by likeness.
MAX_PAIRED_BY_LIKENESS = 30

_ADVICE = "mend one, or put <!-- differs --> there if it is meant"
_NAMES = {"value": "computed value"}
# A translation may say "the figure above" or "under 5", but may not name another figure or turn a sign.
_MAY_BE_REWORDED = ("cross-reference", "bound")
_WORD = re.compile("«([^»]*)»")
_FUNCTIONS = frozenset(
    ["min", "max", "argmin", "argmax", "sup", "inf", "lim", "log", "ln", "exp", "det", "logit", "softmax"]
) | {"sin", "cos", "tan", "sinh", "cosh", "tanh"}
# Where both pages use names of a family, one put for another is a slip, not a translation.
_FAMILIES = ({"TP", "FP", "TN", "FN"}, {"Var", "Cov", "Corr"})

Identity = tuple[str, str]


class _Side:
    """One translation."""

    def __init__(self, path: str, marks: list[Mark]) -> None:
        self.path = path
        self.headings = [mark for mark in marks if mark.kind == "section"]
        self.marks = [mark for mark in marks if mark.kind not in ("section", "differs")]
        spans = sorted((mark.line, int(mark.key)) for mark in marks if mark.kind == "differs")
        self._starts = [first for first, _ in spans]
        self._ends = list(accumulate((last for _, last in spans), max))

    def excuses(self, mark: Mark) -> bool:
        index = bisect_right(self._starts, mark.line) - 1
        return index >= 0 and mark.line <= self._ends[index]

    def drop_sections(self, numbers: set[int]) -> None:
        self.headings = [heading for heading in self.headings if heading.section not in numbers]
        self.marks = [mark for mark in self.marks if mark.section not in numbers]

    def by_section(self) -> list[list[Mark]]:
        """The marks before the first heading, then those under each."""
        sections: dict[int, list[Mark]] = {0: []} | {heading.section: [] for heading in self.headings}
        for mark in self.marks:
            sections[mark.section].append(mark)
        return list(sections.values())


def compare(first_path: str, first: list[Mark], second_path: str, second: list[Mark]) -> list[Fault]:
    """Order within a section is free, and so is saying a thing once more or once less."""
    one, other = _Side(first_path, first), _Side(second_path, second)
    _drop_translated_words(one, other)
    _choose_readings(one, other)
    faults = _compare_outlines(one, other)
    if _outline(one) == _outline(other):
        sections = list(zip(one.by_section(), other.by_section(), strict=True))
        starts = list(zip(_section_lines(one), _section_lines(other), strict=True))
    else:
        sections, starts = [(one.marks, other.marks)], [(1, 1)]
    totals = _counts(one.marks), _counts(other.marks)
    for marks, lines in zip(sections, starts, strict=True):
        faults += _compare_section(one, other, marks, lines, totals)
    return sorted(set(faults))


def _outline(side: _Side) -> list[str]:
    return [heading.key for heading in side.headings]


def _section_lines(side: _Side) -> list[int]:
    return [1, *(heading.line for heading in side.headings)]


def _identity(mark: Mark) -> Identity:
    return mark.kind.removeprefix("spelt "), mark.key


def _counts(marks: list[Mark]) -> Counter[Identity]:
    return Counter(map(_identity, marks))


def _drop_translated_words(one: _Side, other: _Side) -> None:
    """In formulas only function names count, and abbreviations, such as FP, that both pages use."""
    words = [
        {word for mark in side.marks if mark.kind == "formula" for word in _WORD.findall(mark.key)}
        for side in (one, other)
    ]
    kept = _FUNCTIONS | {word for word in words[0] & words[1] if word.isupper() and len(word) > 1}
    kept = kept.union(*(family for family in _FAMILIES if family & words[0] and family & words[1]))
    for side in one, other:
        side.marks = [
            replace(mark, key=_WORD.sub(lambda word: word[1] * (word[1] in kept), mark.key))
            if mark.kind in ("formula", "reading")
            else mark
            for mark in side.marks
        ]


def _choose_readings(one: _Side, other: _Side) -> None:
    """Text that reads in several ways, such as 3 pm, takes the first of them that the other side has."""
    sides = [_with_readings(side.marks) for side in (one, other)]
    for side, own, theirs in zip((one, other), sides, reversed(sides), strict=True):
        known = {(_identity(mark)[0], key) for mark, keys in theirs for key in keys}
        side.marks = [
            replace(mark, key=next((key for key in keys if (mark.kind, key) in known), mark.key))
            if len(keys) > 1
            else mark
            for mark, keys in own
        ]


def _with_readings(marks: list[Mark]) -> list[tuple[Mark, list[str]]]:
    found: list[tuple[Mark, list[str]]] = []
    for mark in marks:
        if mark.kind != "reading":
            found.append((mark, []))
        found[-1][1].append(mark.key)
    return found


def _compare_outlines(one: _Side, other: _Side) -> list[Fault]:
    """Reports the headings that differ, and takes out sections that only one side has."""
    faults = []
    longer, shorter = sorted((one, other), key=lambda side: -len(side.headings))
    extra = len(longer.headings) - len(shorter.headings)
    excused = [heading.section for heading in longer.headings if longer.excuses(heading)]
    longer.drop_sections(set(excused[:extra]))
    for _ in range(min(extra - len(excused), MAX_PAIRED_BY_LIKENESS)):
        index = _odd_section(longer, shorter)
        heading = longer.headings[index]
        line = _section_lines(shorter)[min(index + 1, len(shorter.headings))]
        faults.append(_unmatched(longer, heading, shorter, line))
        longer.drop_sections({heading.section})
    if len(one.headings) == len(other.headings):
        for index, (left, right) in enumerate(zip(one.headings, other.headings, strict=True)):
            if left.key != right.key:
                if not (one.excuses(left) or other.excuses(right)):
                    faults.append(_different(one, left, other, right, "heading's level or numbering"))
                other.headings[index] = replace(right, key=left.key)
    return faults


def _odd_section(longer: _Side, shorter: _Side) -> int:
    """The heading without which the sections before and after it have the most in common."""
    many, few = (
        [
            {("level", h.key), *map(_identity, marks)}
            for h, marks in zip(s.headings, s.by_section()[1:], strict=True)
        ]
        for s in (longer, shorter)
    )
    before = [0, *accumulate(len(a & b) for a, b in zip(many, few, strict=False))]
    after = [0, *accumulate(len(a & b) for a, b in zip(many[::-1], few[::-1], strict=False))]
    return max(reversed(range(len(few) + 1)), key=lambda index: before[index] + after[len(few) - index])


def _compare_section(
    one: _Side,
    other: _Side,
    marks: tuple[list[Mark], list[Mark]],
    starts: tuple[int, int],
    totals: tuple[Counter[Identity], Counter[Identity]],
) -> list[Fault]:
    counts = _counts(marks[0]), _counts(marks[1])
    surplus: dict[str, tuple[list[Mark], list[Mark]]] = defaultdict(lambda: ([], []))
    for own, theirs in (0, 1), (1, 0):
        for mark in _surplus(marks[own], counts[theirs], totals[own], totals[theirs]):
            surplus[mark.kind][own].append(mark)

    def is_missing(mark: Mark, theirs: int) -> bool:
        return not (totals[theirs] if _is_slight(mark) else counts[theirs])[_identity(mark)]

    faults = []
    for kind, (lefts, rights) in surplus.items():
        for left, right in _pairs(lefts, rights):
            if (left and one.excuses(left)) or (right and other.excuses(right)):
                continue
            if left and right:
                if is_missing(left, 1) or is_missing(right, 0) or not (_is_slight(left) or _is_slight(right)):
                    faults.append(_different(one, left, other, right, _NAMES.get(kind, kind)))
            elif kind.startswith(_MAY_BE_REWORDED):
                continue
            elif left and is_missing(left, 1):
                faults.append(_unmatched(one, left, other, _facing_line(left, *marks, starts[1])))
            elif right and is_missing(right, 0):
                faults.append(_unmatched(other, right, one, _facing_line(right, *marks[::-1], starts[0])))
    return faults


def _surplus(
    marks: list[Mark], answers: Counter[Identity], total: Counter[Identity], their_total: Counter[Identity]
) -> list[Mark]:
    """Marks that the other side has fewer of, in this section and in the whole page."""
    seen: Counter[Identity] = Counter()
    found = []
    for mark in marks:
        identity = _identity(mark)
        if not mark.kind.startswith("spelt "):
            seen[identity] += 1
            if seen[identity] > answers[identity] and total[identity] > their_total[identity]:
                found.append(mark)
    return found


def _is_slight(mark: Mark) -> bool:
    """A lone symbol or a small count, which a translator may well replace by a pronoun."""
    if mark.kind == "number":
        return len(mark.key) == 1
    return mark.kind == "formula" and len(re.sub(r"m[a-z]+\(|[)¦]", "", mark.key)) <= 2


def _pairs(lefts: list[Mark], rights: list[Mark]) -> list[tuple[Mark | None, Mark | None]]:
    if max(len(lefts), len(rights)) > MAX_PAIRED_BY_LIKENESS:
        return list(zip_longest(lefts, rights))
    ranked = sorted(
        (-SequenceMatcher(None, left.key[:300], right.key[:300]).ratio(), abs(i - j), i, j)
        for i, left in enumerate(lefts)
        for j, right in enumerate(rights)
    )
    free_lefts, free_rights = dict(enumerate(lefts)), dict(enumerate(rights))
    pairs: list[tuple[Mark | None, Mark | None]] = []
    for unlikeness, _, i, j in ranked:
        alike = (
            lefts[i].kind != "formula" or unlikeness < -0.5 or _is_slight(lefts[i]) == _is_slight(rights[j])
        )
        if alike and i in free_lefts and j in free_rights:
            pairs.append((free_lefts.pop(i), free_rights.pop(j)))
    return [
        *pairs,
        *((left, None) for left in free_lefts.values()),
        *((None, r) for r in free_rights.values()),
    ]


def _facing_line(mark: Mark, own: list[Mark], theirs: list[Mark], start: int) -> int:
    """The other side's line for the nearest thing before `mark` that both have."""
    index = bisect_right(own, mark.line, key=lambda other: other.line)
    for neighbour in reversed(own[max(0, index - 10) : index]):
        if not _is_slight(neighbour) and not neighbour.kind.startswith("spelt "):
            nearby = theirs[max(0, index - 100) : index + 100]
            if line := next((m.line for m in nearby if _identity(m) == _identity(neighbour)), 0):
                return line
    return start


def _shown(mark: Mark, alike: int = 0) -> str:
    """Of a long text, the part from a little before the end of its first `alike` characters."""
    start = max(0, min(alike - MAX_SHOWN // 4, len(mark.shown) - MAX_SHOWN))
    end = start + MAX_SHOWN
    return f"'{'…' * (start > 0)}{mark.shown[start:end]}{'…' * (end < len(mark.shown))}'"


def _different(one: _Side, left: Mark, other: _Side, right: Mark, what: str) -> Fault:
    alike = next((n for n, (a, b) in enumerate(zip_longest(left.shown, right.shown)) if a != b), 0)
    message = (
        f"this {what} differs: {_shown(right, alike)} here, {_shown(left, alike)} at {one.path}:{left.line}"
    )
    if left.shown == right.shown and left.kind in ("number", "formula"):
        message += ", as each language reads its points and commas"
    return Fault(other.path, right.line, f"{message}; {_ADVICE}")


def _unmatched(side: _Side, mark: Mark, other: _Side, line: int) -> Fault:
    what = f"the {_NAMES.get(mark.kind, mark.kind)} {_shown(mark)}"
    return Fault(side.path, mark.line, f"{what} has no counterpart near {other.path}:{line}; {_ADVICE}")
