"""Reading the text files that authors write."""

import os
from pathlib import Path
from unicodedata import normalize

from sitegen.diagnostics import Fault, FaultError

MAX_TEXT_BYTES = 20_000_000


def read_text(file: Path | str, name: str) -> str:
    """UTF-8 with any byte-order mark, line ending or accent form, as composed text with LF."""
    try:
        if os.path.getsize(file) > MAX_TEXT_BYTES:
            raise FaultError(
                Fault(name, 0, f"larger than the limit of {MAX_TEXT_BYTES // 10**6} MB; split it")
            )
        with open(file, "rb", buffering=0) as stream:
            raw = stream.read()
    except OSError as error:
        raise FaultError(Fault(name, 0, f"cannot read this file: {error.strerror}")) from None
    try:
        text = raw.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = raw.count(b"\n", 0, error.start) + 1
        raise FaultError(Fault(name, line, "this is not UTF-8 text; save the file as UTF-8")) from None
    return normalize("NFC", text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text)
