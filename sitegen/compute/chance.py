"""Randomness that the author did not seed starts from one seed, so that two builds agree."""

import importlib.util
import os
import random
import sys
from collections.abc import Callable
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

SEED = 0
_NUMPY = "numpy.random"


class Chance:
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

    def bookmark(self) -> Callable[[], None]:
        """Gives a function that winds the shared generators back to where they stand now."""
        numpy_random = importlib.import_module(_NUMPY)
        states = [(each.setstate, each.getstate()) for each in (random, self._entropy)]
        states.append((numpy_random.set_state, numpy_random.get_state()))

        def rewind() -> None:
            for restore, state in states:
                restore(state)

        return rewind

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
