"""What a figure shows, apart from its words."""

import hashlib
from typing import Any

import numpy as np
from matplotlib.figure import Figure


def plotted_data(figure: Figure) -> bytes:
    arrays: list[Any] = []
    for ax in figure.axes:
        arrays += [line.get_xydata() for line in ax.lines]
        arrays += [each.get_patch_transform().transform(each.get_path().vertices) for each in ax.patches]
        arrays += [image.get_array() for image in ax.images]
        for shapes in ax.collections:
            values = shapes.get_array()
            arrays.append(shapes.get_offsets())
            arrays += [path.vertices for path in shapes.get_paths()] if values is None else [values]
    return hashlib.sha256(b"".join(np.ma.filled(array, 0).tobytes() for array in arrays)).digest()
