"""irem people review"""

from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer

from iremember_cli.cli.output import JsonFlag, count, inert, interactive, print_json, say
from iremember_cli.cli.people.common import correcting, excerpt
from iremember_cli.cli.quotations import print_indented

if TYPE_CHECKING:
    from iremember_cli.people.corrections import Corrections
    from iremember_cli.people.review import Pair
    from iremember_cli.store.cipher import Connection

_VERDICTS = {"y": "same", "n": "different", "?": "unsure"}
_PROMPT = "One person?  [y]es [n]o [?]unsure [s]kip [u]ndo [q]uit"


def command(
    context: typer.Context,
    person: Annotated[str | None, typer.Argument(metavar="[PERSON]", help="Only this person's pairs.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Decide, one key each, the pairs who may be one person.

    Example: irem people review
    """
    from iremember_cli.people.lookup import require_person
    from iremember_cli.people.review import pending_pairs

    with correcting(context) as corrections:
        person_id = require_person(corrections.db, person).id if person else None
        pairs = pending_pairs(corrections.db, person_id)
        if as_json:
            print_json([asdict(pair) for pair in pairs])
        elif not pairs:
            say("Nothing to review.")
        elif interactive():
            _ask(corrections, person_id)
        else:
            for pair in pairs:
                _show(corrections.db, pair)
            say(f"\n{count(len(pairs), 'pair')}. Run this in a terminal to decide, or use `irem people merge`.")


def _ask(corrections: "Corrections", person_id: str | None) -> None:
    from iremember_cli.people.review import pending_pairs

    skipped: set[tuple[str, str]] = set()
    decided = 0
    while True:
        # A decision may settle other pairs or redirect the id, so the queue is read again each time.
        queue = pending_pairs(corrections.db, person_id, len(skipped) + 1)
        if not (pair := next((it for it in queue if (it.first.id, it.second.id) not in skipped), None)):
            break
        _show(corrections.db, pair)
        say(_PROMPT, "bold")
        while (key := typer.getchar().lower()) not in (*_VERDICTS, "s", "q", "", *(["u"] if decided else [])):
            pass
        if key in ("q", ""):
            break
        if key == "s":
            skipped.add((pair.first.id, pair.second.id))
        elif key == "u":
            corrections.undo()
            decided -= 1
        else:
            corrections.review(pair, _VERDICTS[key])
            decided += 1
        say({"s": "Skipped.", "u": "Undone."}.get(key) or f"Noted: {_VERDICTS[key]}.", "green")
    say(f"\n{count(decided, 'decision')} made. `irem people undo` takes back the latest.")


def _show(db: "Connection", pair: "Pair") -> None:
    from iremember_cli.inventory import memories_by_id
    from iremember_cli.people.reasons import in_words

    say()
    for side in (pair.first, pair.second):
        roles = "".join(f", your {role.replace('_', ' ')}" for role in side.roles)
        say(f"{inert(side.name)} ({side.id}){roles}", "bold")
        if others := [alias for alias in side.aliases if alias != side.name]:
            print_indented("also " + ", ".join(others[:6]), "dim", 2)
        for memory in memories_by_id(db, side.memory_ids).values():
            print_indented(f"{(memory.at or 'undated')[:10]}  #{memory.id}  {memory.speaker_name}", "dim", 2)
            print_indented(excerpt(memory.text, side.aliases), indent=4)
    print_indented("For: " + "; ".join(map(in_words, pair.supports)), "green", 0)
    print_indented("Against: " + ("; ".join(map(in_words, pair.objections)) or "nothing, but no proof"), "red", 0)
    if pair.judge_score is not None:
        say(f"The judge model's score: {pair.judge_score:.2f}")
