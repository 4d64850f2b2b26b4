"""What has become, in one language, of each piece that the record holds."""

from collections import defaultdict
from difflib import SequenceMatcher
from itertools import groupby

from sitegen.check.record.pairing import pair
from sitegen.check.record.prose import Piece, digest
from sitegen.check.record.storage import Stamped

# Past this many lost pieces times new ones, a text was rewritten, and is not searched for moved breaks.
MAX_REBREAKS_TRIED = 200_000


class Trace:
    """`kept` and `edited` give, for a position in `old`, the positions in `new` that its words now have."""

    def __init__(self, old: list[Stamped], new: list[Piece]) -> None:
        self.old, self.new = old, new
        self.kept: dict[int, list[int]] = {}
        self.edited: dict[int, list[int]] = {}
        before, after = [each.digest for each in old], [digest(each.text) for each in new]
        gaps = []
        for change, *bounds in SequenceMatcher(None, before, after, autojunk=len(new) > 2000).get_opcodes():
            was, now = range(*bounds[:2]), range(*bounds[2:])
            if change == "equal":
                self.kept |= {a: [b] for a, b in zip(was, now, strict=True)}
            else:
                gaps.append((was, now))
        self._free = {b for _, now in gaps for b in now}
        self._find_moves(before, after)
        self._find_moved_breaks()
        for was, now in gaps:
            self._find_edits([a for a in was if a not in self.kept], [b for b in now if b in self._free])

    def _find_moves(self, before: list[int], after: list[int]) -> None:
        places = defaultdict(list)
        for b in sorted(self._free, reverse=True):
            places[after[b]].append(b)
        for a, key in enumerate(before):
            if a not in self.kept and places[key]:
                self.kept[a] = [places[key].pop()]
                self._free -= {*self.kept[a]}

    def _find_moved_breaks(self) -> None:
        """Paragraphs that were split or joined: the same words, end to end, with other breaks."""
        lost = [a for a in range(len(self.old)) if a not in self.kept]
        if len(lost) * len(self._free) > MAX_REBREAKS_TRIED:
            return
        for _, run in groupby(enumerate(sorted(self._free)), lambda each: each[1] - each[0]):
            starts, text = {}, ""
            for _, b in run:
                starts[len(text)] = b
                text += f"{self.new[b].text} "
            for start, b in starts.items():
                if b in self._free:
                    self._tile(text, start, starts, lost)

    def _tile(self, text: str, at: int, starts: dict[int, int], lost: list[int]) -> None:
        found: dict[int, list[int]] = {}
        first = starts[at]
        while not found or (at < len(text) and at not in starts):
            for a in lost:
                end = at + self.old[a].length
                fits = a not in found and a not in self.kept and text[end : end + 1] == " "
                if fits and digest(text[at:end]) == self.old[a].digest:
                    break
            else:
                return
            last = max(b for start, b in starts.items() if start < end)
            found[a], at = list(range(first, last + 1)), end + 1
            first = starts.get(at, last)
        self.kept |= found
        self._free -= {b for places in found.values() for b in places}

    def _find_edits(self, was: list[int], now: list[int]) -> None:
        before = [(self.old[a].kind, self.old[a].length) for a in was]
        after = [(self.new[b].kind, len(self.new[b].text)) for b in now]
        for a, b in pair(before, after, joins=False):
            self.edited[was[a]] = [now[b]]
            self._free.remove(now[b])
