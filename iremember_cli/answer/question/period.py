"""The period a question is about: dates, and the words that join them ("since", "between ... and", "before")."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import groupby

from iremember_cli.answer.question.dates import DateWords, TimeWord
from iremember_cli.lang.phrases import Hit, phrasebook
from iremember_cli.lang.tokens import Token, tokenize
from iremember_cli.profiles.period import Period, add_days

_JOINS = ("since", "until", "after", "before", "from", "to")
_DATES = ("month.", "yearly.", "weekday.", "unit.", "units.", "lately", "today", "yesterday")
_FILLERS = {"glue", "weak", "to", "now"}
_JUST_BEGUN_DAYS = 14  # "since December", asked on 2 December, means the one before
_SEASON_JUST_BEGUN_DAYS = 30  # and so does "in the winter", asked in December


@dataclass(frozen=True, slots=True)
class When:
    period: Period  # starts at date.min when only its end was given
    tokens: frozenset[int]
    ongoing: bool = False  # it runs up to today, and invites comparison with what came before
    vague: bool = False  # "lately": it may be widened to find enough


@dataclass(slots=True)
class _Clause:
    join: str | None
    pieces: list[TimeWord]

    @property
    def tokens(self) -> frozenset[int]:
        return frozenset(i for piece in self.pieces for i in range(piece.first, piece.stop))


def read_when(tokens: Sequence[Token], hits: Sequence[Hit], today: date, names: Collection[int] = ()) -> When | None:
    """`names` are the tokens that could be somebody's name: April is a month only in "since April" or the like."""
    pieces = list(_pieces(tokens, hits))
    clauses = [clause for clause in _clauses(pieces) if _period(clause, today, today)]
    touching = len(clauses) > 1 and clauses[0].pieces[-1].stop == clauses[1].pieces[0].first
    paired = touching and clauses[1].join in (None, "to", "until")  # "Jan-Jun", "May to June"
    clauses = [clause for clause in clauses if paired or _is_date(clause, names)]
    # "Lately" and "today" say less than a date beside them.
    precise = [c for c in clauses if not any(piece.concepts & {"lately", "today"} for piece in c.pieces)] or clauses
    used = frozenset(index for clause in clauses for index in clause.tokens)
    if len(precise) > 1 and (period := _range(precise[0], precise[1], today)):
        return When(period, used)
    if precise:
        return _single(precise[0], today, used, until_now=len(clauses) > 1 or _has(pieces, "now"))
    ever = frozenset(i for piece in pieces if "ever" in piece.concepts for i in range(piece.first, piece.stop))
    return When(Period(last=today), ever) if ever else None


def days_ahead(text: str, today: date) -> When | None:
    """For a question about what is coming: from today to the last day that it names, or that whole month."""
    from iremember_cli.profiles.due import days_named
    from iremember_cli.profiles.statements.remark import Remark

    remark = Remark(text)
    last = max((named.day for named in days_named(remark, today) if named.day >= today), default=None)
    if not last:
        return None
    is_a_month = any(hit.concept.startswith("month.") for hit in remark.find("periods"))
    return When(Period(max(last.replace(day=1), today) if is_a_month else today, last), frozenset())


def _pieces(tokens: Sequence[Token], hits: Sequence[Hit]) -> Iterator[TimeWord]:
    """The longest phrase at each place, after the meaning of a particle attached to it."""
    starting: dict[int, list[Hit]] = {}
    for hit in hits:
        starting.setdefault(hit.first, []).append(hit)
    index = 0
    while index < len(tokens):
        # "Since the beginning of May" is not "since the beginning".
        here = [h for h in starting.get(index, ()) if h.concept != "ever" or not _dated_soon(starting, h.stop)]
        stop = max((hit.stop for hit in here), default=index + 1)
        longest = [hit for hit in here if hit.stop == stop and hit.concept != "no_date"]
        if particle := min((hit.particle for hit in longest), key=len, default=""):
            meanings = phrasebook("periods").find(tokenize(f"{particle} {particle[0]}"))
            yield TimeWord(index, index, particle, frozenset({"glue"} if not meanings else {meanings[0].concept}))
        yield TimeWord(index, stop, tokens[index].key, frozenset(hit.concept for hit in longest))
        index = stop


def _dated_soon(starting: dict[int, list[Hit]], index: int) -> bool:
    return any(hit.concept.startswith(_DATES) for near in range(index, index + 3) for hit in starting.get(near, ()))


def _clauses(pieces: Sequence[TimeWord]) -> Iterator[_Clause]:
    """Runs of words of time, cut before each joining word."""
    for timely, run in groupby(pieces, key=lambda piece: bool(piece.concepts) or piece.word[:1].isdecimal()):
        if not timely:
            continue
        clause = _Clause(None, [])
        for piece in run:
            join = next((join for join in _JOINS if join in piece.concepts), None)
            begun = any(not earlier.concepts & {*_JOINS, "glue"} for earlier in clause.pieces)
            inside = "glue" in piece.concepts if begun else clause.join not in (None, "to")
            # "May-June" has no joining word.
            if (join and not inside) or (piece.value("month") and _has_month(clause) and not piece.number):
                yield clause
                clause = _Clause(join, [])
            clause.pieces.append(piece)
        yield clause


def _has_month(clause: _Clause) -> bool:
    return any(piece.value("month") and not piece.number for piece in clause.pieces)


def _has(pieces: Sequence[TimeWord], *concepts: str) -> bool:
    return any(not piece.concepts.isdisjoint(concepts) for piece in pieces)


def _is_date(clause: _Clause, names: Collection[int]) -> bool:
    """A word that is also a name or an ordinary word needs another word of time beside it."""
    doubtful = [piece for piece in clause.pieces if "weak" in piece.concepts or piece.first in names]
    others = [piece for piece in clause.pieces if piece not in doubtful or piece.first == piece.stop]
    return not doubtful or any(piece.number or piece.concepts - _FILLERS - _of(piece) for piece in others)


def _of(piece: TimeWord) -> set[str]:
    """French "de" is "from" as well as "of", and proves nothing in "le frère d'Avril"."""
    return {"from"} if "glue" in piece.concepts else set()


def _period(clause: _Clause, today: date, latest: date, earliest: date | None = None) -> Period | None:
    ongoing = clause.join in ("since", "from") and not _has(clause.pieces, "during")
    return DateWords(clause.pieces, today, ongoing=ongoing).period(latest, earliest=earliest)


def _single(clause: _Clause, today: date, used: frozenset[int], *, until_now: bool) -> When | None:
    since = clause.join in ("since", "after") or (clause.join == "from" and until_now)
    period = _period(clause, today, today)
    if period and _is_a_bare_season(clause, period):
        period = _period(clause, today, add_days(today, -_SEASON_JUST_BEGUN_DAYS)) or period
    elif since and period and period.days > _JUST_BEGUN_DAYS:
        period = _period(clause, today, add_days(today, -_JUST_BEGUN_DAYS)) or period
    if not period:
        return None
    if _has(clause.pieces, "lately") and period.last == today:
        return When(period, used, ongoing=True, vague=True)
    if since and period.first <= today:
        after = clause.join == "after" and period.last < today
        return When(Period(add_days(period.last, 1) if after else period.first, today), used, ongoing=True)
    if clause.join == "until":
        return When(Period(last=min(period.last, today)), used)
    if clause.join == "before" and not (_has(clause.pieces, "ago") and _counts_units(clause)):
        return When(Period(last=add_days(period.first, -1)), used)
    return When(_up_to(period, today), used, ongoing=today in period)


def _is_a_bare_season(clause: _Clause, period: Period) -> bool:
    is_season = period.days > 2 * _SEASON_JUST_BEGUN_DAYS and any(piece.value("yearly") for piece in clause.pieces)
    return is_season and not _has(clause.pieces, "this", "last")


def _counts_units(clause: _Clause) -> bool:
    units = any(piece.value("unit") or piece.value("units") for piece in clause.pieces)
    return units and not _has_month(clause) and not _has(clause.pieces, "last", "this")


def _range(opening: _Clause, closing: _Clause, today: date) -> Period | None:
    if DateWords(opening.pieces, today).year:
        start = _period(opening, today, today)
        end = start and _period(closing, today, today, earliest=start.first)
    else:
        end = _period(closing, today, today)
        start = end and _period(opening, today, end.first)
    if not start or not end:
        return None
    if closing.join in (None, "since") and start.first.year < end.first.year and start.days > 1:
        # Two dates set side by side, as in "June compared with May", come in either order.
        start = _period(opening, today, today) or start
    return _up_to(Period(min(start.first, end.first), max(start.last, end.last)), today)


def _up_to(period: Period, today: date) -> Period:
    return Period(period.first, today) if today in period else period
