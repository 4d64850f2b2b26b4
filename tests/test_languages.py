import datetime
import random

import pytest

from sitegen.i18n.catalogues import load_language
from sitegen.model import Day

EN, PT = load_language("en"), load_language("pt")


@pytest.mark.parametrize(
    "value, filter, english, portuguese",
    [
        (0.24, "", "0.24", "0,24"),
        (6000, "", "6,000", "6.000"),
        (0.1 + 0.2, "", "0.3", "0,3"),
        (3.2e-12, "", "3.2\xa0×\xa010⁻¹²", "3,2\xa0×\xa010⁻¹²"),
        (9.96e-8, "number(2)", "1\xa0×\xa010⁻⁷", "1\xa0×\xa010⁻⁷"),
        (1e-7, "plain", "0.0000001", "0,0000001"),
        (0.125, "fixed(2)", "0.13", "0,13"),
        (-0.001, "fixed(2)", "0.00", "0,00"),
        (-1.5, "integer", "−2", "−2"),
        (0.6006, "percent(1)", "60.1%", "60,1%"),
        (1234.5, "money(BRL)", "R$1,234.50", "R$\xa01.234,50"),
        (2014, "plain", "2014", "2014"),
        (None, "percent(1)", "—", "—"),
        (Day(datetime.date(2026, 3, 1)), "", "March 1, 2026", "1 de março de 2026"),
    ],
)
def test_values_follow_the_language(value, filter, english, portuguese):
    assert (EN.format(value, filter), PT.format(value, filter)) == (english, portuguese)


def test_python_and_the_browser_round_alike(open_page):
    chance = random.Random(30)
    numbers = [chance.randrange(10**5) / 10**4 for _ in range(2000)]
    in_browser = open_page().evaluate(
        """numbers => numbers.map(number => ['decimal', 'percent'].map(style =>
            number.toLocaleString('pt-BR', {style, minimumFractionDigits: 1, maximumFractionDigits: 1})))""",
        numbers,
    )
    assert in_browser == [[PT.fixed(number, 1), PT.percent(number, 1)] for number in numbers]


def test_the_built_in_catalogues_have_the_same_entries():
    # The words that the comparison of translations knows are each language's own.
    assert all(key.startswith("comparison.") for key in EN.catalogue.keys() ^ PT.catalogue.keys())
