"""irem people review"""

from dataclasses import asdict
from typing import Annotated

import typer

from iremember_cli.cli.output import JsonFlag, count, interactive, print_json, say


def command(
    context: typer.Context,
    person: Annotated[str | None, typer.Argument(metavar="[PERSON]", help="Only about this person.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Answer questions about who is who, one key each.

    Example: irem people review
    """
    from iremember_cli.cli.people.asking import Interview
    from iremember_cli.cli.people.question_view import show
    from iremember_cli.cli.unlock import unlock
    from iremember_cli.derive import derive_if_due
    from iremember_cli.interview import questions
    from iremember_cli.people.lookup import require_person
    from iremember_cli.people.review import pending_pairs

    database = unlock(context)
    with database.writing() as db:
        derive_if_due(db)
    with database.reading() as db:
        person_id = require_person(db, person).id if person else None
        if as_json:
            print_json([asdict(pair) for pair in pending_pairs(db, person_id)])
            return
        if not (waiting := questions(db, person_id)):
            say("Nothing to review.")
            return
        if not interactive():
            for question in waiting:
                show(db, question)
            say(
                f"\nThe first {count(len(waiting), 'question')}. Answer in a terminal, "
                "or with `irem people merge`, `different`, `ignore` and `relation`."
            )
            return
    Interview(database, person_id).run()
