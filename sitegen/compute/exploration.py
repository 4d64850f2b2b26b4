"""Calling an explored function for each combination of its parameters' choices."""

import inspect
import math
from collections.abc import Callable, Iterable, Mapping, Sized
from itertools import islice, product
from typing import Any

from sitegen.compute.plain_values import Translator, kind_of, to_value
from sitegen.compute.seeding import repeating
from sitegen.compute.words import Words
from sitegen.diagnostics import InputError, suggestion
from sitegen.model import Control, Day, Exploration, Figure, Translated, Value

MOST_STATES = 10_000
MOST_FIGURES = 300
FIGURE_OPTIONS = ("alt", "size", "rows", "columns")
CONTROL_OPTIONS = ("labels", "formats", "start")

Drawer = Callable[..., dict[str, Figure]]  # of a plotting function and FIGURE_OPTIONS


def explore(
    function: Callable[..., object], given: Mapping[str, Any], translator: Translator, draw: Drawer
) -> Exploration:
    """A parameter may take an option's name, such as `size`: the function's own signature decides."""
    signature = inspect.signature(function)
    draws = list(signature.parameters)[1:2] == ["t"] and "t" not in given
    known = (*CONTROL_OPTIONS, *(FIGURE_OPTIONS if draws else ()))
    options = {key: given[key] for key in known if key in given and key not in signature.parameters}
    choices = {key: _sized(key, each) for key, each in given.items() if key not in options}
    try:
        signature.bind(*("ax", "t") * draws, **choices)
    except TypeError as error:
        raise InputError(f"give a list of choices for each parameter, and no others: {error}") from None
    _check_count(choices, draws)
    settings = [_by_parameter(option, options.pop(option, {}), choices) for option in CONTROL_OPTIONS]
    found = Exploration([_control(name, each, translator, *settings) for name, each in choices.items()])

    repeat = repeating(function)  # states differ by their choices, not by chance
    for combination in product(*choices.values()):
        arguments = dict(zip(choices, combination, strict=True))
        try:
            if draws:
                state, figures = _with_figure(repeat, arguments, translator, draw, options)
                found.figures.append(figures)
            else:
                state = _values(repeat(**arguments), translator)
            _check_names(state, found)
        except Exception as error:
            where = "with " + ", ".join(f"{name}={choice}" for name, choice in arguments.items())
            if isinstance(error, InputError):
                error.args = (f"{error} ({where})",)
            error.add_note(where)
            raise
        found.states.append(state)
    return found


def _sized(name: str, choices: object) -> Any:
    if isinstance(choices, str) or not isinstance(choices, Iterable):
        raise InputError(f"give '{name}' a list of choices, such as [1, 2, 4], not {kind_of(choices)}")
    if isinstance(choices, set | frozenset):
        return sorted(choices)
    return choices if isinstance(choices, Sized) else list(islice(choices, 100 * MOST_STATES))


def _check_count(choices: Mapping[str, Sized], draws: bool) -> None:
    counts = [len(each) for each in choices.values()]
    if not counts or 0 in counts:
        raise InputError('there is nothing to choose; give choices, as in explore("bayes", ratio=[1, 2, 4])')
    if (total := math.prod(counts)) > (most := MOST_FIGURES if draws else MOST_STATES):
        factors = " × ".join(f"{count:,} for {name}" for name, count in zip(choices, counts, strict=True))
        raise InputError(
            f"these choices make {total:,} states ({factors}), and the most is {most:,}"
            f"{' with a figure' * draws}; give fewer choices"
        )


def _by_parameter(option: str, given: object, names: Mapping[str, object]) -> Mapping[str, Any]:
    if not isinstance(given, Mapping):
        raise InputError(f"{option} is a dict by parameter, as in {option}={{'{next(iter(names))}': …}}")
    if unknown := [str(name) for name in given if name not in names]:
        raise InputError(
            f"{option} names '{unknown[0]}', which has no choices{suggestion(unknown[0], names)}"
        )
    return given


def _control(
    name: str,
    choices: Any,
    translator: Translator,
    labels: Mapping[str, Any],
    formats: Mapping[str, str],
    starts: Mapping[str, object],
) -> Control:
    """A dict's keys are the choices, and its values what readers see of them."""
    values = [to_value(choice, translator) for choice in choices]
    titles = (
        [to_value(each, translator) for each in choices.values()] if isinstance(choices, Mapping) else values
    )
    keys = list(map(_key, values))
    if len(set(keys)) < len(keys):
        raise InputError(f"'{name}' has the choice {max(keys, key=keys.count)} twice; remove one")
    start = _key(to_value(starts[name], translator)) if name in starts else keys[0]
    if start not in keys:
        raise InputError(f"'{name}' cannot start at {start}, which is not one of its choices")
    filter = formats.get(name, "")
    for title in titles:
        translator.languages[0].format(title, filter)  # a filter that does not suit is a fault here
    label = to_value(labels.get(name, name.replace("_", " ")), translator)
    is_slider = all(type(value) in (int, float, Day) for value in values)
    return Control(name, label, dict(zip(keys, titles, strict=True)), filter, is_slider, keys.index(start))


def _key(value: Value) -> str:
    """How a link spells a choice, in every language."""
    match value:
        case Translated():
            return next(iter(value.texts.values()))
        case Day():
            return value.date.isoformat()
        case float():
            return f"{value:.12g}"  # np.arange gives 0.30000000000000004
    return str(value)


def _with_figure(
    function: Callable[..., object],
    arguments: Mapping[str, object],
    translator: Translator,
    draw: Drawer,
    options: Mapping[str, object],
) -> tuple[dict[str, Value], dict[str, Figure]]:
    """The function runs for each language, so words that it returns may be that language's own."""
    returned: dict[str, dict[str, Value]] = {}

    def plot(ax: object, t: Words) -> None:
        result = function(ax, t, **arguments)
        returned[t.language.code] = _values(result, translator) if isinstance(result, Mapping) else {}

    figures = draw(plot, **options)
    state = dict(next(iter(returned.values())))
    for name in state:
        by_language = {code: values.get(name) for code, values in returned.items()}
        if all(isinstance(text, str) for text in by_language.values()):
            state[name] = to_value(by_language, translator)
    return state, figures


def _values(result: object, translator: Translator) -> dict[str, Value]:
    if not isinstance(result, Mapping) or not all(isinstance(name, str) for name in result):
        raise InputError(f'return a dict of values by name, such as {{"tau": 0.2}}, not {kind_of(result)}')
    return {name: to_value(value, translator) for name, value in result.items()}


def _check_names(state: Mapping[str, Value], found: Exploration) -> None:
    if taken := [control.name for control in found.controls if control.name in state]:
        raise InputError(f"the function returns '{taken[0]}', which the page has as a parameter; rename it")
    if found.states and (odd := sorted(state.keys() ^ found.states[0].keys())):
        raise InputError(f"the function returns '{odd[0]}' for some choices only; return None for the rest")
