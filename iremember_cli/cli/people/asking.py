"""Ask the user about who is who, one key an answer. The store is locked only while an answer is worked in."""

import sys
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from typing import TYPE_CHECKING

import typer

from iremember_cli.cli.output import count, inert, say, warn
from iremember_cli.cli.people.question_view import RELATION_KEYS, show
from iremember_cli.derive import derive, derive_if_due, derive_later, takes_a_while
from iremember_cli.errors import NotFoundError, UsageError
from iremember_cli.interview import Key, Question, WhatRelation, key_of, people_affected, questions, worth_offering
from iremember_cli.people.corrections import Corrections
from iremember_cli.people.given_roles import read_role
from iremember_cli.people.lookup import require_person
from iremember_cli.people.review import Unplaced
from iremember_cli.profiles.relation import given_relation

if TYPE_CHECKING:
    from iremember_cli.store.database import Database

# Makes the corrections of one answer, and returns how many they were and what to tell the user.
Answer = Callable[[Corrections], tuple[int, str]]


def offer_questions(database: "Database", new_messages: int) -> None:
    """After an ingest, on a terminal."""
    if not sys.stdout.isatty():
        return
    with database.reading() as db:
        number = worth_offering(db, new_messages)
    if not number:
        return
    say(f"\n{count(number, 'question')} about who is who would improve the answers. Take a minute now? [Y/n]", "bold")
    if _read_key("y", "\r", "\n", "n") in ("n", "q"):
        say("`irem people review` asks them at any time.", "dim")
    else:
        Interview(database).run(number)


class Interview:
    def __init__(self, database: "Database", person_id: str | None = None) -> None:
        self._database = database
        self._person_id = person_id
        self._skipped: set[Key] = set()
        self._made: list[int] = []  # the corrections of each answer
        # In a large store, an answer is worked in while the user reads a question about other people.
        self._deriving: Future[None] | None = None
        self._unsettled: set[str] = set()

    def run(self, most: int | None = None) -> None:
        while (question := self._next(most)) and self._ask(question):
            pass
        self._wait()
        noted = f"{count(len(self._made), 'answer')} noted; `irem people undo` takes back a correction. "
        more = "`irem people review` goes on." if question or most else "Nothing is left to ask."
        say(f"\n{noted * bool(self._made)}{more}")

    def ask_one(self) -> bool:
        """Whether the first question was answered."""
        if question := self._next(None):
            self._ask(question)
            self._wait()
            say()
        return bool(self._made)

    def _next(self, most: int | None) -> Question | None:
        asked = len(self._made) + len(self._skipped)
        if asked == most:
            return None
        with self._database.reading() as db:
            for question in questions(db, self._person_id, self._skipped):
                if self._unsettled.isdisjoint(people_affected(question)):
                    show(db, question, f"{asked + 1}/{most}  " if most else "")
                    return question
        if not self._unsettled:
            return None
        self._wait()
        return self._next(most)

    def _ask(self, question: Question) -> bool:
        """Whether to go on."""
        is_who = isinstance(question, Unplaced)
        answers: dict[str, Answer] = {"x": partial(_ignore, question)}
        answers |= _who_answers(question) if isinstance(question, Unplaced) else _relation_answers(question)
        hints = ["t type a name", "? unsure"] if is_who else ["t type a role"]
        hints += ["x not a person", "s skip", *["u undo"] * bool(self._made), "q quit"]
        while True:
            say(f"Press a number, or {' · '.join(hints)}", "bold")
            key = _read_key(*answers, *(hint[0] for hint in hints))
            if key == "s":
                self._skipped.add(key_of(question))
            if key in ("s", "q"):
                return key == "s"
            try:
                if key == "u":
                    self._undo()
                elif key != "t":
                    self._note(question, answers[key])
                elif typed := typer.prompt("Name" if is_who else "Role", default="", show_default=False).strip():
                    self._note(question, partial(_same_as if is_who else _give_role, question, typed))
                else:
                    continue
                return True
            except (NotFoundError, UsageError) as error:
                warn(str(error))

    def _note(self, question: Question, answer: Answer) -> None:
        self._wait()
        with self._database.writing() as db:
            is_slow = takes_a_while(db)
            made, outcome = answer(Corrections(db, derive_later if is_slow else derive))
        self._made.append(made)
        say(inert(outcome), "green")
        if is_slow:
            self._deriving, self._unsettled = ThreadPoolExecutor(1).submit(self._derive), people_affected(question)

    def _derive(self) -> None:
        with self._database.writing() as db:
            derive_if_due(db)

    def _wait(self) -> None:
        deriving, self._deriving, self._unsettled = self._deriving, None, set()
        if deriving:
            deriving.result()

    def _undo(self) -> None:
        self._wait()
        with self._database.writing() as db:
            for _ in range(self._made.pop()):
                Corrections(db, derive).undo()
        say("Undone.", "green")


def _read_key(*allowed: str) -> str:
    """The end of the input, Ctrl-C and Ctrl-D count as "q": every answer is already saved."""
    try:
        while (key := typer.getchar().lower()) not in (*allowed, "q", ""):
            pass
    except (KeyboardInterrupt, EOFError):
        return "q"
    return key or "q"


def _who_answers(question: Unplaced) -> dict[str, Answer]:
    answers: dict[str, Answer] = {
        str(number): partial(_same_as, question, it.side.id) for number, it in enumerate(question.candidates, 1)
    }
    if len(answers) == 1:
        answers["y"] = answers["1"]
    answers[str(len(question.candidates) + 1)] = answers["n"] = partial(_none_of_them, question)
    return answers | {"?": partial(_unsure, question)}


def _relation_answers(question: WhatRelation) -> dict[str, Answer]:
    roles = RELATION_KEYS | ({"y": question.guess.relation} if question.guess else {})
    return {key: partial(_give_role, question, role) for key, role in roles.items()}


def _same_as(question: Question, other: str, corrections: Corrections) -> tuple[int, str]:
    subject, person = (require_person(corrections.db, text) for text in (question.subject.id, other))
    outcome = f"{question.subject.name} is {'you' if person.id == 'me' else person.name}."
    if subject == person and subject.name != question.subject.name:  # the answer before has shown it meanwhile
        return 0, outcome
    corrections.merge(person, subject)
    return 1, outcome


def _none_of_them(question: Unplaced, corrections: Corrections) -> tuple[int, str]:
    corrections.leave_unmerged([it.pair for it in question.candidates], is_sure=True)
    return len(question.candidates), f"{question.subject.name} is someone else."


def _unsure(question: Unplaced, corrections: Corrections) -> tuple[int, str]:
    corrections.leave_unmerged([it.pair for it in question.candidates], is_sure=False)
    return len(question.candidates), "You will be asked again only if there is new evidence."


def _ignore(question: Question, corrections: Corrections) -> tuple[int, str]:
    corrections.ignore(require_person(corrections.db, question.subject.id))
    return 1, f"{question.subject.name} is not a person."


def _give_role(question: Question, role: str, corrections: Corrections) -> tuple[int, str]:
    given = read_role(role)
    corrections.give_role(require_person(corrections.db, question.subject.id), given)
    return 1, f"{question.subject.name} is your {given_relation(given).label}."
