"""What `irem ingest` prints."""

import shlex
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from iremember_cli.cli.output import console, count, inert, print_json, say, styled, warn
from iremember_cli.ingest.plan import Plan
from iremember_cli.ingest.survey import ChatSurvey
from iremember_cli.inventory import people_found
from iremember_cli.text import json_text

if TYPE_CHECKING:
    from iremember_cli.ingest.intake import Counts
    from iremember_cli.ingest.owner import Owner
    from iremember_cli.ingest.withheld import WithheldLine
    from iremember_cli.store.database import Database

_WARNINGS_SHOWN = 8


def show_warnings(plan: Plan) -> None:
    found = plan.survey
    lines = [f"{notice.file}: {notice.text}" for notice in found.notices]
    lines += [f"{it.file}, {it.place}: skipped, {it.reason}" for it in found.first_skipped[:_WARNINGS_SHOWN]]
    for line in lines:
        warn(inert(line))
    if found.skipped > _WARNINGS_SHOWN:
        warn(f"... and {found.skipped - _WARNINGS_SHOWN:,} more skipped records.")
    if plan.since and not found.messages and not found.contacts:
        warn(f"Nothing in these files is dated {plan.since} or later.")


def show_plan(plan: Plan, *, as_json: bool, withheld: "list[WithheldLine] | None" = None) -> None:
    if as_json:
        lines = [asdict(it) | {"at": it.at and it.at.isoformat(timespec="seconds")} for it in withheld or ()]
        _print_preview(plan, {} if withheld is None else {"withheld": len(lines), "withheld_lines": lines})
        return
    from rich.table import Column, Table

    table = Table(Column("Chat or journal", overflow="fold"), "App", Column("Size", justify="right"), "Dates", box=None)
    for chat in sorted(plan.survey.chats.values(), key=lambda chat: -chat.messages):
        dates = f"{chat.first_day} to {chat.last_day}" if chat.first_day else "undated"
        table.add_row(styled(chat.chat.title), chat.chat.app, f"{chat.messages:,}", dates)
    if table.rows:
        console().print(table)
    _show_excluded(plan)
    say(f"Would read {_volume(plan)}. Nothing was stored.")
    if len(plan.survey.chats) > 1:
        say("Choose with --only TITLE, --exclude TITLE and --since DAY.", "dim")


def show_summary(database: "Database", plan: Plan, owner: "Owner", counts: "Counts", *, as_json: bool) -> None:
    from iremember_cli.people.lookup import unmistakable_name

    with database.reading() as db:
        people, foremost = people_found(db, 4)
        called = unmistakable_name(db, foremost[0]) if foremost else None
    best_known = [person.name for person in foremost]
    for name in dict.fromkeys(owner.mistaken.values()):
        warn(f"{inert(name)!r} had been taken for you, and is now another person.")
    for chat in owner.silent_in[:_WARNINGS_SHOWN]:
        warn(f"You wrote nothing in {inert(chat.chat.title)!r}. If you did, ingest it again with --me NAME.")
    if as_json:
        print_json({**_facts(plan), **asdict(counts), "people": people})
        return
    say(f"Read {_volume(plan)}.", "bold")
    for label, number, note in (
        ("New", counts.new, ""),
        ("Withheld", counts.withheld, "sensitive sentences about other people"),
        ("People", people, inert(", ".join(best_known)) + (", ..." if people > len(best_known) else "")),
        ("Edited", counts.edited or None, "brought up to date"),
        ("Purged", counts.purged or None, "sensitive sentences of someone who had been taken for you"),
        ("Recovered", counts.recovered or None, "memories that had been left out"),
        ("Forgotten", counts.blocked or None, "messages, sentences or cards kept out; see `irem blocks`"),
        ("Skipped", plan.survey.skipped or None, "unreadable records"),
    ):
        if number is not None:
            say(f"  {label:<9} {number:>7,}  {note if number else ''}".rstrip())
    _show_excluded(plan)
    if best_known:
        say("Try next:", "bold")
        question = (
            [f"how is it going with {inert(called)}?"] if called else ["how is it going?", "--person", foremost[0].id]
        )
        say(f"  irem ask {shlex.join(question)}\n  irem people")


def _show_excluded(plan: Plan) -> None:
    if plan.excluded:
        titles = inert(", ".join(chat.chat.title for chat in plan.excluded))
        say(f"Excluded: {titles}. --only TITLE lets one back in.", "dim")


def _volume(plan: Plan) -> str:
    found = plan.survey
    dates = f" ({found.first_day} to {found.last_day})" if found.first_day else ""
    messages = count(found.messages, "message or entry", "messages and entries") + dates
    contacts = count(len(found.contacts), "contact")
    if not found.contacts:
        return messages
    return f"{messages} and {contacts}" if found.messages else contacts


def _facts(plan: Plan) -> dict[str, Any]:
    found = plan.survey
    return {
        "messages": found.messages,
        "new": 0,
        "withheld": 0,
        "skipped": found.skipped,
        "speakers": found.speakers,
        "first_day": found.first_day,
        "last_day": found.last_day,
        "contacts": [contact.name for contact in found.contacts],
        "chats": [_chat(chat) for chat in found.chats.values()],
        "excluded": [_chat(chat) for chat in plan.excluded],
        "skipped_records": [asdict(skipped) for skipped in found.first_skipped],
        "notices": [asdict(notice) for notice in found.notices],
    }


def _chat(surveyed: ChatSurvey) -> dict[str, Any]:
    chat = surveyed.chat
    dates = {"first_day": surveyed.first_day, "last_day": surveyed.last_day}
    return {"title": chat.title, "app": chat.app, "kind": chat.kind, "messages": surveyed.messages, **dates}


def _print_preview(plan: Plan, more: dict[str, Any]) -> None:
    """A message at a time: the preview is as large as the export."""
    print(json_text(_facts(plan) | more)[:-1] + ', "preview": [', end="")
    for index, message in enumerate(plan.messages()):
        at = message.at and message.at.isoformat(timespec="seconds")
        line = {"at": at, "sender": message.sender.name, "text": message.text, "chat": message.chat.title}
        print(",\n" if index else "\n", json_text(line), sep="", end="")
    print("]}")
