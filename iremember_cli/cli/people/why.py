"""irem people why"""

import typer

from iremember_cli.cli.output import JsonFlag, print_json, say
from iremember_cli.cli.people.common import PersonArgument, named
from iremember_cli.cli.quotations import print_indented
from iremember_cli.text import excerpt

_DOUBTS_SHOWN = 5


def command(context: typer.Context, person: PersonArgument, as_json: JsonFlag = False) -> None:
    """Show why someone's names are held to be one person's.

    Example: irem people why yoss
    """
    from iremember_cli.cli.unlock import unlock
    from iremember_cli.inventory import memories_by_id
    from iremember_cli.people.judgements import all_judgements
    from iremember_cli.people.lookup import require_person
    from iremember_cli.people.reasons import decision_in_words, in_words
    from iremember_cli.people.review import pending_pairs

    with unlock(context).reading() as db:
        found = require_person(db, person)
        judgements = all_judgements(db, found.id)
        shown = memories_by_id(db, (id_ for it in judgements for id_ in it["memories"][:1]))
        pairs = pending_pairs(db, found.id)
    others = [pair.second if pair.first.id == found.id else pair.first for pair in pairs]
    if as_json:
        print_json({"id": found.id, "name": found.name, "judgements": judgements, "pending": [o.id for o in others]})
        return
    say(named(found), "bold")
    for it in judgements:
        print_indented(
            decision_in_words(it["verdict"], [side["name"] for side in it["sides"]], it.get("text")), indent=2
        )
        score = "" if it.get("score") is None else f", score {it['score']:.2f}"
        if counted := it.get("features"):
            print_indented(f"scorer: {it['likelihood']:.0%} likely", "cyan", 4)
            for feature, added in counted.items():
                say(f"      {added:+.1f}  {in_words(feature)}", "cyan")
        else:
            print_indented(f"{it['by']}: {in_words(it['reason'])}{score}", "cyan", 4)
        if it["by"] == "rule" and it["memories"]:
            memory = shown[it["memories"][0]]
            print_indented(f"#{memory.id} {excerpt(memory.text, [it['sides'][0]['name']])}", "dim", 4)
    if not judgements:
        say("  Known under one name; nothing has been merged.")
    for pair, other in sorted(zip(pairs, others, strict=True), key=lambda it: -it[0].likelihood)[:_DOUBTS_SHOWN]:
        doubt = f"May also be {other.name} ({other.id}), {pair.likelihood:.0%} likely: irem people review"
        print_indented(doubt, "yellow", 2)
