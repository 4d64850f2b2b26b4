"""Plotly's and Altair's charts: their JSON, and the scripts that draw it."""

import functools
import importlib.util
import json
import re
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any

from sitegen.diagnostics import InputError
from sitegen.model import Output, OutputKind

_PLOTLY = "application/vnd.plotly.v1+json"
_VEGA = re.compile(r"application/vnd\.vega(?:lite)?\.v\d+[+.]json")
# Many notebooks hold a chart only as HTML, with a call that takes its JSON.
_PLOTLY_CALL = re.compile(r"""Plotly\.newPlot\(\s*["'][\w-]+["'],\s*(?=\[)""")
_PLOTLY_FRAMES = re.compile(r"""Plotly\.addFrames\(\s*["'][\w-]+["'],\s*(?=\[)""")
_VEGA_CALL = re.compile(r"""(?:\}\)\(|\bspec = )(?=\{\s*")""")
_COMMA = re.compile(r"\s*,\s*")
_MAP_TRACE = re.compile("(?:(?:scatter|choropleth|density)(map|mapbox)|scattergeo|choropleth)")
_ADDRESS_KEYS = {"plotly": ("geojson", "source"), "vega": ("url",)}
_ROWS = ("values", "datasets", "features", "customdata")
_PACKAGES = {"plotly": ("plotly", "plotly"), "vega": ("vl_convert", "vl-convert-python")}


def chart_output(kind: OutputKind, chart: object) -> Output:
    # By way of Python's reader, NaN and the infinities, which are not JSON, become null.
    plain = json.loads(json.dumps(chart), parse_constant=lambda _: None)
    text = json.dumps(plain, ensure_ascii=False, separators=(",", ":"))
    return Output(kind, text.encode(errors="replace").decode())


def chart_in_bundle(bundle: Mapping[str, Any], html: str) -> Output | None:
    if _PLOTLY in bundle:
        return chart_output("plotly", bundle[_PLOTLY])
    if kind := next(filter(_VEGA.fullmatch, bundle), None):
        return chart_output("vega", bundle[kind])
    read = json.JSONDecoder().raw_decode
    try:
        if call := _PLOTLY_CALL.search(html):
            data, end = read(html, call.end())
            comma, more = _COMMA.match(html, end), _PLOTLY_FRAMES.search(html, end)
            layout = read(html, comma.end())[0] if comma else {}
            frames = read(html, more.end())[0] if more else []
            return chart_output("plotly", {"data": data, "layout": layout, "frames": frames})
        if "vegaEmbed" in html and (call := _VEGA_CALL.search(html)):
            return chart_output("vega", read(html, call.end())[0])
    except ValueError:
        return Output("unshown", "its chart is not written as JSON")
    return None


def loads_plotly(html: str) -> bool:
    """Whether this is what Plotly shows before a notebook's first chart, only to fetch its library."""
    return "window.PlotlyConfig" in html or "window._Plotly" in html


def with_addresses(chart: Output, lead: Callable[[str], str]) -> Output:
    """Each file that the chart names is replaced by what `lead` makes of its address."""
    keys = _ADDRESS_KEYS[chart.kind]

    def walk(part: object, key: str = "") -> object:
        match part:
            case str() if key in keys and part and not part.startswith("data:"):
                return lead(part)
            case list():
                return list(map(walk, part))
            case dict():
                return {name: each if name in _ROWS else walk(each, name) for name, each in part.items()}
        return part

    names_any = any(f'"{key}":"' in chart.text for key in keys)
    return chart_output(chart.kind, walk(json.loads(chart.text))) if names_any else chart


def borrowed_maps(chart: Output) -> Iterator[str]:
    """What Plotly would fetch from other hosts to draw it, and how to do without."""
    figure = json.loads(chart.text) if re.search(f'"type":"{_MAP_TRACE.pattern}"', chart.text) else {}
    traces = _inside(figure, "data")
    for trace in traces if isinstance(traces, list) else ():
        if not (found := _MAP_TRACE.fullmatch(str(_inside(trace, "type")))):
            continue
        if tiled := found[1]:
            if _inside(figure, "layout", trace.get("subplot", tiled), "style") != "white-bg":
                yield f"its map's tiles; to draw without them, set {tiled}_style='white-bg'"
        else:
            names_places = "locations" in trace and "geojson" not in trace
            if names_places or _inside(figure, "layout", trace.get("geo", "geo"), "visible") is not False:
                yield "its map's outlines; give it a geojson of your own, and call update_geos(visible=False)"


def _inside(part: object, *keys: object) -> object:
    """None where a saved chart is not of that shape."""
    for key in keys:
        part = part.get(str(key)) if isinstance(part, dict) else None
    return part


@functools.cache
def chart_library(kind: str) -> bytes:
    """A script from the installed package of the library's makers. Raises InputError."""
    module, package = _PACKAGES[kind]
    found = importlib.util.find_spec(module)
    if not (found and found.origin):
        raise InputError(
            f"the site serves this chart's script from the package {package}; run: pip install {package}"
        )
    if kind == "plotly":
        return (Path(found.origin).parent / "package_data" / "plotly.min.js").read_bytes()
    import vl_convert

    return vl_convert.javascript_bundle("window.vegaEmbed = vegaEmbed;").encode()
