from datetime import date

import pytest

from iremember_cli.profiles.due import due_day
from iremember_cli.profiles.statements.promises import promise_in
from iremember_cli.profiles.statements.remark import Remark

WEDNESDAY = date(2026, 3, 4)


@pytest.mark.parametrize(
    ("text", "due"),
    [
        ("I'll send it by Friday", "2026-03-06"),
        ("I'll send it on Wednesday", "2026-03-11"),
        ("I'll send it next Friday", "2026-03-13"),
        ("I'll send last Monday's notes tomorrow", "2026-03-05"),
        ("I'll bring it back Friday", "2026-03-06"),
        ("I'll pay you in two weeks", "2026-03-18"),
        ("I'll pay by the end of the month", "2026-03-31"),
        ("I'll pay by the 2nd", "2026-04-02"),
        ("I'll pay on the twenty-third of May", "2026-05-23"),
        ("I'll pay by 15/3", "2026-03-15"),
        ("I'll pay by 31/2", None),
        ("I may bring it", None),
        ("I'll do it one day", None),
        ("je te le rends après-demain", "2026-03-06"),
        ("je te le rends avant le 30 juin", "2026-06-30"),
        ("je m'en occupe la semaine prochaine", "2026-03-15"),
        ("te lo llevo mañana por la mañana", "2026-03-05"),
        ("te lo llevo el viernes por la mañana", "2026-03-06"),
        ("te lo devuelvo en enero", "2027-01-31"),
        ("ich bringe es am Wochenende", "2026-03-08"),
        ("du bekommst es bis Weihnachten", "2026-12-25"),
        ("سأرسله غدا", "2026-03-05"),
        ("برجعلك ياه يوم الجمعة", "2026-03-06"),
        ("سأدفع خلال أسبوعين", "2026-03-18"),
    ],
)
def test_due_days_count_from_the_day_of_writing(text, due):
    assert due_day(Remark(text), WEDNESDAY) == (due and date.fromisoformat(due))


def test_a_due_day_at_the_end_of_the_calendar():
    assert due_day(Remark("by Christmas next year, or in May"), date.max) in (None, date.max)


@pytest.mark.parametrize(
    ("text", "due"),
    [
        ("Last Sunday I promised to post it the next day.", "2026-03-02"),
        ("Three weeks ago I promised to answer within ten days.", "2026-02-21"),
        ("On Monday I promised to do it by Tuesday.", "2026-03-03"),
        ("Yesterday I promised to do it tomorrow.", "2026-03-05"),
        ("I promised to pay it back next week.", "2026-03-15"),
        ("Il y a deux semaines j'ai promis de répondre le lendemain.", "2026-02-19"),
        ("El lunes pasado prometí llevarlo al día siguiente.", "2026-03-03"),
        ("Vor zwei Wochen habe ich versprochen, innerhalb einer Woche zu zahlen.", "2026-02-25"),
        ("أمس وعدته أن أدفع خلال أسبوع", "2026-03-10"),
    ],
)
def test_a_promise_told_later_counts_from_its_own_day(text, due):
    assert promise_in(Remark(text, "me", is_journal=True), WEDNESDAY).due == due
