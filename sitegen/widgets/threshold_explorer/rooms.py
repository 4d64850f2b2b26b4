"""Unseen texts as long as each sentence can get, to hold its room before the data comes and as it changes."""

import re
from collections.abc import Mapping
from typing import Any

from sitegen.i18n.language import Language

_FIELD = re.compile(r"\{(\w+)\}")
_VIEW_LINES = {"curves": ["few", "band"], "pr": ["pr_projected"], "cost": ["cheaper", "dearer"]}


def rooms(
    script: Mapping[str, Any], rows: int, split: str, features: set[str], language: Language
) -> dict[str, list[str]]:
    words, titles = script["words"], script["titles"]
    items, positives, negatives = (script["nouns"][name][-1] for name in ("items", "positives", "negatives"))
    count = "0" * len(language.integer(rows))
    titled = [title for key, title in titles.items() if len(titles) > 1 or title != key]
    samples = {
        "base": words["sentence.every"].replace("{base}", f"{count}\xa0{items}"),
        "count": f"{count}\xa0{items}",
        "tp": f"000\xa0{positives}",
        "fp": f"000\xa0{negatives}",
        "fn": f"000\xa0{positives}",
        "title": f" ({max(titled, key=len)})" if titled else "",
        "split": words[f"split.{split}"],
        "metric": words["flagged"],
        "items": items,
        "positives": positives,
    }

    def filled(key: str, **own: str) -> str:
        return _FIELD.sub(lambda field: (samples | own).get(field[1], "00.00%"), words[key])

    flagged = filled("sentence.many", count=count)
    one = f"0\xa0{script['nouns']['positives'][0]}"
    notices = ("observed", "projected", "precision", "recall", "optimistic", "missed", "thin")
    implied = "implied.miss" if "statistics" in features else "implied.miss_raw"
    return {
        "sentence": [
            f"{flagged}\n{filled('sentence.missed')}",
            f"{flagged}\n{filled('sentence.rarely', fn=one)}",
        ],
        "notice": [*(filled(f"notice.{name}") for name in notices), filled("unmet")],
        "implied": [filled(implied if "probabilities" in features else "unscaled")],
        "review": [filled("review")],
        "gain": [filled("gain.some")] if "statistics" in features and not script["amounts"] else [],
        "projection": [filled("projection.observed"), filled("projection.moved")],
        **{
            view: [filled(f"view.{line}") for line in (view, *_VIEW_LINES.get(view, []))]
            for view in script["choices"]["view"]
        },
    }
