"""What a finished computation depends on, and whether any of it has changed since."""

from collections.abc import Callable, Iterable
from pathlib import Path

from msgspec import Struct

from sitegen.compute.jobs import Aspect, Note, Read, Wrote
from sitegen.compute.paths import kind, look
from sitegen.diagnostics import display_path

Digest = Callable[[str], str | None]


class Input(Struct, frozen=True, array_like=True):
    aspect: Aspect
    path: str
    state: list[str]


class Survey(Struct):
    inputs: list[Input]
    writes: set[str]  # those of `inputs` that Python wrote
    moved: set[str]  # changed during the run, though Python wrote none of them
    appeared: set[str]  # those of `moved` that were not there before


def state(aspect: Aspect, path: str, digest: Digest) -> list[str]:
    if aspect != "content":
        return look(aspect, path)
    found = kind(path)
    return [found, digest(path) or ""] if found == "file" else [found]


def survey(notes: list[Note], digest: Digest) -> Survey:
    """Inputs as they stand after the run, so that what the script itself wrote is no change."""
    written = {note.path for note in notes if isinstance(note, Wrote)}
    reads: dict[tuple[Aspect, str], list[str]] = {}
    for note in notes:
        if isinstance(note, Read):
            reads.setdefault((note.aspect, note.path), note.seen)  # the first, of all the script's processes
    found = Survey([], {path for _, path in reads} & written, set(), set())

    def is_own(path: str) -> bool:
        return path in written or any(str(parent) in written for parent in Path(path).parents)

    for (aspect, path), seen in reads.items():
        now = state(aspect, path, digest)
        if aspect in ("listing", "tree"):
            found.moved.update(set(seen) ^ set(now))
            found.appeared.update(new := set(now) - set(seen))
            if aspect == "tree":
                unread = (file for file in sorted(new) if ("content", file) not in reads)
                found.inputs += [Input("content", file, state("content", file, digest)) for file in unread]
        elif look(aspect, path) != seen:  # after the digest, so that no edit can fall between the two
            found.moved.add(path)
            if seen == ["missing"]:
                found.appeared.add(path)
        if now != ["missing"] or not is_own(path):
            found.inputs.append(Input(aspect, path, now))
    found.moved = {path for path in found.moved if not is_own(path)}
    return found


def first_change(
    inputs: Iterable[Input], current: Callable[[Aspect, str], list[str]], root: Path
) -> str | None:
    for known in inputs:
        now = current(known.aspect, known.path)
        if now == known.state:
            continue
        if known.aspect in ("listing", "tree"):
            path = min(set(now) ^ set(known.state), default=known.path)
            change = "is new" if path in now else "is gone"
        else:
            path = known.path
            change = (
                "is new" if known.state == ["missing"] else "is gone" if now == ["missing"] else "changed"
            )
        return f"{display_path(Path(path), root)} {change}"
    return None
