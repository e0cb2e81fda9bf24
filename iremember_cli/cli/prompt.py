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
    from iremember_cli.answer.result import Answer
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
        if self._settles_a_doubt(reply):
            with self._database.reading() as db:
                reply = self._conversation.again(db)
        print_answer(reply, explain=self._explain)
        if reply.query and reply.verdict == "ambiguous_person":
            print_indented(reply.query.say("person.number"), "dim", 0)
        return reply

    def _settles_a_doubt(self, reply: "Answer") -> bool:
        """Ask who a doubtful role is, as `irem people review` would, and only once."""
        if not reply.query or not (referent := reply.query.referent):
            return False
        record = referent.doubtful or (reply.query.person if referent.role and "pending" in reply.details else None)
        if not record or record.id in self._left_open:
            return False
        self._left_open.add(record.id)
        from iremember_cli.cli.people.asking import Interview

        return Interview(self._database, record.id).ask_one()


def _number(highest: int) -> int | None:
    """One from 1 to `highest`. Anything else is no choice."""
    try:
        typed = input("> ").strip()
    except EOFError:
        return None
    return int(typed) if typed.isdecimal() and len(typed) < 4 and 0 < int(typed) <= highest else None
