"""A rule is registered once, and every quick path then leaves room for it."""

import pytest

from manual import examples
from sitegen.i18n.catalogues import load_language
from sitegen.markdown import Bibliography, Parser
from sitegen.markdown.engine.core import Engine
from sitegen.markdown.engine.grammar import InlineRule
from sitegen.markdown.syntax import GRAMMAR
from sitegen.model import Passage, Results

# The manual's example.
exec(
    next(each.text for each in examples("docs/architecture.md") if each.file.endswith("keys.py")), keys := {}
)


@pytest.fixture(scope="module")
def parser():
    parser = Parser(load_language("en"), [], Bibliography())
    parser.engine = Engine(
        GRAMMAR._replace(inline=[InlineRule("+", keys["key"], in_titles=True), *GRAMMAR.inline])
    )
    return parser


@pytest.mark.parametrize("text", ["++Esc++", "*hit ++Esc++ now*", "[++Esc++](#top)", "|a|\n|-|\n|++Esc++|"])
def test_a_new_trigger_is_read_in_the_body(parser, text):
    document = parser.document(Passage(text, "a.md", 1), [], Results(), object(), marks=False)
    assert "<kbd>Esc</kbd>" in document.html


def test_a_new_trigger_is_read_in_a_title(parser):
    title, _ = parser.inline(Passage("Hit ++Esc++", "a.md", 1), [], Results(), marks=False)
    assert title.html == "Hit <kbd>Esc</kbd>"
