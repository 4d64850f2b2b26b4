import io
import re

import pytest
from PIL import Image

from sites import SETTINGS, article, snapshot

TARGETS = {
    "content/both/index.en.md": article("## Costs {#sec-costs}"),
    "content/both/index.pt.md": article("## Custos {#sec-costs}"),
    "content/english/index.en.md": article(),
    "content/hidden/index.en.md": article("A secret.", front="draft: true\n"),
    "static/paper.pdf": b"%PDF",
}


def test_links_lead_to_the_right_page_or_file(make_site):
    links = {
        "../both/index.pt.md#sec-costs": "pt/both/#sec-costs",
        "../both/index.en.md": "en/both/",
        "../both/?t=0.24": "pt/both/?t=0.24",
        "../english/index.pt.md": "en/english/",
        "../english/index.en.md": "en/english/",
        "../../en/both/": "en/both/",
        "../": "pt/",
        "/paper.pdf": "paper.pdf",
        "linked.csv": "files/a/linked.csv",
    }
    body = "\n\n".join(f"[go]({href})" for href in links)
    data = {"content/a/linked.csv": "public", "content/a/private.csv": "private row"}
    site = make_site({**TARGETS, **data, "content/a/index.pt.md": article(body)})
    site.build()
    html = site.read("pt/a/index.html")
    assert re.findall(r'<a href="../../([^"]*)"[^>]*>go', html) == list(links.values())
    assert html.count("(em inglês)") == 3
    assert site.read("files/a/linked.csv") == "public"
    assert not any(b"private row" in data or b"A secret" in data for data in snapshot(site.out).values())
    assert '<link rel="alternate" hreflang="pt-BR"' not in site.read("en/english/index.html")


def test_broken_links_are_faults_at_their_lines(make_site):
    links = {
        "[x](../both/index.en.md#sec-cost)": "did you mean 'sec-costs'",
        "[x](../bothh/index.en.md)": "did you mean 'both'",
        "[x](../hidden/index.en.md)": "draft",
        "[x](../hidden/)": "no published page",
        "[x](/nothing.pdf)": "no published page",
        "[x](../../secret.txt)": "outside",
        "![x](Plot.svg)": "did you mean 'plot.svg'",
        "![x](Img/plot.svg)": "did you mean 'img'",
        r"![x](img\plot.svg)": "write img/plot.svg",
        "![x](notes.png)": "not an image",
    }
    files = {
        "secret.txt": "",
        "content/a/plot.svg": "<svg/>",
        "content/a/notes.png": "text",
        "content/a/img/plot.svg": "<svg/>",
    }
    site = make_site({**TARGETS, **files, "content/a/index.en.md": article("\n\n".join(links))})
    site.faults()
    output = site.faults()
    for n, advice in enumerate(links.values()):
        assert re.search(rf"content/a/index.en.md:{4 + 2 * n}: .*{advice}", output), output


def test_images_get_their_size_and_a_hashed_name(make_site):
    photo, exif = io.BytesIO(), Image.Exif()
    exif[0x0112] = 6
    Image.new("RGB", (40, 30)).save(photo, "JPEG", exif=exif)
    files = {
        "content/a/photo.jpg": photo.getvalue(),
        "content/a/plot.svg": '<svg width="72pt" height="1in"/>',
    }
    site = make_site({**files, "content/a/index.en.md": article("![A](photo.jpg)\n\n![B](plot.svg)")})
    site.build()
    images = re.findall(
        r'<img[^>]*src="../../(assets/\w+\.\w{10}\.\w+)"[^>]*width="(\d+)" height="(\d+)"',
        site.read("en/a/index.html"),
    )
    assert [size for _, *size in images] == [["30", "40"], ["96", "96"]]
    assert (site.out / images[0][0]).read_bytes().endswith(photo.getvalue()[-200:])


@pytest.mark.parametrize("link, target", [("content/loop", "loop"), ("static/inner/loop", "..")])
def test_a_symlink_loop_is_a_fault(make_site, link, target):
    site = make_site({"static/inner/a.txt": ""})
    (site.root / link).symlink_to(target)
    assert re.search(f"{link}: .*symbolic link", site.faults())


def test_pages_that_would_not_be_built_are_reported(make_site):
    strays = ["content/loose.md", "content/posts/deep/notes.md", "content/a/index.pr.md"]
    site = make_site(dict.fromkeys(strays, article()))
    assert all(f"{stray}: is not built" in site.build() for stray in strays)
    site.write("content/b/index_en.md", article())
    assert "content/b/index_en.md: an article's file is named index.en.md" in site.faults()


@pytest.mark.slow
def test_check_writes_no_site_and_strict_agrees_with_it(make_site):
    site = make_site(
        {
            "content/a/index.en.md": article(r"Flag if $p \ge t$."),
            "content/a/index.pt.md": article("\nSinalize se $p > t$."),
            "content/a/compute.py": "def compute(article):\n    article.value('spare', 1)\n",
        }
    )
    for output in (site.faults("check"), site.faults("build", "--strict")):
        assert "index.en.md:4" in output and "index.pt.md:5" in output
        assert "content/a/compute.py:2: no page of 'a' uses the value 'spare'" in output
    assert not site.out.exists()
    assert "1 warning" in site.build()


def test_base_url_option_and_its_absence(make_site):
    site = make_site(TARGETS)
    site.build("--base-url", "https://bia.example/blog")
    assert "<loc>https://bia.example/blog/en/both/</loc>" in site.read("sitemap.xml")
    site.write("content/site.yaml", re.sub("base_url.*\n", "", SETTINGS))
    assert "no base_url" in site.build()
    assert not (site.out / "sitemap.xml").exists()
    assert site.run("build", "--base-url", "blog").returncode == 2
