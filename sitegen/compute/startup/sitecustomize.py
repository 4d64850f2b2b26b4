"""On the path of each Python that a computation starts, such as joblib's, so that its reads count too."""

import importlib
import importlib.machinery
import os
import sys

sys.path.remove(os.path.dirname(__file__))
if importlib.machinery.PathFinder.find_spec(__name__):  # the system's own, which this one hides
    del sys.modules[__name__]
    importlib.import_module(__name__)

if os.environ.get("SITEGEN_PREFIX") == sys.prefix:  # another environment need not have sitegen
    from sitegen.compute.tracking import Tracker

    Tracker(open(os.environ["SITEGEN_JOURNAL"], "ab", buffering=0)).install()  # noqa: SIM115
