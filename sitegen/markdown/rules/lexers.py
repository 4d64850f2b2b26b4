"""Finding Pygments' lexers, and making them faster without changing their tokens."""

import re
from itertools import groupby
from typing import Any

from pygments.lexer import Lexer
from pygments.lexers import get_all_lexers, get_lexer_by_name

Rule = tuple[Any, Any, Any]  # a pattern's `match`, an action and the next state

# Joining patterns renumbers their groups.
_BACK_REFERENCE = re.compile(r"\\[1-9]|\(\?\(")
_LEADING_FLAGS = re.compile(r"\A(?:\s*\(\?[aimsux]+\))+")
_GROUP = re.compile(r"(\\.|\[\^?\]?(?:\\.|[^\]\\])*\])|\((?!\?)", re.DOTALL)
_FLAGS = {"a": re.ASCII, "i": re.IGNORECASE, "m": re.MULTILINE, "s": re.DOTALL, "x": re.VERBOSE}
_NO_RULE: Rule = (re.compile("(?!)").match, None, None)
_FEW_RULES = 8


def find_lexer(language: str) -> Lexer | None:
    # For a name that it does not know, Pygments would search every installed package for plugins.
    known = any(language in aliases for _, aliases, _, _ in get_all_lexers(plugins=False))
    return get_lexer_by_name(language) if known else None


def join_rules(lexer: Lexer) -> None:
    """Pygments tries a state's patterns one by one at every token; after this, one pattern picks the rule."""
    if states := getattr(lexer, "_tokens", None):
        vars(lexer)["_tokens"] = _JoinedStates(states)


class _JoinedStates(dict[str, list[Rule]]):
    """Joins each state when the lexer first enters it."""

    def __init__(self, states: dict[str, list[Rule]]) -> None:
        self.states = states

    def __missing__(self, name: str) -> list[Rule]:
        return self.setdefault(name, _joined(self.states[name]))


def _scoped(rule: Rule) -> str:
    """The rule's pattern with its flags, or nothing if it cannot stand beside others."""
    pattern = getattr(rule[0], "__self__", None)
    if not isinstance(pattern, re.Pattern) or pattern.groupindex or _BACK_REFERENCE.search(pattern.pattern):
        return ""
    flags = "".join(letter for letter, flag in _FLAGS.items() if pattern.flags & flag)
    # Without its groups, a pattern that starts with the wrong character is passed over at once.
    bare = _GROUP.sub(lambda piece: piece[1] or "(?:", _LEADING_FLAGS.sub("", pattern.pattern))
    return "" if "x" in flags else f"(?{flags}:{bare})()"


def _joined(rules: list[Rule]) -> list[Rule]:
    """A run of rules becomes two: the first never matches, but puts the one that does in second place."""
    joined: list[Rule] = []
    for can_join, group in groupby(rules, lambda rule: bool(_scoped(rule))):
        run = list(group)
        joined += [_picker(run, joined), _NO_RULE] if can_join and len(run) > _FEW_RULES else run
    return joined


def _picker(run: list[Rule], joined: list[Rule]) -> Rule:
    match = re.compile("|".join(map(_scoped, run))).match
    place = len(joined) + 1

    def pick(text: str, *span: int) -> None:
        found = match(text, *span)
        joined[place] = run[found.lastindex - 1] if found and found.lastindex else _NO_RULE

    return pick, None, None
