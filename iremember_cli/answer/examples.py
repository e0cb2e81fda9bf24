"""The answer to "help": the kinds of question that can be asked."""

from iremember_cli.answer.query import Query
from iremember_cli.answer.result import Answer
from iremember_cli.answer.session import Session


def answer_help(session: Session, query: Query) -> Answer:
    return Answer("fact", query.say("help.title"), lines=query.say("help.examples").splitlines())
