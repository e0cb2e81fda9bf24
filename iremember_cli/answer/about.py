"""Who someone is, and what is known of them."""

from iremember_cli.answer.question import Question
from iremember_cli.answer.result import Answer, Named
from iremember_cli.answer.session import Session
from iremember_cli.store import people


def answer_who(session: Session, question: Question, person: Named) -> Answer:
    say = question.say
    words = question.words(question.others[0].span) if question.others else person.name
    answer = Answer("who", say("who.is", words=words, name=person.name), person=person)
    answer.citations = session.cite(people.memories_of(session.db, person.id, session.options.limit))
    return answer
