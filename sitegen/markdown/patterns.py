"""Regular expressions that are compiled when first used: most pages need few of them."""

import re
from typing import Any, cast


class _LatePattern:
    def __init__(self, pattern: str, flags: int) -> None:
        self.pattern, self._flags = pattern, flags

    def __getattr__(self, name: str) -> Any:
        """Runs once for each method, which is then found on the instance."""
        vars(self)[name] = method = getattr(re.compile(self.pattern, self._flags), name)
        return method


def regex(pattern: str, flags: int = 0) -> re.Pattern[str]:
    return cast(re.Pattern[str], _LatePattern(pattern, flags))
