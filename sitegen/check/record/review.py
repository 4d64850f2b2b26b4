"""An article's translations, held against their record: what is behind, and what the record becomes."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from difflib import SequenceMatcher

from sitegen.check.record.pairing import pair
from sitegen.check.record.prose import KINDS, Piece, digest
from sitegen.check.record.storage import Row, Stamped
from sitegen.check.record.tracing import Trace
from sitegen.model import Lag

Texts = dict[str, list[Piece]]  # by language code
Places = dict[str, list[int]]  # positions in each language's text


@dataclass(eq=False)
class _Group:
    """One passage in every language."""

    places: Places
    was: Row = field(default_factory=list)
    changed: set[str] = field(default_factory=set)
    agreed: bool = True
    floats: bool = False


class Review:
    """With `accept`, the texts agree as they stand. A language that has no record yet always does."""

    def __init__(self, rows: list[Row], texts: Texts, accept: bool = False) -> None:
        self.texts = texts
        self.lags: list[Lag] = []
        # How far one language's text has come at each passage of another's.
        self._reached: dict[tuple[str, str], dict[_Group, int]] = {}
        recorded = {each.language for row in rows for each in row}
        self.known = [code for code in texts if code in recorded] or [next(iter(texts))]
        self._kinds_paired = {frozenset(each.kind for each in row) for row in rows}
        self.groups = _merge(self._trace(rows))
        if afresh := accept or len(self.known) == 1:
            # A passage that was alone is paired anew, since its translation may have come.
            self.groups = [g for g in self.groups if g.agreed and (self._is_shared(g) or self._is_excused(g))]
        self._take_in_additions(afresh)
        self._in_order = self._compare_order(accept)
        for group in self.groups:
            if not group.agreed:
                self.lags += self._lags(group)
        for code in texts.keys() - self.known:
            self._take_in_language(code)
        self.rows = list(self._rows()) if self._in_order else rows

    def _trace(self, rows: list[Row]) -> Iterator[_Group]:
        groups = [_Group({}, [each for each in row if each.language in self.known]) for row in rows]
        incomplete = set()
        for code in self.known:
            cells = [(group, each) for group in groups for each in group.was if each.language == code]
            trace = Trace([each for _, each in cells], self.texts[code])
            for a, (group, _) in enumerate(cells):
                if found := trace.kept.get(a) or trace.edited.get(a):
                    group.places.setdefault(code, []).extend(found)
                else:
                    incomplete.add(group)
                if a not in trace.kept:
                    group.changed.add(code)
        for group in groups:
            group.floats = any(each.floats for each in group.was)
            # What every language has changed counts as added, and is paired anew: traced one by one, a
            # rewritten passage may be taken for a different new neighbour in each.
            is_one_to_one = len(group.was) == len(self.known) and not group.floats
            if (is_one_to_one or group in incomplete) and group.changed == {e.language for e in group.was}:
                continue
            group.agreed = len(group.changed) in (0, len(self.known)) or self._is_excused(group)
            if group.places:
                yield group

    def _is_shared(self, group: _Group) -> bool:
        return len(group.places) == len(self.known)

    def _is_excused(self, group: _Group) -> bool:
        """A new <!-- differs --> excuses the edit that it comes with; one on a lone passage, every edit."""
        now = {code for code, places in group.places.items() for n in places if self.texts[code][n].differs}
        before = {each.language for each in group.was if each.differs}
        return bool(now - before or (now and len({each.language for each in group.was}) == 1))

    def _take_in_additions(self, accept: bool) -> None:
        """New passages answer to each other where they follow the same shared passage."""
        gaps: dict[_Group | None, Places] = defaultdict(lambda: {code: [] for code in self.known})
        for code in self.known:
            owners, last = self._owners(code), None
            for n in range(len(self.texts[code])):
                if n not in owners:
                    gaps[last][code].append(n)
                elif self._is_shared(owners[n]) and not owners[n].floats:
                    last = owners[n]
        following = {last: self._pair_up(places, accept) for last, places in gaps.items()}
        self.groups = [
            *following.get(None, []),
            *(each for group in self.groups for each in (group, *following.get(group, []))),
        ]

    def _pair_up(self, places: Places, accept: bool) -> list[_Group]:
        first, *others = sorted(places, key=lambda code: -len(places[code]))
        groups = {(code, n): _Group({code: [n]}) for code in [first, *others] for n in places[code]}
        for code in others:
            shapes = self._shapes(first, places[first]), self._shapes(code, places[code])
            for a, b in pair(*shapes, joins=accept):
                # A list item answers to a paragraph only in an article whose translator has done that before.
                kinds = {shapes[0][a][0], shapes[1][b][0]}
                if accept or len(kinds) == 1 or kinds in self._kinds_paired:
                    groups[first, places[first][a]].places.setdefault(code, []).append(places[code][b])
        paired = _merge(groups.values())
        for group in paired:
            group.changed = set(group.places)
            group.agreed = accept or self._is_shared(group) or self._is_excused(group)
        # Until all are translated, which of them is the one still missing is a guess, and is not recorded.
        return paired if all(g.agreed for g in paired) else [g for g in paired if not g.agreed]

    def _compare_order(self, accept: bool) -> bool:
        """Whether the passages that all languages have come in one order, or are agreed not to."""
        shared = [g for g in self.groups if self._is_shared(g) and not g.floats]
        orders = {code: _in_order_of(code, shared) for code in self.known}
        ahead = next((code for code in self.known if orders[code] != shared), self.known[0])
        strays = set()
        for code, order in orders.items():
            if order != orders[ahead]:
                blocks = SequenceMatcher(None, order, orders[ahead], autojunk=False).get_matching_blocks()
                in_step = {group for start, _, size in blocks for group in order[start : start + size]}
                for group in (group for group in order if group not in in_step):
                    strays.add(group)
                    group.floats = accept
                    if not accept:
                        self.lags.append(self._lag(group, code, ahead, "moved"))
        return accept or not strays

    def _take_in_language(self, code: str) -> None:
        model = self.known[0]
        owners = self._owners(model)
        own = {n: _Group({code: [n]}) for n in range(len(self.texts[code]))}
        for a, b in pair(
            self._shapes(model, range(len(self.texts[model]))), self._shapes(code, own), joins=True
        ):
            own.pop(b, None)
            if a in owners:
                owners[a].places.setdefault(code, []).append(b)
        self.groups = _merge([*self.groups, *own.values()])

    def _rows(self) -> Iterator[Row]:
        for group in self._ordered():
            row = [
                Stamped(code, piece.kind, len(piece.text), digest(piece.text), piece.differs, group.floats)
                for code, text in self.texts.items()
                for piece in (text[n] for n in sorted(set(group.places.get(code, []))))
            ]
            if group.agreed:
                yield row
            elif group.was:
                # A new translation counts as having changed, so that it does not hold the passage back.
                yield group.was + [each._replace(digest=0) for each in row if each.language not in self.known]

    def _ordered(self) -> list[_Group]:
        """As in the first language; a passage that it lacks follows the one before it in its own."""
        keys: dict[_Group, tuple[int, ...]] = {}
        for code in self.texts:
            last: tuple[int, ...] = (-1,)
            for n, group in sorted(self._owners(code).items()):
                last = keys.setdefault(group, (n,) if code == next(iter(self.texts)) else (last[0], 1, n))
        return sorted(self.groups, key=keys.__getitem__)

    def _lags(self, group: _Group) -> Iterator[Lag]:
        ahead = next(code for code in self.known if code in group.changed)
        before, now = sum(each.language == ahead for each in group.was), len(group.places.get(ahead, []))
        how = "added" if not before else "changed" if now else "removed"
        return (self._lag(group, code, ahead, how) for code in self.known if code not in group.changed)

    def _lag(self, group: _Group, behind: str, ahead: str, how: str) -> Lag:
        (here, is_here), (there, is_there) = self._piece(group, behind), self._piece(group, ahead)
        kind = KINDS[(there if is_there else here).kind]
        return Lag(behind, here.line, here.heading, is_here, ahead, there.line, kind, how)

    def _piece(self, group: _Group, code: str) -> tuple[Piece, bool]:
        """The passage in this language, its changed part first; or else the one that it would follow."""
        text = self.texts[code]
        if places := group.places.get(code):
            old = {each.digest for each in group.was}
            return min((text[n] for n in places), key=lambda p: (digest(p.text) in old, p.line)), True
        other = next(iter(group.places))
        if (code, other) not in self._reached:
            last, reached = 0, self._reached.setdefault((code, other), {})
            for _, each in sorted(self._owners(other).items()):
                last = reached[each] = max(each.places.get(code, [last]))
        return text[self._reached[code, other][group]], False

    def _owners(self, code: str) -> dict[int, _Group]:
        return {n: group for group in self.groups for n in group.places.get(code, [])}

    def _shapes(self, code: str, places: Iterable[int]) -> list[tuple[str, int]]:
        return [(self.texts[code][n].kind, len(self.texts[code][n].text)) for n in places]


def _in_order_of(code: str, groups: list[_Group]) -> list[_Group]:
    return sorted(groups, key=lambda group: min(group.places[code]))


def _merge(groups: Iterable[_Group]) -> list[_Group]:
    """Groups that share a piece, as when two paragraphs are joined in one language, become one."""
    owners: dict[tuple[str, int], _Group] = {}
    merged: dict[_Group, None] = {}
    for group in groups:
        found = (owners.get((code, n)) for code, places in group.places.items() for n in places)
        first, *others = dict.fromkeys([*filter(None, found), group])
        for other in others:
            merged.pop(other, None)
            first.was += other.was
            first.changed |= other.changed if not other.agreed else set()
            first.agreed &= other.agreed
            for code, places in other.places.items():
                first.places[code] = sorted({*first.places.get(code, []), *places})
        merged[first] = None
        owners |= {(code, n): first for code, places in first.places.items() for n in places}
    return list(merged)
