"""Questions asked one after another, each of which may lean on the last."""

from dataclasses import replace

from iremember_cli.answer.options import Options
from iremember_cli.answer.question.referent import Referent
from iremember_cli.answer.result import Answer, Named
from iremember_cli.answer.router import answer
from iremember_cli.store.cipher import Connection


class Conversation:
    def __init__(self, options: Options) -> None:
        self._options = options
        self._last_text, self._last_options = "", options
        self.choices: list[Named] = []  # whom a number would choose

    def ask(self, db: Connection, text: str) -> Answer:
        if text.isdecimal() and len(text) < 4 and 0 < int(text) <= len(self.choices):
            return self.again(db, self.choices[int(text) - 1])
        self._last_text, self._last_options = text, self._options
        return self._noted(answer(db, text, self._options))

    def again(self, db: Connection, person: Named | None = None) -> Answer:
        """The last question once more, after a correction or for a chosen person."""
        options = replace(self._last_options, person=person.id) if person else self._last_options
        return self._noted(answer(db, self._last_text, options))

    def _noted(self, reply: Answer) -> Answer:
        query = reply.query
        self.choices = reply.candidates if reply.verdict in ("ambiguous_person", "unknown_person") else []
        if query and query.intent != "help":
            if reply.person and reply.person != query.person:  # the answer to a "who" is what "why?" asks about
                found = [reply.person]
                query = replace(query, people=found, referent=Referent(range(0), found), person_words=reply.person.name)
            elif query.person and query.referent:  # what was assumed has been said once
                query = replace(query, referent=replace(query.referent, respelt=False))
            person = reply.subject or self._options.previous_person
            self._options = replace(self._options, previous=query, previous_person=person)
        return reply
