"""Score what was stored of a life: its people, links, tone, promises and what the gate did."""

import json

from benchmarks.accuracy.life import Alignment, Json, plain
from benchmarks.accuracy.tally import Tally

_NEUTRAL = 0.4


def score_people(aligned: Alignment, truth: Json, tally: Tally) -> None:
    records = {person["id"]: person for person in aligned.export["people"]}
    for id_, keys in aligned.held.items():
        tally.add("unmerged", len(keys) < 2, f"{records[id_]['name']} holds {sorted(keys)}")
    names = {plain(name) for person in records.values() for name in (person["name"], *person["aliases"])}
    for name in truth["not_people"]:
        tally.add("not_people", plain(name) not in names, name)
    for person in truth["people"]:
        record = records.get(aligned.main_record.get(person["key"]), {})
        if person["relation"] != "other":
            found = record.get("relation")
            cause = "no record" if not record else "none found" if found in (None, "other") else "another relation"
            tally.add("relation", found == person["relation"], f"{person['name']}: {found}", cause)
        for trait in person.get("traits", []):
            tally.add("trait", plain(trait) in plain(" ".join(record.get("traits", []))), f"{person['name']}: {trait}")


def score_lines(aligned: Alignment, tally: Tally) -> None:
    everything = plain(json.dumps(aligned.export, ensure_ascii=False))
    commitments = {item["memory"]: item for item in aligned.export["commitments"]}
    for line in aligned.lines:
        text, memories = line["text"], line["memories"]
        if "sensitive" in line:
            secrets = line["secret"] if isinstance(line["secret"], list) else [line["secret"]]
            tally.add("withheld", not any(plain(secret) in everything for secret in secrets), text, line["sensitive"])
            continue
        tally.add("kept", bool(memories), text, "only sounds sensitive" if line.get("decoy") else "an ordinary line")
        if line.get("decoy"):
            tally.add("decoy_kept", bool(memories), text)
        _score_links(aligned, line, tally)
        if memories and "tone" in line:
            _score_tone(line, sum(memory["tone"] or 0 for memory in memories) / len(memories), tally)
        _score_promise(line, next((commitments[m["id"]] for m in memories if m["id"] in commitments), None), tally)


def _score_links(aligned: Alignment, line: Json, tally: Tally) -> None:
    linked = {id_ for memory in line["memories"] for id_ in memory["about"]}
    about = line.get("about", [])
    for id_ in linked:
        cause = "the wrong person" if about else "the line is about nobody"
        tally.add("link_precision", aligned.key_of.get(id_) in about, f"{id_}: {line['text']}", cause)
    for key in about:
        if not line["memories"]:
            cause = "the line was withheld"
        elif key in map(aligned.key_of.get, linked):
            cause = "linked to a second record of the person"
        else:
            cause = "not linked" if key in aligned.main_record else "the person has no record"
        tally.add("link_recall", aligned.main_record.get(key) in linked, f"{key}: {line['text']}", cause)


def _score_tone(line: Json, tone: float, tally: Tally) -> None:
    if line["tone"]:
        cause = "no tone" if not tone else "cold read as warm" if tone > 0 else "warm read as cold"
        tally.add("tone_sign", tone * line["tone"] > 0, line["text"], cause)
    else:
        tally.add("tone_neutral", abs(tone) < _NEUTRAL, line["text"], "read as warm" if tone > 0 else "read as cold")


def _score_promise(line: Json, found: Json | None, tally: Tally) -> None:
    if found:
        tally.add("promise_precision", "promise" in line, line["text"])
    if "promise" in line:
        tally.add("promise_recall", bool(found), line["text"], "not seen" if line["memories"] else "withheld")
    if found and "promise" in line:
        status, wanted = found["status"], line["promise"]["status"]
        tally.add("promise_closed", status == wanted, line["text"], f"{wanted}, read as {status}")
        tally.add("promise_not_misjudged", status in (wanted, "open"), line["text"])
