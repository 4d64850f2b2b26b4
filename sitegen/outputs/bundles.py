"""Jupyter's display protocol: the best of the forms in which an object offers itself."""

import base64
import io
import json
import re
from collections.abc import Mapping
from typing import Any

from sitegen.model import Output
from sitegen.outputs.charts import chart_in_bundle, loads_plotly
from sitegen.outputs.html_tables import frame_in_html
from sitegen.outputs.streams import as_printed

_IMAGES = {"image/svg+xml": ".svg"} | {f"image/{name}": f".{name}" for name in ("png", "jpeg", "gif", "webp")}
_WIDGET = "application/vnd.jupyter.widget-view+json"
_PROGRESS_BAR = re.compile(r"\d%[|…]|\[00:00|Progress\(")
_REQUIRE_JS = re.compile(r"<script\b.*?\brequire(?:js)?(?:\.config)?\(", re.DOTALL)
# What a plotting call returns, which a notebook prints above the plot.
_HANDLE = re.compile(
    r"(?:[\[({]|array\(|'\w+': )*+"
    r"(?:<(?:matplotlib\.|mpl_toolkits\.|Axes|seaborn\.|Figure size|sklearn\.metrics\._plot)|Text\()"
    r"|.*<\w+Container object of \d+ artists>\)?\Z",
    re.DOTALL,
)


def from_bundle(bundle: Mapping[str, Any], metadata: Mapping[str, Any]) -> Output | None:
    """None for what was never meant for readers."""
    html, plain = joined(bundle.get("text/html")), joined(bundle.get("text/plain"))
    if found := chart_in_bundle(bundle, html) or frame_in_html(html):
        return found
    if loads_plotly(html):
        return None
    if html.strip() and not _REQUIRE_JS.search(html):
        return Output("html", html)
    if markdown := joined(bundle.get("text/markdown")):
        return Output("markdown", markdown)
    if tex := joined(bundle.get("text/latex")).strip():
        is_inline = tex.count("$") == 2 and tex[0] == tex[-1] == "$"
        return Output("markdown", f"${tex}$" if is_inline else tex)
    if picture := image_in_bundle(bundle, metadata):
        return picture
    if _HANDLE.match(plain) or (_WIDGET in bundle and _PROGRESS_BAR.search(plain)):
        return None
    if html.strip() or _WIDGET in bundle or "application/javascript" in bundle:
        return Output("unshown", "it works only inside Jupyter")
    if "text/html" in bundle:  # empty, as a progress bar leaves it
        return None
    if "application/json" in bundle:
        plain = json.dumps(bundle["application/json"], indent=2, ensure_ascii=False)
    return Output("text", as_printed(plain)) if plain.strip() else None


def image_in_bundle(bundle: Mapping[str, Any], metadata: Mapping[str, Any]) -> Output | None:
    if not (kind := next((kind for kind in _IMAGES if kind in bundle), None)):
        return None
    from PIL import Image

    data = bundle[kind]
    try:
        if not isinstance(data, bytes):
            text = joined(data)
            data = text.encode() if text.lstrip().startswith("<") else base64.b64decode(text)
        width, height = (0, 0) if _IMAGES[kind] == ".svg" else Image.open(io.BytesIO(data)).size
    except (ValueError, OSError, Image.DecompressionBombError):
        return Output("unshown", "its image is damaged")
    match metadata.get(kind):
        case {"width": int(shown)} if width:  # as for a picture drawn at twice its size
            width, height = shown, round(height * shown / width)
    return Output("image", base64.b64encode(data).decode(), suffix=_IMAGES[kind], width=width, height=height)


def joined(text: object) -> str:
    """A notebook's file holds text either whole or as a list of lines."""
    whole = "".join(map(str, text)) if isinstance(text, list) else text if isinstance(text, str) else ""
    return whole.encode(errors="replace").decode()
