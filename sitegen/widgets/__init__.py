"""Each widget's Python half, in a module named after it: `threshold_explorer` for `.threshold-explorer`.

The module has `prepare(data, options, language)`, which raises InputError at a wrong option and gives the
plain values that the widget's template shows.
"""
