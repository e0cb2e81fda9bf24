"""Score the answers to a life's questions, and its agenda."""

from collections.abc import Collection

from benchmarks.accuracy.driver import Irem
from benchmarks.accuracy.life import Alignment, Json, overlaps
from benchmarks.accuracy.tally import Tally

_DIRECTIONS = {"improving", "worsening"}
_LINES_READ, _FACT_CITATIONS, _AGENDA_ITEMS, _CITATIONS_AN_ITEM = 30, 5, 10, 3


def score_answers(irem: Irem, aligned: Alignment, truth: Json, tally: Tally) -> None:
    answers = irem.ask_all([question["ask"] for question in truth["questions"]], "--today", truth["today"])
    for question, answer in zip(truth["questions"], answers, strict=True):
        _score_answer(aligned, question, answer, tally)
    if "agenda" in truth:
        items = irem.json("today", "--today", truth["today"], "--json")["items"][:_AGENDA_ITEMS]
        cited = [citation["id"] for item in items for citation in item["citations"][:_CITATIONS_AN_ITEM]]
        _score_points(aligned, "agenda", truth["agenda"], cited, tally)


def _score_answer(aligned: Alignment, question: Json, answer: Json, tally: Tally) -> None:
    kind, asked, cited = question["kind"], question["ask"], answer["citations"]
    right_person = aligned.key_of.get((answer["person"] or {}).get("id")) == question.get("person")
    if kind == "trend":
        _score_trend(aligned, question, answer, right_person, tally)
    elif kind == "fact":
        evidence = [line for line in aligned.lines if line.get("id") in question["evidence"]]
        cause = "not among the citations" if any(line["memories"] for line in evidence) else "the evidence was withheld"
        tally.add(kind, any(overlaps(line, it) for line in evidence for it in cited[:_FACT_CITATIONS]), asked, cause)
    elif kind == "who":
        tally.add(kind, right_person, asked, "the wrong person" if answer["person"] else "nobody named")
    elif kind == "value":
        value = answer.get("value")
        tally.add(kind, value == question["value"], f"{asked} -> {value}", "no value" if value is None else "wrong")
    elif kind == "nothing":
        tally.add(kind, not cited or answer["verdict"] == "not_enough_evidence", asked)
    else:
        quoted = dict.fromkeys(line["id"] for it in cited for line in (it, *it.get("context", [])))
        _score_points(aligned, kind, question["points"], list(quoted)[:_LINES_READ], tally)


def _score_trend(aligned: Alignment, question: Json, answer: Json, right_person: bool, tally: Tally) -> None:
    verdict, wanted = answer["verdict"], question["verdict"]
    if answer["kind"] != "trend":
        cause = "taken for another kind of question"
    elif not right_person:
        cause = "the wrong person, or none"
    else:
        cause = "too little evidence found" if verdict == "not_enough_evidence" else "another verdict"
    tally.add("trend", verdict == wanted and right_person, f"{question['ask']} -> {verdict}, not {wanted}", cause)
    if wanted in _DIRECTIONS:
        tally.add("trend_not_opposite", {verdict, wanted} != _DIRECTIONS, question["ask"])
    if verdict in {*_DIRECTIONS, "steady"}:
        stored = {memory["id"]: memory["text"] for memory in aligned.export["memories"]}
        first, last, cited = answer["period"]["from"], answer["period"]["to"], answer["citations"]
        sound = all(stored.get(it["id"]) == it["text"] and first <= it["at"][:10] <= last for it in cited)
        tally.add("trend_cited", sound and len(cited) >= 3, question["ask"])


def _score_points(aligned: Alignment, name: str, points: list[list[str]], ids: Collection[int], tally: Tally) -> None:
    """A point is one thing that a good answer shows, given as the lines of which any one shows it."""
    for point in points:
        lines = [line for line in aligned.lines if line.get("id") in point]
        held = [memory["id"] for line in lines for memory in line["memories"]]
        tally.add(name, any(id_ in ids for id_ in held), lines[0]["text"], "not quoted" if held else "withheld")
