"""Asking on a terminal: one question after another, and the questions that `irem ask` puts back to the user."""

from contextlib import suppress
from importlib import import_module
from typing import TYPE_CHECKING

from iremember_cli.cli.answers import print_answer
from iremember_cli.cli.output import END_OF_INPUT, say, warn
from iremember_cli.cli.quotations import print_indented
from iremember_cli.errors import NotFoundError, UsageError

if TYPE_CHECKING:
    from iremember_cli.answer.options import Options
    from iremember_cli.answer.query import Query
    from iremember_cli.answer.result import Answer, Named
    from iremember_cli.store.database import Database

_LEAVING = {"exit", "quit", "q"}


class Prompt:
    """The model stays loaded between questions, but not the connection: an idle reader would hold up `irem forget`."""

    def __init__(self, database: "Database", options: "Options", *, explain: bool) -> None:
        from iremember_cli.answer.conversation import Conversation

        self._database, self._conversation, self._explain = database, Conversation(options), explain
        self._left_open: set[str] = set()  # doubtful records that the user has been asked about

    def converse(self) -> None:
        with suppress(ImportError):  # line editing; absent on Windows. Its history is never written to disk.
            import_module("readline")
        say(f'Ask, then follow up ("why?", "and last year?"). "help" gives examples. {END_OF_INPUT} leaves.', "dim")
        while True:
            try:
                question = input("\n> ").strip()
                if question.lower() in _LEAVING:
                    return
                if question:
                    self._ask("help" if question == "?" else question)
            except (UsageError, NotFoundError) as error:
                warn(str(error))
            except KeyboardInterrupt:
                say()
            except EOFError:
                say()
                return

    def ask_once(self, question: str) -> None:
        if self._ask(question).verdict == "ambiguous_person" and (number := _number(len(self._conversation.choices))):
            self._ask(str(number))

    def _ask(self, question: str) -> "Answer":
        with self._database.reading() as db:
            reply = self._conversation.ask(db, question)
        if reply.query and self._settles_a_doubt(reply.query):
            with self._database.reading() as db:
                reply = self._conversation.again(db)
        print_answer(reply, explain=self._explain)
        if reply.query and reply.verdict == "ambiguous_person":
            print_indented(reply.query.say("person.number"), "dim", 0)
        return reply

    def _settles_a_doubt(self, query: "Query") -> bool:
        """Ask who a doubtful role is, and keep the reply as `irem people review` would."""
        record = query.referent.doubtful if query.referent else None
        if not record or record.id in self._left_open:
            return False
        self._left_open.add(record.id)
        print_indented(query.say("person.which", words=query.person_words), "bold", 0)
        for number, person in enumerate(query.people, 1):
            print_indented(f"{number}. {person.name} ({person.id})", indent=2)
        if (chosen := _number(len(query.people))) is None:
            return False
        self._decide(record, query.people[chosen - 1 : chosen] if chosen else query.people, is_same=bool(chosen))
        print_indented(query.say("person.noted"), "green", 0)
        return True

    def _decide(self, record: "Named", others: list["Named"], *, is_same: bool) -> None:
        from iremember_cli.derive import derive
        from iremember_cli.people.corrections import Corrections
        from iremember_cli.people.lookup import require_person

        with self._database.writing() as db:
            corrections = Corrections(db, derive)
            for other in others:
                pair = require_person(db, other.id), require_person(db, record.id)
                (corrections.merge if is_same else corrections.keep_apart)(*pair)


def _number(highest: int) -> int | None:
    """One from 0 to `highest`. Anything else is no choice."""
    try:
        typed = input("> ").strip()
    except EOFError:
        return None
    return int(typed) if typed.isdecimal() and len(typed) < 4 and int(typed) <= highest else None
