"""The Markdown export: a note a person and a note a day, linked as Obsidian expects. Stored text is escaped."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, groupby
from typing import Any

from iremember_cli.export.contents import Contents
from iremember_cli.text import one_line

_MARKUP = re.compile(r"[\\`*_\[\]<>#|~=$%^!&]")
_NOT_IN_NAMES = re.compile(r"[\\/:*?\"<>|#^\[\]%`$]|^\.+")


def render(contents: Contents) -> Iterator[tuple[str, Iterable[str]]]:
    """The path of each file in the folder, and its lines. The days come first, since they fill the people's notes."""
    vault = _Vault(contents)
    days = groupby(contents.memories, _day_of)
    notes = chain(
        ((f"Days/{day}.md", vault.day_note(day, memories)) for day, memories in days),
        ((f"People/{vault.titles[person['id']]}.md", vault.person_note(person)) for person in contents.people),
        [("Index.md", vault.index())],
    )
    return ((path, (f"{line}\n" for line in lines)) for path, lines in notes)


def _day_of(memory: dict[str, Any]) -> str:
    return str(memory["at"] or "Undated")[:10]


class _Vault:
    def __init__(self, contents: Contents) -> None:
        self.titles = _titles(contents)
        self.sections: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
        cited = {it["memory"] for it in (*contents.facts, *contents.commitments)}
        self.days, texts = {}, {}
        for memory in (it for it in contents.memories if it["id"] in cited):
            self.days[memory["id"]], texts[memory["id"]] = _day_of(memory), memory["text"]
        for it in contents.facts:
            value = self._person(it["object"]) if it["object"] else _escaped(it["value"])
            dates = f" (from {it['from'] or '?'}{' to ' + it['to'] if it['to'] else ''})"
            self._note("Facts", [it["subject"]], f"{_escaped(it['relation'])}: {value}{dates}", it["memory"])
        for it in contents.commitments:
            parties = f"{self._person(it['by'])} to {self._person(it['to'])}"
            line = f"{it['status']}, {parties}: {_escaped(texts.get(it['memory'], ''))}"
            self._note("Commitments", [it["by"], it["to"]], line, it["memory"])
        for it in contents.judgements:
            names = " / ".join(filter(None, (side["name"] for side in it["sides"])))
            line = _escaped(f"{names}: {it['verdict']}, by {it['by']} ({it['reason']})")
            self._note("Who is who", [side["person"] for side in it["sides"]], line, None)

    def index(self) -> Iterator[str]:
        yield "# iRemember export\n\nThese notes are not encrypted.\n\n## People\n"
        yield from (f"- {self._person(person_id)}" for person_id in self.titles)
        yield from self._sections_of("me")

    def person_note(self, person: dict[str, Any]) -> Iterator[str]:
        yield f"# {_escaped(person['name'])}\n"
        for label, values in (
            ("Also called", person["aliases"]),
            ("Relation", [person["relation"]] if person["relation"] else []),
            ("Traits", person["traits"]),
        ):
            if values:
                yield f"- {label}: {_escaped(', '.join(values))}"
        yield from self._sections_of(person["id"])

    def day_note(self, day: str, memories: Iterable[dict[str, Any]]) -> Iterator[str]:
        yield f"# {day}\n"
        for it in memories:
            text = _escaped(it["text"])
            others = [id_ for id_ in (it["speaker"], *it["about"], *it["with"]) if id_ != "me"]
            self._note("Memories", others, text, it["id"], day)
            speaker = self._person(it["speaker"]) if it["speaker"] in self.titles else _escaped(it["speaker_name"])
            details = [_escaped(f"{it['source']}, {it['place']}"), *map(self._person, it["about"])]
            if it["tone"] is not None:
                details.append(f"tone {it['tone']:+.2f}")
            yield f"- {(it['at'] or '')[11:16]} {speaker}: {text} ({'; '.join(details)}) ^m{it['id']}"

    def _note(self, section: str, ids: list[str | None], line: str, memory_id: int | None, day: str = "") -> None:
        day = day or self.days.get(memory_id, "")
        item = f"- [[{day}#^m{memory_id}|{day}]] {line}" if day else f"- {line}"
        for person_id in set(filter(None, ids)):
            self.sections[person_id][section].append(item)

    def _sections_of(self, person_id: str) -> Iterator[str]:
        for section, lines in self.sections[person_id].items():
            yield f"\n## {section}\n"
            yield from lines

    def _person(self, person_id: str | None) -> str:
        return f"[[{self.titles[person_id]}]]" if person_id in self.titles else _escaped(person_id or "someone")


def _titles(contents: Contents) -> dict[str | None, str]:
    """A file name for each person, distinct even where the file system ignores case."""
    titles: dict[str | None, str] = {}
    taken = {"index", "undated"}
    for person in contents.people:
        base = title = _NOT_IN_NAMES.sub("", one_line(person["name"]))[:50].strip(" .") or "Person"
        number = 1
        while title.casefold() in taken:
            number += 1
            title = f"{base} ({number})"
        taken.add(title.casefold())
        titles[person["id"]] = title
    return titles


def _escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", one_line(text))
