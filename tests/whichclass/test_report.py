import math

import numpy as np
import pytest

from whichclass import distributions
from whichclass.report import Table, Tables, number


def test_the_users_text_stays_text():
    html = Table("<b>", ["<i>", "&"], [["<script>", "<img>"]], ["<a>"])._repr_html_()
    for tag in ("b", "i", "script", "img", "a"):
        assert f"<{tag}>" not in html
        assert f"&lt;{tag}&gt;" in html


def test_html_has_a_caption_and_headers_for_screen_readers():
    html = Tables(Table("Votes", ["Class", "n"], [["No", np.int32(1200)]]))._repr_html_()
    assert html.startswith('<table class="wc-table"><caption>Votes</caption>')
    assert '<th scope="col">Class</th>' in html
    assert '<th scope="row">No</th><td class="wc-number">1,200</td>' in html


@pytest.mark.parametrize("value", [1e-300, -4e-5, 0.0042, 0.09999, 0.5, -12.3456, 999.9999, 3e12])
def test_a_number_keeps_three_digits(value):
    assert float(number(value).replace(",", "")) == pytest.approx(value, rel=5e-3, abs=0)


@pytest.mark.parametrize("x", [0, 0.01, 1, 3.5, 40, 300])
def test_tails_match_their_closed_forms(x):
    pairs = [
        (distributions.t_two_sided(x, 1), 1 - 2 / math.pi * math.atan(x)),
        (distributions.f_above(x, 2, 50), (1 + x / 25) ** -25),
        (distributions.chi_square_above(x, 4), (1 + x / 2) * math.exp(-x / 2)),
    ]
    for got, expected in pairs:
        assert got == pytest.approx(expected, rel=1e-10, abs=0)
