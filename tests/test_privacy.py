"""What lies beside the work and must not reach the site."""

import base64
import io
import random
import re

import pytest
from PIL import Image, ImageChops, ImageCms, ImageOps, ImageStat, PngImagePlugin

from sites import SETTINGS, Site, article, snapshot

SECRET = b"Rua Secreta"
ORIENTATION, ARTIST, GPS = 0x0112, 0x013B, 0x8825
PROFILE = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
LOSSLESS = ["JPEG-1", "JPEG-6", "PNG-1", "PNG-6", "WEBP-1"]
REDRAWN = ["WEBP-6", "AVIF-1", "AVIF-6"]


def photo(kind, turn=1):
    image = Image.frombytes("RGB", (4, 3), random.Random(1).randbytes(36)).resize((80, 60))
    exif, text, saved = Image.Exif(), PngImagePlugin.PngInfo(), io.BytesIO()
    exif[ORIENTATION], exif[ARTIST] = turn, SECRET.decode()
    exif[GPS] = {1: "S", 2: (23.0, 33.0, 1.0)}
    text.add_text("Comment", SECRET.decode())
    notes = {"exif": exif.tobytes(), "xmp": b"<x>%s</x>" % SECRET, "comment": SECRET, "pnginfo": text}
    image.save(saved, kind, icc_profile=PROFILE, progressive=True, **notes)
    return saved.getvalue() + (b"a film made at " + SECRET if kind == "JPEG" else b"")


def pdf(jpeg):
    return b"%%PDF-1.4\n1 0 obj <</Filter/DCTDecode>> stream\n%s\nendstream endobj\n%%%%EOF" % jpeg


def named(case):
    kind, turn = case.split("-")
    return f"{case}.{kind.lower()}", photo(kind, int(turn))


@pytest.fixture(scope="module")
def album(tmp_path_factory):
    photos = dict(map(named, LOSSLESS + REDRAWN))
    body = "\n\n".join(f"![A]({name}) [a]({name})" for name in photos)
    files = {f"{folder}/{name}": data for name, data in photos.items() for folder in ("static", "content/a")}
    files["content/site.yaml"] = SETTINGS + "image: a/JPEG-1.jpeg\n"
    files["content/a/index.en.md"] = article(body, front="image: JPEG-6.jpeg\n")
    site = Site.create(tmp_path_factory.mktemp("album"), files)
    site.build()
    return snapshot(site.out)


@pytest.mark.parametrize("case", LOSSLESS + REDRAWN)
def test_a_photo_keeps_its_look_and_loses_its_notes(album, case):
    name, original = named(case)
    upright = ImageOps.exif_transpose(Image.open(io.BytesIO(original)))
    copies = [data for path, data in album.items() if case in path]
    assert len(copies) == 3 and SECRET in original
    for data in copies:
        image = Image.open(io.BytesIO(data))
        assert SECRET not in data and set(image.getexif()) <= {ORIENTATION}
        assert image.info["icc_profile"] == PROFILE
        shown = image if name.endswith(".webp") else ImageOps.exif_transpose(image)
        assert shown.size == upright.size
        assert max(ImageStat.Stat(ImageChops.difference(shown, upright)).mean) <= 3 * (case in REDRAWN)


def test_a_photo_in_a_data_address_loses_its_notes_too(make_site):
    def address(kind, line_break=""):
        lines = base64.encodebytes(photo(kind)).decode()
        return f"data:image/{kind.lower()};base64," + lines.replace("\n", line_break)

    svg = '<svg xmlns="http://www.w3.org/2000/svg"><image href="{}"/></svg>'
    sample = "<script>url = 'data:image/png;base64,iVBORw0KGgoAAAAN'</script>"
    paper = pdf(b"\xff\xd8\xff\xe1\0\x16Exif\0\0II*\0\x08\0\0\0\0\0\0\0\0\0")
    body = f'![A](a.svg) [b](b.html) ![C]({address("JPEG")}) <img alt="D" src="{address("WEBP")}"> [e](e.pdf)'
    body += f'\n\n<svg><image xlink:href="{address("PNG")}"/></svg>'
    site = make_site(
        {
            "content/a/index.en.md": article(body),
            "content/a/a.svg": svg.format(address("JPEG", "&#10;")),
            "content/a/b.html": f'<img src="{address("PNG", " ")}">{sample}',
            "content/a/e.pdf": paper,
            "static/c.svg": svg.format(address("JPEG", "\r\n")),
        }
    )
    site.build()
    published = snapshot(site.out)
    found = re.findall(rb'data:image/\w+;base64,([^"\']+)"', b"".join(published.values()))
    assert len(found) == 6
    for data in map(base64.b64decode, found):
        image = Image.open(io.BytesIO(data))
        assert SECRET not in data and GPS not in image.getexif() and image.size == (80, 60)
    assert site.read("files/a/b.html").endswith(sample)
    assert published["files/a/e.pdf"] == paper


def test_litter_is_passed_over(make_site):
    litter = ["~$book.xlsx", "notes.txt.bak", "Thumbs.db", "__pycache__/a.pyc", ".env", "#a.txt#", "a.txt~"]
    site = make_site({f"static/{name}": SECRET for name in litter} | {"static/.well-known/a.txt": "a"})
    site.build()
    assert not any(SECRET in data for data in snapshot(site.out).values())
    assert site.read(".well-known/a.txt") == "a"


def test_a_link_cannot_publish_what_is_private(make_site):
    links = {
        ".env": "hidden or temporary",
        "notes.txt.bak": "hidden or temporary",
        "../soon/data/rows.csv": "belongs to a draft",
        "phone.heic": "save it as JPEG",
        "scan.tiff": "save it as JPEG",
        "cut.png": "damaged",
        "raw.DNG": "save it as JPEG",
        "phone.mov": "says where it was taken",
        "paper.pdf": "a photo inside paper.pdf says where it was taken",
    }
    files = {
        "content/a/index.en.md": article("\n\n".join(f"[x]({href})" for href in links)),
        "content/soon/index.en.md": article(front="draft: true\n"),
        **dict.fromkeys(["content/a/.env", "content/a/notes.txt.bak", "content/soon/data/rows.csv"], SECRET),
        "content/a/phone.heic": b"\0\0\0\x18ftypheic",
        "content/a/scan.tiff": photo("TIFF"),
        "content/a/raw.DNG": photo("TIFF"),
        "content/a/phone.mov": b"\0\0\0\x09mdat.\0\0\0\x1amoov\0\0\0\x12\xa9xyz-23.5-46.6",
        "content/a/paper.pdf": pdf(photo("JPEG")),
        "content/a/cut.png": photo("PNG")[:100],
    }
    output = make_site(files).faults()
    for n, advice in enumerate(links.values()):
        assert re.search(rf"content/a/index.en.md:{4 + 2 * n}: .*{advice}", output), output


@pytest.mark.parametrize("before", ["index.en.md", "no page"])
@pytest.mark.slow
def test_a_file_turns_private_with_its_article(make_site, before):
    files = {"content/a/index.en.md": article("[x](../b/rows.csv)"), "content/b/rows.csv": "1"}
    site = make_site({**files, f"content/b/{before}": article()})
    site.build()
    site.write("content/b/index.en.md", article(front="draft: true\n"))
    assert "belongs to a draft" in site.faults()


@pytest.mark.parametrize("folder", ["static", "content/a"])
@pytest.mark.parametrize("target, advice", [("../outside.txt", "outside the site"), (".env", "'.env'")])
@pytest.mark.slow
def test_a_symbolic_link_publishes_nothing_private(tmp_path, folder, target, advice):
    files = {"content/a/index.en.md": article("[x](link.txt)"), "static/a.txt": "", target: SECRET}
    site = Site.create(tmp_path / "site", files)
    try:
        (site.root / folder / "link.txt").symlink_to(site.root / target)
    except OSError:
        pytest.skip("this account may not make symbolic links")
    assert re.search(f"{folder}/link.txt.*{advice}", site.faults())


def test_no_other_way_leads_to_a_drafts_file(make_site):
    files = {"content/a/index.en.md": article("[x](link.csv)"), "static/a.txt": ""}
    files |= {
        "content/b/index.en.md": article(),
        "content/b/rows.csv": SECRET,
        "content/b/a.png": photo("PNG"),
    }
    site = make_site(files | {"content/site.yaml": SETTINGS + "image: b/a.png\n"})
    try:
        for folder in ("static", "content/a"):
            (site.root / folder / "link.csv").symlink_to(site.root / "content/b/rows.csv")
    except OSError:
        pytest.skip("this account may not make symbolic links")
    site.build()
    site.write("content/b/index.en.md", article(front="draft: true\n"))
    output = site.faults()
    for place in ("static/link.csv", "content/a/index.en.md:4", "content/site.yaml:5"):
        assert re.search(f"{place}: .* belongs to a draft", output), output


def test_an_embedded_page_brings_what_it_loads_and_no_more(make_site):
    chart = '<script src="lib/lib.js?v=2"></script><link href="s.css"><script>fetch("rows.csv")</script>'
    files = {
        "index.en.md": article('<iframe src="chart.html" title="Chart"></iframe>'),
        "chart.html": chart,
        "lib/lib.js": 'import "./more.js"',
        "lib/more.js": "",
        "s.css": "a { background: url(dot.svg), url(unused.eot) } /* url(rows.csv) */",
        "dot.svg": "<svg/>",
        "rows.csv": SECRET,
    }
    site = make_site({f"content/a/{name}": text for name, text in files.items()})
    assert "chart.html names 'rows.csv', which is not published" in site.build()
    assert set(snapshot(site.out / "files/a")) == set(files) - {"index.en.md", "rows.csv"}
    (site.root / "content/a/lib/lib.js").unlink()
    assert "index.en.md:4: content/a/chart.html loads 'lib/lib.js?v=2', but there is no" in site.faults()


def test_a_scratch_notebook_is_published_only_by_a_link(make_site):
    site = make_site({"content/a/index.en.md": article(), "content/a/index.ipynb": SECRET})
    site.build("--strict")
    assert not any(SECRET in data for data in snapshot(site.out).values())
    site.write("content/a/index.en.md", article("[The notebook](index.ipynb)"))
    site.build()
    assert site.read("files/a/index.ipynb") == SECRET.decode()
