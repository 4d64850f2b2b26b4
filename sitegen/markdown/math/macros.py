r"""TeX macros: reading `\newcommand` and its kin, and expanding them within a limit."""

import re
from typing import NamedTuple

from sitegen.markdown.patterns import regex

MAX_EXPANSIONS = 2_000
MAX_FORMULA = 20_000

DEFINERS = frozenset(
    ["\\newcommand", "\\renewcommand", "\\providecommand", "\\DeclareMathOperator", "\\def"],
)
GROUP = r"\{((?:[^{}]|\{[^{}]*+\})*+)\}"  # an argument, which may hold braces one level deep
_TOKEN = regex(r"\\[a-zA-Z]+|\\.|#[1-9]|.", re.DOTALL)
_COMMAND_WORD = regex(r"\\[a-zA-Z]+")


class TexError(Exception):
    """`near` is a piece of the author's TeX that the fault should point at, and `before` leads up to it."""

    def __init__(self, message: str, near: str = "", before: str = "") -> None:
        super().__init__(message)
        self.near = near
        self.before = before


class Definition(NamedTuple):
    body: tuple[str, ...]
    arguments: int
    default: tuple[str, ...] | None = None  # of the first argument, which is then optional


def definition(body: str) -> Definition:
    """Takes as many arguments as the body names."""
    tokens = tuple(_TOKEN.findall(body))
    return Definition(tokens, max((int(t[1]) for t in tokens if t[0] == "#" and len(t) == 2), default=0))


def expand(tex: str, macros: dict[str, Definition]) -> tuple[str, dict[str, Definition]]:
    """The formula without macros or definitions, and the macros that it defines."""
    pending = _TOKEN.findall(tex)[::-1]
    defined: dict[str, Definition] = {}
    done: list[str] = []
    expansions = size = 0
    while pending:
        token = pending.pop()
        if token in DEFINERS:
            name, made = _read_definition(token, pending)
            if token != "\\providecommand" or name not in macros:
                defined[name] = made
        elif macro := defined.get(token) or macros.get(token):
            body = _substituted(token, macro, pending)
            expansions += 1
            size += len(body)
            if expansions > MAX_EXPANSIONS or size > 5 * MAX_FORMULA:
                raise TexError(
                    f"{token} expands past the limit of {MAX_EXPANSIONS:,} steps and {MAX_FORMULA:,} "
                    "characters; does it use itself?",
                    token,
                )
            pending += reversed(body)
        else:
            if done and token.isalpha() and _COMMAND_WORD.fullmatch(done[-1]):
                done.append(" ")
            done.append(token)
    return "".join(done), defined


def _substituted(name: str, macro: Definition, pending: list[str]) -> list[str]:
    arguments = []
    if macro.default is not None:
        given = _optional(name, pending)
        arguments.append(list(macro.default) if given is None else given)
    while len(arguments) < macro.arguments:
        arguments.append(_argument(name, pending))
    by_parameter = {f"#{number}": argument for number, argument in enumerate(arguments, 1)}
    body: list[str] = []
    for token in macro.body:
        body += by_parameter.get(token, (token,))
        if len(body) > 5 * MAX_FORMULA:
            break
    return body


def _peek(pending: list[str]) -> str:
    while pending and pending[-1].isspace():
        pending.pop()
    return pending[-1] if pending else ""


def _argument(name: str, pending: list[str]) -> list[str]:
    if _peek(pending) in ("", "}"):
        raise TexError(f"{name} lacks an argument", name)
    return _until("}", name, pending) if pending[-1] == "{" else [pending.pop()]


def _optional(name: str, pending: list[str]) -> list[str] | None:
    return _until("]", name, pending) if _peek(pending) == "[" else None


def _until(closer: str, name: str, pending: list[str]) -> list[str]:
    pending.pop()
    tokens: list[str] = []
    depth = 0
    while pending:
        token = pending.pop()
        if token == closer and not depth:
            return tokens
        depth += (token == "{") - (token == "}")
        tokens.append(token)
    raise TexError(f"an argument of {name} is never closed; add {closer}", name)


def _read_definition(definer: str, pending: list[str]) -> tuple[str, Definition]:
    star = pending.pop() if _peek(pending) == "*" else ""
    name = "".join(_argument(definer, pending)).strip()
    if not re.fullmatch(r"\\(?:[a-zA-Z]+|\d)", name):
        raise TexError(f"{definer} needs a name of letters, as in {definer}{{\\name}}{{…}}", definer)
    if definer == "\\DeclareMathOperator":
        return name, Definition(("\\operatorname", *star, "{", *_argument(definer, pending), "}"), 0)
    if definer == "\\def":
        count = 0
        while _peek(pending) == f"#{count + 1}":
            count += bool(pending.pop())
        return name, Definition(tuple(_argument(definer, pending)), count)
    declared = "".join(_optional(definer, pending) or "0").strip()
    if not re.fullmatch("[0-9]", declared):
        raise TexError(f"the number of arguments of {name} must be from 0 to 9", definer)
    default = _optional(definer, pending)
    body = tuple(_argument(definer, pending))
    if any(token[0] == "#" and token[1:] > declared for token in body):
        raise TexError(f"{name} uses more arguments than it declares; write [n] after its name", definer)
    return name, Definition(body, int(declared), None if default is None else tuple(default))
