"""Ask a chat model whether two records are one person. Invariant: names and lines are quoted data, of bounded size."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from iremember_cli.lang import pooled
from iremember_cli.text import WORD, words

LINES_A_SIDE = 3
LINE_CHARACTERS = 110
NAME_WORDS = 3

_TASK = """\
In my diary and messages I call one person by several names: a first name, a nickname, an initial or a role.
Each case quotes my lines about a person, then lines that use another name. Guess whether that name means this person.
"""


@dataclass(frozen=True, slots=True)
class Line:
    text: str
    day: int | None = None  # counted from any day
    is_to_them: bool = False  # a message to the person, as against words about them


@dataclass(frozen=True, slots=True)
class Witnessed:
    """One side of a pair, with its most telling lines first."""

    name: str
    lines: Sequence[Line]


@dataclass(frozen=True, slots=True)
class Case:
    first: Witnessed
    second: Witnessed


class Judge:
    def __init__(self, path: Path) -> None:
        from iremember_cli.models.chat import ChatModel

        self._model = ChatModel(path, preamble())

    def answer(self, case: Case) -> float:
        """The log-odds of "Yes" against "No"."""
        return self._model.log_odds(prompt(case))


def preamble() -> str:
    """What comes before every case: the task, and worked examples."""
    return "\n".join((_TASK, *(f"{prompt(case)}\n{reply}\n" for case, reply in _EXAMPLES), ""))


def prompt(case: Case) -> str:
    ours, theirs = ([line for line in side.lines if not steers(line.text)] for side in (case.first, case.second))
    ours, theirs = ours[: LINES_A_SIDE - 1], theirs[:LINES_A_SIDE]
    start = min((line.day for line in ours + theirs if line.day is not None), default=0)
    name, person = _name(case.first), _name(case.second)
    return "\n".join(
        (
            f"{person}:",
            *_quoted(theirs, start),
            f"{name}:",
            *_quoted(ours, start),
            f"Is {name} probably {person}? Yes or No?",
        )
    )


def steers(text: str) -> bool:
    """Whether the text has words that could be meant for the judge."""
    spaced = f" {' '.join(words(text))} "
    return any(f" {' '.join(words(phrase))} " in spaced for phrase in pooled("names", "steering"))


def _name(side: Witnessed) -> str:
    return "someone" if steers(side.name) else " ".join(word[:20] for word in WORD.findall(side.name)[:NAME_WORDS])


def _quoted(lines: Sequence[Line], start: int) -> Iterator[str]:
    for line in sorted(lines, key=lambda line: line.day or 0):
        when = "" if line.day is None else f"day {line.day - start + 1} "
        whom = "to them " if line.is_to_them else ""
        text = " ".join(line.text.split())[:LINE_CHARACTERS].replace('"', "'")
        yield f'{when}{whom}"{text}"'


def _example(*sides: tuple[str, Sequence[tuple[int, str]]]) -> Case:
    """A line that starts with ">" is a message to the person."""
    return Case(
        *(
            Witnessed(name, [Line(text.lstrip(">"), day, text[0] == ">") for day, text in lines])
            for name, lines in sides
        )
    )


_EXAMPLES = (
    (
        _example(
            ("mon frère", [(2, "Mon frère a encore raté son oral.")]),
            ("Gaspard", [(1, ">merde pour demain, tu vas assurer"), (39, ">maman demande si tu viens")]),
        ),
        "Yes",
    ),
    (
        _example(
            ("my boss", [(1, "My boss moved the deadline again.")]),
            ("Orla Finn", [(1, ">running late, order for me"), (33, "Orla's hen do is going to ruin me.")]),
        ),
        "No",
    ),
    (
        _example(
            ("Evaristo", [(1, "Evaristo me subió el alquiler.")]),
            ("Eva Luna", [(9, ">buenas noches mi amor")]),
        ),
        "No",
    ),
    (
        _example(
            ("Wiebi", [(1, "Wiebi hat meine Katze gefüttert.")]),
            ("Wiebke", [(3, ">danke dir!"), (60, "Wiebke von nebenan renoviert.")]),
        ),
        "Yes",
    ),
    (
        _example(("خالتي", [(1, "تغدينا عند خالتي")]), ("Rasha", [(2, ">ba3atilik el report")])),
        "No",
    ),
    (
        _example(("H", [(5, "Climbing with H. again.")]), ("Hamish", [(4, ">bring the rope")])),
        "Yes",
    ),
)
