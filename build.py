"""The same program as `sitegen`; with no arguments it builds the site in the current folder."""

import sys

if __name__ == "__main__":
    if __spec__ is not None:
        sys.exit(
            "This build.py hides the 'build' package. To make a wheel, run: python -m pip wheel --no-deps ."
        )
    try:
        from sitegen.cli import main
    except ModuleNotFoundError as error:
        sys.exit(f"{error}. Run 'make site', or install the dependencies with: python -m pip install -e .")
    sys.exit(main())
