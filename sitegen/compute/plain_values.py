"""Turning what a script hands over into plain values and JSON, without importing NumPy or pandas."""

import dataclasses
import datetime
import enum
import json
import math
import numbers
import sys
from collections.abc import Mapping
from decimal import Decimal
from typing import Any
from unicodedata import normalize

import msgspec

from sitegen.compute.phrasebook import Phrasebook
from sitegen.diagnostics import InputError
from sitegen.i18n.language import Language
from sitegen.model import Day, Translated, Value

Text = str | Mapping[str, str]


class Translator:
    """Picks one language's text out of several."""

    def __init__(self, languages: list[Language], pages: list[str]) -> None:
        self.languages = languages
        self.phrases = Phrasebook()
        self.wordless: list[str] = []
        self.pages = pages

    def pick(self, texts: Mapping[str, str], language: Language) -> str:
        if not texts or not all(isinstance(part, str) for pair in texts.items() for part in pair):
            raise InputError('a dict here holds one text for each language, as in {"en": "…", "pt": "…"}')
        code = language.code
        text = texts.get(code, texts.get(code.replace("-", "_")))
        # A language that the article is not written in needs no words of its own.
        if text is None and code in self.pages:
            raise InputError(f"there is text for {', '.join(texts)} but none for '{code}'; add it")
        if text is None and code not in self.wordless:
            self.wordless.append(code)
        return _clean(self.phrases.reword(next(iter(texts.values())) if text is None else text, code))

    def by_language(self, text: object) -> dict[str, str]:
        if isinstance(text, Mapping):
            return {language.code: self.pick(text, language) for language in self.languages}
        if not isinstance(text, str):
            raise InputError(f"expected text, or a dict of text by language, not {kind_of(text)}")
        return {each.code: _clean(self.phrases.reword(text, each.code)) for each in self.languages}


def kind_of(thing: object) -> str:
    return "None" if thing is None else f"a value of type {type(thing).__name__}"


def is_boolean(thing: object) -> bool:
    return isinstance(_scalar(thing), bool)


def to_value(thing: object, translator: Translator) -> Value:
    match value := _scalar(thing):
        case None | bool():
            return value
        case int() if abs(value) >= 2**63:
            raise InputError("this whole number is too large to keep exactly; give float(…) or str(…) of it")
        case int():
            return value
        case float() if math.isnan(value):
            return None
        case float():
            # A float32 0.145 must round as 0.145, not as 0.14499999.
            return float(str(thing)) if _dtype_kind(thing) == "f" else value
        case str() if translator.phrases.are_in(value):
            return Translated(translator.by_language(value))
        case str():
            return _clean(value)
        case datetime.date():
            return Day(datetime.date(value.year, value.month, value.day))
        case Mapping():
            return Translated(translator.by_language(value))
    if hasattr(thing, "start_time"):  # a pandas period, such as 2026Q1
        return str(thing)
    if getattr(thing, "shape", None) in ((1,), (1, 1)):
        raise InputError(f"a page cannot show {kind_of(thing)}; give its one element, with .item()")
    raise InputError(
        f"a page cannot show {kind_of(thing)}; give one number, a text, a date, None or texts by language"
    )


def to_json(payload: object) -> str:
    try:
        plain = _jsonable(payload)
    except RecursionError:
        raise InputError("this data holds itself, or is nested too deeply for JSON") from None
    return _encodable(json.dumps(plain, ensure_ascii=False, allow_nan=False, separators=(",", ":")))


def frame_columns(thing: Any) -> dict[Any, list[object]] | None:
    """The columns of a pandas or polars data frame, with an index that says more than the row's number."""
    if hasattr(type(thing), "collect"):
        raise InputError("this data frame is lazy; give its .collect()")
    if not hasattr(thing, "columns"):
        return None
    columns = []
    if hasattr(thing, "iloc"):
        if any(thing.index.names) or thing.index.dtype.kind != "i":
            levels = enumerate(thing.index.names)
            columns = [(name or " " * level, thing.index.get_level_values(level)) for level, name in levels]
        columns += thing.items()
    else:
        columns = [(name, thing[name]) for name in thing.columns]
    if len(dict(columns)) < len(columns):
        raise InputError("this data frame has two columns of the same name; rename one")
    # By way of NumPy, a float32 stays one.
    return {
        name: list(cells.to_numpy() if str(cells.dtype).lower() == "float32" else cells)
        for name, cells in columns
    }


def _jsonable(thing: Any) -> object:
    match value := _scalar(thing):
        case None | int() | str():
            return value
        case float():
            return value if math.isfinite(value) else None
        case datetime.date():
            return value.isoformat()
        case Mapping():
            plain = {_key(key): _jsonable(item) for key, item in value.items()}
            if len(plain) < len(value):
                raise InputError("two keys of this data are the same once written as JSON text")
            return plain
        case list() | tuple() | range():
            return [_jsonable(item) for item in value]
        case msgspec.Struct():
            return _jsonable(msgspec.structs.asdict(value))
    if dataclasses.is_dataclass(thing):
        return {field.name: _jsonable(getattr(thing, field.name)) for field in dataclasses.fields(thing)}
    if (columns := frame_columns(thing)) is not None:
        return _jsonable(columns)
    if hasattr(thing, "__array__") and hasattr(thing, "__len__"):
        return _jsonable(thing.tolist() if _dtype_kind(thing) in ("b", "i", "u", "f") else list(thing))
    raise InputError(f"JSON cannot hold {kind_of(thing)}; use dicts, lists, arrays, numbers and text")


def _key(key: object) -> str:
    plain = _jsonable(key)
    if plain is None or isinstance(plain, list | dict):
        raise InputError(f"{key!r} cannot be a key in JSON; use text or a finite number")
    return plain if isinstance(plain, str) else json.dumps(plain)


def _scalar(thing: Any) -> object:
    """Python's own kind of a number, a date or a missing value; anything else as it is."""
    if thing is None or type(thing) in (bool, int, float, str):
        return thing
    pandas, masks = sys.modules.get("pandas"), sys.modules.get("numpy.ma")
    if (pandas and (thing is pandas.NA or thing is pandas.NaT)) or (masks and thing is masks.masked):
        return None
    if isinstance(thing, enum.Enum):
        return _scalar(thing.value)
    if _dtype_kind(thing) == "m":
        return thing  # NumPy counts a duration among the integers, in a unit of its own choice
    if _dtype_kind(thing) and getattr(thing, "ndim", None) == 0:
        thing = (thing.astype("datetime64[us]") if _dtype_kind(thing) == "M" else thing).item()
    if isinstance(thing, numbers.Integral):
        return thing if isinstance(thing, bool) else int(thing)
    return float(thing) if isinstance(thing, numbers.Real | Decimal) else thing


def _dtype_kind(thing: object) -> str:
    return getattr(getattr(thing, "dtype", None), "kind", "")


def _clean(text: str) -> str:
    return _encodable(normalize("NFC", str(text)))


def _encodable(text: str) -> str:
    try:
        text.encode()
    except UnicodeEncodeError:
        raise InputError("this text holds undecoded bytes; read its file with the right encoding") from None
    return text
