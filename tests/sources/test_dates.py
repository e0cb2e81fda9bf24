from datetime import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from iremember_cli.sources.dates import leading_date, moment, read_date


@pytest.mark.parametrize(
    "written",
    [
        "2024-03-14 21:05",
        "2024/03/14 21:05:00",
        "2024-3-14, 9:05 p.m.",
        "20240314T210500",
        "14.03.2024 21.05",
        "14. 03. 2024, 21:05 Uhr",
        "3/14/2024 9:05:00 PM",
        "14-Mar-24 21:05",
        "Thursday, March 14th, 2024 at 9:05pm",
        "Thu Mar 14 21:05:00 2024",
        "the 14th of March 2024, 21:05",
        "2024-03-14 Thursday 21:05",
        "jeudi 14 mars 2024 à 21h05",
        "Donnerstag, den 14. März 2024 um 21:05",
        "jueves, 14 de marzo de 2024, 9:05 de la noche",
        "الخميس ١٤ آذار ٢٠٢٤ الساعة ٩:٠٥ مساءً",
        "14 مارس 2024، 9:05 م",
    ],
)
def test_spellings_of_one_moment(written):
    assert moment(written) == datetime(2024, 3, 14, 21, 5)


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("mar. 5 nov. 2024", "2024-11-05T00:00:00"),
        ("1er août 2024", "2024-08-01T00:00:00"),
        ("5 جانفي 2024", "2024-01-05T00:00:00"),
        ("5 تشرين الثاني 2024", "2024-11-05T00:00:00"),
        ("2024-03-14 12:15 AM", "2024-03-14T00:15:00"),
        ("2024-03-14 12:15 PM", "2024-03-14T12:15:00"),
        ("2024-03-14 2:15 nachts", "2024-03-14T02:15:00"),
        ("2024-03-14T23:30:00-05:00", "2024-03-14T23:30:00-05:00"),
        ("2024-03-14 23:30-0500", "2024-03-14T23:30:00-05:00"),
        ("2024-03-14 23:30:00+00", "2024-03-14T23:30:00+00:00"),
        ("2024-03-14 23:30 CET", "2024-03-14T23:30:00+01:00"),
        ("Thu, 14 Mar 2024 23:30:00 +0530", "2024-03-14T23:30:00+05:30"),
        ("2024-03-14T23:30:00.12Z", "2024-03-15T01:30:00+02:00"),
        ("2024-03-14 23:30:00 UTC", "2024-03-15T01:30:00+02:00"),
        (1710459000, "2024-03-15T01:30:00+02:00"),
        (1710459000123, "2024-03-15T01:30:00+02:00"),
        ("1710459000.000200", "2024-03-15T01:30:00+02:00"),
    ],
)
def test_months_clocks_and_zones(written, expected):
    assert moment(written).isoformat() == expected


@pytest.mark.parametrize(
    "written",
    ["", "soon", "2024-02-30", "2024-03-14 25:00", "14 March", "45365.87", "0", "1.71045E+12", "2024-03-14 x"],
)
def test_what_is_not_a_whole_date(written):
    assert read_date(written) == {}


def test_an_ambiguous_date_has_several_readings():
    readings = read_date("01/02/2024")
    assert (readings["dmy"].month, readings["mdy"].month) == (2, 1)


def test_a_span_of_hours_is_not_a_zone():
    assert leading_date("2024-03-14 09:00-10:00 choir").readings["dmy"] == datetime(2024, 3, 14, 9)


@given(st.lists(st.sampled_from([*"0123456789/.-:, +TZ١٤²م\u200f", "2024", "mars", "PM", "ß", "ﷺ", "de"]), max_size=20))
def test_no_text_breaks_the_date_reader(pieces):
    text = "".join(pieces)
    found = leading_date(text)
    assert found is None or text.endswith(found.rest)
    assert all(1000 <= at.year <= 2200 for at in read_date(text).values())
