"""`irem ask` on a real ingest, with the real encoder."""

import os
import subprocess

import pytest
from rich.cells import cell_len

JOURNAL = {
    "01-10": "Tobias, my business partner, signed the lease with me today.",
    "03-04": "Tobias shouted at me in front of the staff and I am furious with him.",
    "03-19": "Another bitter argument with Tobias. I do not trust him any more.",
    "04-08": "Tobias lied to me about the invoices and I hate how he treats me.",
    "04-27": "Tobias was cold and insulting to me all day.",
    "05-15": "Tobias humiliated me again and I am sick of his contempt.",
    "06-02": "I left the spare keys in the green watering can.",
    "07-20": "Tobias apologised to me and I was really touched.",
    "08-11": "Tobias helped me all weekend and I am so grateful to him.",
    "09-06": "Lovely dinner with Tobias, we laughed together for hours.",
    "10-01": "Tobias stood up for me and I felt so supported.",
    "11-12": "I love working with Tobias again, he has been wonderful to me.",
}
CHAT = [
    ("2026-02-01T10:00", "Rania", "Rania", "وصلت إلى الفندق قبل قليل والغرفة تطل على البحر مباشرة والطقس جميل جداً هنا"),
    ("2026-02-01T10:01", "Rania", "Noor", "Which platform does your train leave from?"),
    ("2026-02-01T10:02", "Rania", "Rania", "Number nine, at the far end [bold]of course[/bold] \x1b[31m"),
    ("2026-02-02T09:00", "Rania", "Noor", "I promise I will send you the photos on Friday."),
]
TODAY = ("--today", "2026-11-20")
TREND = "is it better with Tobias since spring?"


@pytest.fixture(scope="module")
def irem(new_irem):
    irem = new_irem()
    journal = irem.write("journal.md", "".join(f"## 2026-{day}\n\n{text}\n\n" for day, text in JOURNAL.items()))
    irem("ingest", journal, irem.chat("chats.json", CHAT), "--me", "Noor")
    return irem


@pytest.fixture(scope="module")
def answers(irem):
    questions = {
        "trend": "est-ce que ça va mieux avec mon associé depuis le printemps ?",
        "idiom": "Has Tobias stopped being nasty to me?",
        "fact": "où sont les clés de secours ?",
        "named": "What did Tobias lie about?",
        "reply": "which platform does the train leave from?",
        "nothing": "what is the boiling point of mercury?",
        "profile": "tell me about Tobias",
        "promise": "what did I promise Rania?",
    }
    file = irem.write("questions.txt", "\ufeff" + "\r\n\r\n".join(questions.values()))
    return dict(zip(questions, irem.json("ask", "--from", file, *TODAY, "--limit", 3), strict=True))


def cited(answer):
    return " ".join(citation["text"] for citation in answer["citations"])


def test_a_trend_by_role(answers):
    trend = answers["trend"]
    assert (trend["kind"], trend["route"], trend["verdict"]) == ("trend", "graph", "improving")
    assert trend["person"]["name"] == "Tobias"
    assert all(citation["text"] in JOURNAL[citation["at"][5:10]] for citation in trend["citations"])


def test_an_idiom_is_told_from_a_fact(answers):
    assert (answers["idiom"]["kind"], answers["named"]["kind"]) == ("trend", "fact")


def test_facts(answers):
    assert "watering can" in answers["fact"]["citations"][0]["text"]
    assert "invoices" in cited(answers["named"])
    assert "Number nine" in cited(answers["reply"])
    assert answers["nothing"]["citations"] == []


def test_profile_and_commitments(answers):
    assert "business partner [1]" in answers["profile"]["answer"]
    assert "overdue, due 2026-02-06 [1]" in answers["promise"]["answer"]


def test_a_small_budget_searches_the_words_only(irem):
    reply = irem.json("ask", "where are the spare keys?", "--budget", 0.01, "--explain")
    assert "watering can" in cited(reply)
    assert "only the words" in reply["answer"]
    assert "load the model" not in [step["name"] for step in reply["explain"]["steps"]]


def test_a_trend_imports_no_model(irem):
    done = irem("ask", TREND, *TODAY, "--explain", PYTHONPROFILEIMPORTTIME="1")
    assert "route: graph" in done.stdout
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "iremember_cli.answer.trend.verdict" in imported
    assert imported.isdisjoint({"numpy", "llama_cpp", "babel", "rapidfuzz"})


@pytest.mark.parametrize(("question", "shown"), [(TREND, "█"), ("الفندق", "البحر"), ("nine", "[bold]of")])
def test_the_screen_fits_sixty_columns_and_text_stays_text(irem, question, shown):
    screen = irem("ask", question, *TODAY, "--budget", 0.5, COLUMNS="60").stdout
    assert shown in screen
    assert "\x1b" not in screen
    assert max(map(cell_len, screen.splitlines())) <= 60


@pytest.mark.parametrize(
    ("args", "status"),
    [((), 2), (("why?", "--limit", 0), 2), (("why?", "--since", "2999-01-01"), 2), (("--from", "missing.txt"), 3)],
)
def test_bad_use_is_explained(irem, args, status):
    assert irem("ask", *args, status=status).stderr


@pytest.mark.skipif(not hasattr(os, "openpty"), reason="needs a pseudo-terminal")
def test_the_prompt_remembers_whom_it_spoke_of(irem):
    keyboard, terminal = os.openpty()
    os.write(keyboard, b"who is my business partner?\n???\nis it better with him?\nhelp\nwhy?\nquit\n")
    try:
        done = subprocess.run(
            irem.argv("ask", *TODAY), env=irem.env, stdin=terminal, stderr=terminal, stdout=subprocess.PIPE, timeout=120
        )
    finally:
        os.close(keyboard)
        os.close(terminal)
    assert done.returncode == 0
    assert b"The tone with Tobias improved" in done.stdout
    assert b"with Tobias" in done.stdout.partition(b"You can ask")[2]
