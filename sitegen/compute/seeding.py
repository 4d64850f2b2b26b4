"""Randomness that the author did not seed starts from one seed, so that two builds agree."""

import importlib.util
import inspect
import os
import random
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

SEED = 0
_NUMPY = "numpy.random"


class Seeding:
    def __init__(self) -> None:
        self._entropy = random.Random(SEED)  # for each `default_rng()` that is given no seed

    def seed(self) -> None:
        """For the rest of this process's life. NumPy is seeded when, and if, it loads."""
        random.seed(SEED)
        if hasattr(os, "register_at_fork"):  # or every process of a pool would draw the same numbers
            os.register_at_fork(after_in_child=self._entropy.seed)
        if numpy_random := sys.modules.get(_NUMPY):
            self._seed_numpy(numpy_random)
        else:
            sys.meta_path.insert(0, self)

    def repeating(self, plot: Callable[[Any, Any], object]) -> Callable[[Any, Any], object]:
        """Each call draws the same numbers: from the shared generators, and from those that `plot` names."""
        numpy_random = importlib.import_module(_NUMPY)
        generators: list[Any] = [random, self._entropy, numpy_random]
        if inspect.isfunction(plot):
            generators += [
                plot.__globals__[name] for name in plot.__code__.co_names if name in plot.__globals__
            ]
            for cell in plot.__closure__ or ():
                with suppress(ValueError):  # a variable that has no value yet
                    generators.append(cell.cell_contents)
        rewinds = []
        for each in generators:
            if each is random or type(each) is random.Random:
                rewinds.append(partial(each.setstate, each.getstate()))
            elif each is numpy_random or isinstance(each, numpy_random.RandomState):
                rewinds.append(partial(each.set_state, each.get_state(legacy=False)))
            elif isinstance(each, numpy_random.Generator):
                rewinds.append(partial(setattr, each.bit_generator, "state", each.bit_generator.state))

        def repeat(ax: object, words: object) -> object:
            for rewind in rewinds:
                rewind()
            return plot(ax, words)

        return repeat

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        if name != _NUMPY:
            return None
        sys.meta_path.remove(self)
        spec: Any = importlib.util.find_spec(name)
        execute = spec.loader.exec_module

        def execute_and_seed(module: ModuleType) -> None:
            execute(module)
            self._seed_numpy(module)

        spec.loader.exec_module = execute_and_seed
        return spec  # type: ignore[no-any-return]

    def _seed_numpy(self, module: ModuleType) -> None:
        module.seed(SEED)
        module.bit_generator.randbits = self._entropy.getrandbits
