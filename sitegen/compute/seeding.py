"""The shared random generators start from one seed, so that two builds agree."""

import ast
import inspect
import random
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial

import numpy.random

SEED = 0


def seed() -> None:
    random.seed(SEED)
    numpy.random.seed(SEED)


def point_out_unseeded(tree: ast.AST, path: str) -> None:
    for call in (node for node in ast.walk(tree) if isinstance(node, ast.Call)):
        if not (call.args or call.keywords) and ast.unparse(call.func).endswith("default_rng"):
            print(f"{path}:{call.lineno}: give default_rng a seed, or each build will draw other numbers")


def bookmark(variables: Iterable[object]) -> Callable[[], None]:
    """Gives a function that rewinds to this moment the shared generators, and those among `variables`."""
    rewinds: list[Callable[[], object]] = [
        partial(random.setstate, random.getstate()),
        partial(numpy.random.set_state, numpy.random.get_state(legacy=False)),
    ]
    for each in variables:
        if type(each) is random.Random:
            rewinds.append(partial(each.setstate, each.getstate()))
        elif isinstance(each, numpy.random.RandomState):
            rewinds.append(partial(each.set_state, each.get_state(legacy=False)))
        elif isinstance(each, numpy.random.Generator):
            rewinds.append(partial(setattr, each.bit_generator, "state", each.bit_generator.state))

    def rewind() -> None:
        for each in rewinds:
            each()

    return rewind


def repeating(plot: Callable[..., object]) -> Callable[..., object]:
    """Each call draws the same numbers: from the shared generators, and from those that `plot` names."""
    variables = []
    if inspect.isfunction(plot):
        variables = [plot.__globals__[name] for name in plot.__code__.co_names if name in plot.__globals__]
        for cell in plot.__closure__ or ():
            with suppress(ValueError):  # a variable that has no value yet
                variables.append(cell.cell_contents)
    rewind = bookmark(variables)

    def repeat(*arguments: object, **choices: object) -> object:
        rewind()
        return plot(*arguments, **choices)

    return repeat
