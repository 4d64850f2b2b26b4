"""How an article's code is run and shown: the keys that site.yaml and front matter share."""

from sitegen.load.fields import Fields

# Each takes true or false, and these words besides.
CELL_DEFAULTS: dict[str, tuple[str, ...]] = {
    "enabled": (),
    "eval": (),
    "echo": ("fenced",),
    "include": (),
    "output": ("asis",),
    "warning": (),
    "error": (),
    "code-fold": ("show",),
}
EXECUTION_KEYS = ("execute", "freeze", "code-summary", *CELL_DEFAULTS)


def read_execution(fields: Fields, freeze: bool, inherited: dict[str, str]) -> tuple[bool, dict[str, str]]:
    """Whether results are frozen, and the cells' defaults. A key may stand under `execute` or beside it."""
    fields.lift("execute", EXECUTION_KEYS[1:])
    own = {key: word for key, words in CELL_DEFAULTS.items() if (word := fields.choice(key, words))}
    if summary := fields.prose("code-summary"):
        own["code-summary"] = summary.text
    frozen = fields.choice("freeze", ("auto",))
    return freeze if frozen is None else frozen != "false", inherited | own
