r"""siunitx's numbers and units: `\num`, `\SI`, `\qty`, `\si`, `\unit`, `\ang` and their ranges."""

import re

from sitegen.i18n.language import Language
from sitegen.markdown.math.macros import GROUP, TexError
from sitegen.markdown.patterns import regex

# The arguments of each: a number or a unit.
_SHAPES = {
    "num": "n", "ang": "n", "si": "u", "unit": "u", "SI": "nu", "qty": "nu",
    "numrange": "nn", "SIrange": "nnu", "qtyrange": "nnu",
}  # fmt: skip
QUANTITY_COMMANDS = frozenset(f"\\{name}" for name in _SHAPES)

_COMMAND = regex(rf"\\({'|'.join(_SHAPES)})(?![a-zA-Z])\s*(\[[^\[\]]*\])?")
_ARGUMENT = regex(rf"\s*{GROUP}")
_NUMBER = regex(
    r"(?P<kept>\\val\s*\{[^{}]*\})"
    r"|(?=[.,]?\d)(?P<whole>\d*)(?:[.,](?P<decimals>\d*))?(?:[eEdD](?P<power>[-+]?\d{1,9}))?"
)
_UNIT_PIECE = regex(r"\\(tothe|raiseto)\s*\{([^{}]*)\}|\\([a-zA-Z]+)|\S")
_PREFIXES = "pico:p nano:n micro:µ milli:m centi:c deci:d hecto:h kilo:k mega:M giga:G tera:T peta:P"
_UNITS = (
    "metre:m meter:m second:s gram:g kilogram:kg ampere:A kelvin:K mole:mol candela:cd hertz:Hz newton:N "
    "pascal:Pa joule:J watt:W volt:V ohm:Ω coulomb:C farad:F henry:H siemens:S tesla:T weber:Wb lumen:lm "
    "lux:lx becquerel:Bq gray:Gy sievert:Sv radian:rad steradian:sr litre:L liter:L tonne:t hectare:ha "
    "minute:min hour:h day:d bar:bar decibel:dB electronvolt:eV dalton:Da angstrom:Å byte:B bit:bit "
    "degree:° degreeCelsius:°C celsius:°C percent:\\% us:µs um:µm"
)
_PREFIX, _UNIT = (dict(pair.split(":") for pair in names.split()) for names in (_PREFIXES, _UNITS))
# siunitx's abbreviations, such as \km and \MHz.
_SHORT = regex(rf"[pnmckMGT]?(?:{'|'.join(filter(str.isalpha, _UNIT.values()))}|Wh|l)")
_POWERS = {"square": "2", "cubic": "3", "squared": "2", "cubed": "3"}


def spell_out(tex: str, language: Language) -> str:
    """Plain TeX, with numbers as the page's language writes them."""
    done, position = [], 0
    while command := _COMMAND.search(tex, position):
        name, parts, end = command[1], [], command.end()
        if command[2] and "round" in command[2]:
            raise TexError(f"\\{name} does not round here; type the number as it should show", command[0])
        for kind in _SHAPES[name]:
            if not (argument := _ARGUMENT.match(tex, end)):
                raise TexError(f"\\{name} lacks an argument; write it as in \\SI{{9.8}}{{m/s^2}}", command[0])
            parts.append(_number(argument[1], language) if kind == "n" else _unit(argument[1]))
            end = argument.end()
        unit = parts.pop() if _SHAPES[name].endswith("u") else r"\mathrm{°}" * (name == "ang")
        space = r"\," if parts and unit and unit != r"\mathrm{°}" else ""
        done += [tex[position : command.start()], "{", r"\text{–}".join(parts), space, unit, "}"]
        position = end
    return "".join(done) + tex[position:]


def _number(typed: str, language: Language) -> str:
    point = "{,}" if language.decimal_mark == "," else "."

    def spelt(found: re.Match[str]) -> str:
        if found["kept"]:
            return found[0]
        whole, decimals = found["whole"] or "0", found["decimals"]
        if len(whole) > 4:
            whole = r"\,".join([whole[max(0, end - 3) : end] for end in range(len(whole), 0, -3)][::-1])
        power = found["power"] and rf"\times 10^{{{int(found['power'])}}}"
        return whole + (point + decimals if decimals else "") + (power or "")

    return _NUMBER.sub(spelt, typed.replace("{,}", ",").replace("+-", r"\pm "))


def _unit(typed: str) -> str:
    """Named units, as in \\kilo\\metre\\per\\second, or typed ones, as in km/s and kg.m."""
    names = re.findall(r"\\([a-zA-Z]+)", typed)
    if not names:
        return r"\mathrm{" + re.sub(r"[.~]", r"\\,", typed) + "}"
    units: list[tuple[str, str, str]] = []  # the symbol, and the sign and size of its power
    prefix = sign = power = ""
    for piece in _UNIT_PIECE.finditer(typed):
        name = piece[1] or piece[3] or ""
        if name in _PREFIX:
            prefix = _PREFIX[name]
        elif name == "per" or piece[0] == "/":
            sign = "-"
        elif name in ("square", "cubic", "raiseto"):
            power = piece[2] or _POWERS[name]
        elif name in ("squared", "cubed", "tothe") and units:
            units[-1] = (*units[-1][:2], piece[2] or _POWERS[name])
        elif name in _UNIT or _SHORT.fullmatch(name):
            units.append((prefix + _UNIT.get(name, name), sign, power))
            prefix = sign = power = ""
        elif piece[0] not in ".~":
            raise TexError(f"unknown unit {piece[0]}; type the whole unit, as in \\si{{km/h}}", piece[0])
    return r"\,".join(
        rf"\mathrm{{{symbol}}}" + (f"^{{{sign}{size or 1}}}" if sign or size else "")
        for symbol, sign, size in units
    )
