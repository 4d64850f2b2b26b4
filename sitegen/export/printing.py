"""A PDF, printed by the Chrome, Edge or Chromium that is installed."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from sitegen.diagnostics import InputError

SETTING = "SITEGEN_BROWSER"
MAX_SECONDS = 180

_PROGRAMS = (
    "google-chrome",
    "google-chrome-stable",
    "chromium",
    "chromium-browser",
    "microsoft-edge",
    "chrome",
    "msedge",
)
_ON_MACOS = ("Google Chrome", "Microsoft Edge", "Chromium")
_ON_WINDOWS = (
    "Google/Chrome/Application/chrome.exe",
    "Microsoft/Edge/Application/msedge.exe",
    "Chromium/Application/chrome.exe",
)
_FLAGS = (
    "--headless",
    "--disable-gpu",
    "--no-first-run",
    "--use-mock-keychain",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--no-pdf-header-footer",
    "--generate-pdf-document-outline",
    "--virtual-time-budget=10000",  # lets scripts draw; idle time is skipped
)


def find_browser() -> str:
    if named := os.environ.get(SETTING):
        if found := shutil.which(named):
            return found
        raise InputError(
            f"{SETTING} is '{named}', which is no program; give the path of Chrome, Edge or Chromium"
        )
    homes = filter(None, map(os.environ.get, ("ProgramFiles", "ProgramFiles(x86)", "LocalAppData")))
    places = [f"{home}/{program}" for home in homes for program in _ON_WINDOWS]
    for folder in ("/Applications", os.path.expanduser("~/Applications")):
        places += [f"{folder}/{name}.app/Contents/MacOS/{name}" for name in _ON_MACOS]
    if found := next(filter(None, map(shutil.which, [*_PROGRAMS, *places])), None):
        return found
    raise InputError(
        "a PDF is printed by Google Chrome, Microsoft Edge or Chromium, and none was found; "
        f"install one, or put its path in {SETTING}, or write an .html file instead"
    )


def print_pdf(html: str, browser: str, beside: Path) -> bytes:
    """Works in a folder under `beside`, since a browser from a snap cannot see the system's temporary one."""
    with tempfile.TemporaryDirectory(prefix="sitegen-", dir=beside, ignore_cleanup_errors=True) as name:
        folder = Path(name).resolve()
        page, pdf = folder / "page.html", folder / "page.pdf"
        page.write_text(html, encoding="utf-8")
        command = [browser, *_FLAGS, f"--user-data-dir={folder / 'profile'}", f"--print-to-pdf={pdf}"]
        if hasattr(os, "geteuid") and os.geteuid() == 0:  # it will not start as root otherwise
            command.append("--no-sandbox")
        try:
            run = subprocess.run([*command, page.as_uri()], capture_output=True, timeout=MAX_SECONDS)
        except subprocess.TimeoutExpired:
            raise InputError(
                f"{browser} printed nothing in {MAX_SECONDS} s; write an .html file instead"
            ) from None
        if not pdf.is_file():
            said = run.stderr.decode(errors="replace").strip().rpartition("\n")[2]
            raise InputError(f"{browser} printed nothing: {said or f'exit status {run.returncode}'}")
        return pdf.read_bytes()
