"""irem demo"""

from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer

from iremember_cli.cli.output import JsonFlag, count, print_json, say

if TYPE_CHECKING:
    from iremember_cli.store.totals import Totals

_PEOPLE_SHOWN = 3
_QUOTED = 4
_NEXT = (
    'irem demo "how did Karim and I make up?"',
    'irem demo "who was my manager in March?"',
    'irem demo "ça va comment avec Chloé ?"',
    "irem ingest YOUR_EXPORT --me YOUR_NAME",
)


def command(
    question: Annotated[list[str] | None, typer.Argument(help="Ask this instead.", show_default=False)] = None,
    as_json: JsonFlag = False,
) -> None:
    """Try it on an invented year of journal and chats.

    The demo reads them into a throwaway store, then shows a trend, a why and `irem today`. It leaves yours alone.

    Example: irem demo
    """
    from iremember_cli import demo
    from iremember_cli.answer.options import Options
    from iremember_cli.answer.router import answer
    from iremember_cli.cli.answers import print_answer
    from iremember_cli.cli.progress import progress_bar
    from iremember_cli.inventory import names_in_use
    from iremember_cli.status import status_of

    asked = " ".join(question) if question else demo.QUESTION
    with (
        progress_bar("Reading", "messages") as progress,
        demo.demo_store(progress) as database,
        database.reading() as db,
    ):
        read, aliases = status_of(database).totals, names_in_use(db)
        reply = answer(db, asked, Options(demo.TODAY, limit=_QUOTED))
        why = answer(db, demo.WHY, Options(demo.TODAY, intent="disputes", episodes=_QUOTED - 1))
        today = answer(db, "", Options(demo.TODAY, intent="agenda"))
    if as_json:
        answers = {"answer": reply.to_json(), "why": why.to_json(), "today": today.to_json()}
        print_json({"read": asdict(read), "people": aliases, "question": asked, **answers})
        return
    say(f"{demo.OWNER}'s invented year, in French, English and Arabic", "bold")
    _show_reading(read, aliases)
    say()
    print_answer(reply, question=asked)
    if not question:
        print_answer(why, question=demo.WHY)
        print_answer(today, question="irem today")
    say("The demo's store is deleted. Try next:", "bold")
    say("\n".join(f"  {line}" for line in _NEXT))


def _show_reading(read: "Totals", aliases: dict[str, list[str]]) -> None:
    from iremember_cli.cli.quotations import print_indented

    volume = count(read.messages, "message or entry", "messages and entries")
    print_indented(f"Read {volume} from {count(read.sources, 'file')}.", indent=2)
    print_indented(f"Withheld {count(read.withheld, 'sensitive sentence')} about other people.", indent=2)
    print_indented(f"Found {count(read.people, 'person', 'people')}, among them:", indent=2)
    for name in sorted(aliases, key=lambda name: -len(aliases[name]))[:_PEOPLE_SHOWN]:
        others = ", ".join(alias for alias in aliases[name] if alias != name)
        print_indented(f"{name}: {others}" if others else name, indent=4)
