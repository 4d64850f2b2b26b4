"""The list, in the output folder, of the files that sitegen wrote there."""

from pathlib import Path

from sitegen.model import Blob

MANIFEST = ".sitegen"
HEADING = "Files that sitegen wrote here. It leaves any others alone."


def manifest_text(files: dict[str, Blob]) -> bytes:
    return "\n".join([HEADING, *(f"{name}\t{files[name].digest}" for name in sorted(files)), ""]).encode()


def read_manifest(out: Path) -> dict[str, str] | None:
    """Each file's digest by its name; empty where the list gives none. None if sitegen did not make `out`."""
    try:
        heading, *lines = (out / MANIFEST).read_text(encoding="utf-8").split("\n")
    except (FileNotFoundError, UnicodeDecodeError):
        return None
    entries = (line.rsplit("\t", 1) if "\t" in line else (line, "") for line in lines)
    inside = {
        name: digest for name, digest in entries if name and name[0] != "/" and ".." not in name.split("/")
    }
    return inside if heading == HEADING else None
