import json

import pytest

from iremember_cli.errors import InputError


@pytest.mark.parametrize(
    "heading",
    [
        "## 2024-03-{}",
        "#2024-03-{} #",
        "### 📅 {} March 2024",
        "## [[2024-03-{}]]",
        "## 2024-03-{} (Thursday)",
        "# March {}th, 2024",
        "## le {} mars 2024",
        "## {}. März 2024",
        "## {} de marzo de 2024",
        "## \u200f{} مارس ٢٠٢٤م",
        "**{}/03/2024**",
        "{}.03.2024",
        "{} mars 2024 :",
        "March {}, 2024\n==============",
        "--- 2024-03-{} ---",
    ],
)
@pytest.mark.parametrize("name", ["journal.md", "journal.txt"])
def test_headings(read, name, heading):
    result = read(name, f"My journal\n\n{heading.format(14)}\nSoup with Ada.\n\n{heading.format(15)}\n\nRain.\n")
    assert (result.days, result.texts) == (["2024-03-14", "2024-03-15"], ["Soup with Ada.", "Rain."])
    assert (result.chat.kind, result.chat.id, result.owners, result.skipped) == ("journal", None, {"me"}, [])


def test_times_and_titles_in_headings(read):
    result = read("j.md", "## 2024-03-14 21:05 — Soup day\nGood.\n\n## Lisbon, 15 March 2024\nSun.")
    assert result.times == ["2024-03-14T21:05:00", "2024-03-15T00:00:00"]
    assert result.texts == ["Soup day\nGood.", "Lisbon\nSun."]


@pytest.mark.parametrize(
    "line", ["2024-03-{}: {}", "- 2024-03-{} {}", "{}/03/2024 - {}", "2024-03-{} 00:00 {}", "\n{} March 2024. {}"]
)
def test_one_line_a_day(read, line):
    result = read("log.txt", f"{line.format(14, 'Soup.')}\n{line.format(15, 'Rain.')}\n")
    assert (result.days, result.texts) == (["2024-03-14", "2024-03-15"], ["Soup.", "Rain."])


def test_dates_inside_an_entry_are_its_text(read):
    body = "2024-05-01 is the deadline.\n\n### Plans for 1 May 2024\n\n14/03/2024, 21:05 - Ada: pasted"
    result = read("j.md", f"## 2024-03-14\n{body}\n\n# April\n\n## 2024-04-01\nRain.")
    assert result.days == ["2024-03-14", "2024-04-01"]
    assert result.texts[0] == body.replace("\n\n", "\n").replace("### ", "")


def test_headings_take_their_year_from_above(read):
    result = read("j.md", "# 2023\n\n## mardi 14 mars\nUn.\n\n## 31 décembre\nDeux.\n\n## 2 janvier\nTrois.")
    assert result.days == ["2023-03-14", "2023-12-31", "2024-01-02"]
    with pytest.raises(InputError, match="line 1: its heading has no year"):
        read("k.md", "## March 14\nSoup.")


@pytest.mark.parametrize("heading", ["2024-02-30", "15 Marhc 2024", "15/03"])
def test_a_bad_heading_never_lends_its_text_to_the_day_before(read, heading):
    result = read("j.md", f"## 2024-03-14\nSoup.\n\n## {heading}\nRain.\n")
    assert (result.texts, [place for place, _ in result.skipped]) == (["Soup."], ["line 4"])


def test_markdown_becomes_prose(read):
    markdown = """\
I had **soup** with [[Ada Fenn|Ada]] at [the café](https://example.com), where we talked about
Lisbon and ==[[People/Rui Sá]]==. ![[pot.png]] %%private
aside%%

Saw @noor
Called home

- [x] one ^a1b2
  - two &amp; <b>three</b> <3

    Indented.

14. März war schön.

```dataview
list from #food
```
"""
    [message] = read("j.md", f"## 2024-03-14\n{markdown}").messages
    assert message.text.split("\n") == [
        "I had soup with Ada at the café, where we talked about Lisbon and Rui Sá.",
        "Saw @noor",
        "Called home",
        "one",
        "two & three <3",
        "Indented.",
        "14. März war schön.",
    ]
    assert message.name_hints == ("Ada", "Rui Sá", "noor")


def test_obsidian_vault(read):
    result = read.folder(
        {
            "Daily/2024-03-14 Thursday.md": "---\ntags: [x]\n---\n# March 14, 2024\n"
            "[[2024-03-13]] | [[2024-03-15]]\n\nSoup.",
            "Daily/2024-03-15.md": "---\nmood: 3\n---\n## Tasks\n- \n",
            "Daily/2024/03/16.md": "Rain.",
            "Ideas.md": "Learn the oud.",
            "Trip.md": "---\ndate: 2024-03-20\n---\nLisbon.",
            "Templates/Day.md": "Today I",
            "README.md": "About this vault",
            ".trash/2024-03-17.md": "Deleted.",
            ".obsidian/app.json": "{}",
        }
    )
    assert dict(zip(result.texts, result.days, strict=True)) == {
        "Soup.": "2024-03-14",
        "Rain.": "2024-03-16",
        "Learn the oud.": None,
        "Lisbon.": "2024-03-20",
    }
    assert [chat.title for chat in result.chats] == ["Daily", "Ideas", "Trip"]


def test_logseq_graph(read):
    day = """\
- DONE Soup with [[Ada Fenn]]
  id:: 65f3a1b2-0000-4000-8000-000000000000
  :LOGBOOK:
  CLOCK: [2024-03-14 Thu 21:05:33]--[2024-03-14 Thu 21:35:33] =>  00:30:00
  :END:
\t- She liked it ((65f3a1b2-0000-4000-8000-000000000001))
\t\t- A lot
"""
    result = read.folder(
        {
            "journals/2024_03_14.md": day,
            "journals/2024_03_15.md": "-\n",
            "journals/2024_03_16.org": "#+title: x\n* Rain\n** All day",
            "journals/Mar 17th, 2024.md": "- Sun",
            "logseq/bak/journals/2024_03_14.md": "- Stale",
            "logseq/config.edn": "{}",
        }
    )
    assert result.texts == ["Soup with Ada Fenn\nShe liked it\nA lot", "Rain\nAll day", "Sun"]
    assert (result.days, result.notices) == (["2024-03-14", "2024-03-16", "2024-03-17"], "")


def test_the_order_in_file_names_is_settled_for_the_folder(read):
    assert read.folder({"03-04-2024.md": "One.", "03-14-2024.md": "Two."}).days == ["2024-03-04", "2024-03-14"]


def test_a_date_in_a_journals_name_does_not_date_its_entries(read):
    assert read("2024-06-01.md", "## 2024-03-14\nOne.\n## 2024-03-15\nTwo.").days == ["2024-03-14", "2024-03-15"]


def test_links_to_other_days_do_not_move_a_daily_note(read):
    result = read("2024-03-14.md", "# 2024-03-14\n\n[[2024-03-13]]\n\n[[2024-03-15]]\n\nSoup.")
    assert (result.days, result.texts) == (["2024-03-14"], ["Soup."])


def test_text_above_the_first_heading_is_reported(read):
    assert read("j.md", "I began this in spring.\n\n## 2024-03-14\nSoup.").skipped[0][0] == "line 1"


def test_a_chat_log_is_not_taken_for_a_journal(read):
    result = read("log.txt", "[2024-03-14 21:05] <Ada> Soup: now?\n[2024-03-14 21:06] <Rui> Yes.\n")
    assert (result.said, result.owners) == ([("Ada", "Soup: now?"), ("Rui", "Yes.")], set())


def test_a_templates_labels_are_not_speakers(read):
    day = "## 2024-03-{}\nMood: good\nWeather: rain\n"
    assert len(read("j.md", day.format(14) + day.format(15)).messages) == 2


@pytest.mark.parametrize(
    "text", ["Freund*innen und Kolleg*innen", "NOW I see <Ada>, a_b_c and $5", "[" * 100_000], ids=len
)
def test_text_that_is_not_markup_stays(read, text):
    assert read("j.md", f"## 2024-03-14\n{text}").texts == [text]


def test_looser_headings_in_a_text_journal(read):
    result = read("j.txt", "14 March 2024\nSoup.\n\n15 March 2024 Lisbon\nSun.\n\n16 Marhc 2024\nRain.")
    assert (result.texts, result.skipped[0][0]) == (["Soup.", "Lisbon\nSun."], "line 7")


def test_a_forgotten_heading_mark_is_pointed_out(read):
    assert "line 4 was read as text" in read("j.md", "## 2024-03-14\nSoup.\n\n2024-03-15\nRain.").notices


def test_an_undated_note(read):
    result = read("thoughts.txt", "Ada: always on time.\n\nWe met on 14 March 2024, in the rain.")
    assert (result.times, result.owners) == ([None], {"me"})


@pytest.mark.parametrize(
    "text",
    [
        "Ada: Hello.\nRui: Hello.\nAda: Soup?\nRui: Yes.",
        "[21:05] Ada: Hello.\n[21:06] Rui: Hello.\n[21:07] Ada: Soup?",
        "[21:05, 14/03/2024] Ada: Hello.\n[21:06, 14/03/2024] Rui: Hello.",
        "2024年3月14日 21:05 - Ada: Hello.\n2024年3月14日 21:06 - Rui: Hello.",
        "Ada, [14.03.2024 21:05]\nHello.\n\nRui, [14.03.2024 21:06]\nHello.",
        "2024/3/14 下午9:05 - Ada: Hello.\n2024/3/14 下午9:06 - Rui: Hello.",
        "## 2024-03-14\n**Ada:** Hello.\n**Rui:** Hello.\n**Ada:** Soup?\n**Rui:** Yes.",
        "2024.03.14 Thursday\n21:05 Ada Hello.\n21:06 Rui Hello.\n21:07 Ada Soup?",
        "2024-03-14\n21:05 zorv is there soup\n21:06 quill yes\n21:07 zorv good\n21:09 quill come up",
        "14 March 2024\n\nAda\nHello.\n\nRui\nHello.\n\nAda\nIs there soup?",
        "Thursday, March 14, 2024\nZorv Quill  9:05 PM\nHello.\nRui  9:06 PM\nHello.\nZorv Quill  9:07 PM\nSoup?",
        "--------------- Thursday, March 14, 2024 ---------------\n[Ada] [9:05 PM] Hello.\n[Rui] [9:06 PM] Hello.",
        "2024-03-14\n21:05 <zorv> Hello.\n21:06 <quill> Hello.\n21:07 <zorv> Soup?",
        "2024-03-14\n21:05 Ada: I have news.\n2024-03-15\n08:00 Rui: What is it?",
        "9:05 م سامي: مرحبا\n9:06 م ليلى: أهلا\n9:07 م سامي: كيفك",
        "Zorv, 9:05 PM\nHello.\nQuill, 9:06 PM\nHello.\nZorv, 9:07 PM\nSoup?",
        "Soup night\nDate: 14 March 2024\n" + "It rained.\n" * 20 + "\nGate day\nDate: 16 March 2024\nIt was dry.",
        "Day 1, entry for 14 March 2024\n" + "It rained.\n" * 20 + "\nDay 2, entry for 16 March 2024\nIt was dry.",
        "## March 2024\n\n### 14\nSoup.\n\n### Friday 15\nRain.",
        "## 14 maggio 2024\nZuppa.\n\n## 15 maggio 2024\nPioggia.",
    ],
)
def test_an_unread_chat_or_journal_does_not_become_a_note(read, text):
    with pytest.raises(InputError, match="looks like a chat or a dated journal"):
        read("saved 2024-06-01.txt", text)


@pytest.mark.parametrize(
    "stamp", ["[2024-03-14 09:05:00 PM]", "[2024-03-14 21:05]", "[14.03.2024 21:05]", "2024-03-14 21:05"]
)
def test_jrnl(read, stamp):
    result = read(
        "journal.txt", f"{stamp} Dinner: soup with @ada. *\n[1] A note\n[20240314-1] Another\n\n{stamp} Rain.\n"
    )
    assert result.texts == ["Dinner: soup with @ada.\n[1] A note\n[20240314-1] Another", "Rain."]
    assert (result.times[0], result.owners) == ("2024-03-14T21:05:00", {"me"})


def test_jrnl_json_and_encrypted(read):
    entry = {"title": "Soup.", "body": "With Ada.", "date": "2024-03-14", "time": "21:05", "tags": []}
    result = read("j.json", {"tags": {}, "entries": [entry]})
    assert (result.texts, result.times) == (["Soup.\nWith Ada."], ["2024-03-14T21:05:00"])
    with pytest.raises(InputError, match="encrypted"):
        read("journal.txt", "gAAAAABl8x" * 20)


def test_day_one(read):
    entry = {"uuid": "A1", "creationDate": "2024-03-14T23:30:00Z", "timeZone": "Europe/Paris"}
    entries = [
        {**entry, "text": "# Soup day\n\nA 30\\-minute recipe\\.\n\n![](dayone-moment://AB12)"},
        {**entry, "timeZone": "America/Lima", "richText": json.dumps({"contents": [{"text": "Rich only."}]})},
        {**entry, "text": "![](dayone-moment:/video/AB12)"},
        {**entry, "timeZone": "../Nowhere", "text": "Lost."},
    ]
    result = read.zip({"Travel.json": {"metadata": {"version": "1.0"}, "entries": entries}, "photos/a.jpeg": b"\xff"})
    assert result.texts == ["Soup day\nA 30-minute recipe.", "Rich only.", "Lost."]
    assert result.times[:2] == ["2024-03-15T00:30:00+01:00", "2024-03-14T18:30:00-05:00"]
    assert (result.chat.title, result.chat.stable_ids, result.messages[0].id) == ("Travel", True, "A1")
    assert "no known time zone" in result.notices


def test_daylio(read):
    result = read(
        "daylio.csv",
        "\ufefffull_date,date,weekday,time,mood,activities,scales,note_title,note\n"
        '2024-03-14,14 mars,jeudi,9:05\u202fpm,good,"a | b","",Soup,"I made it.<br>Ada <b>liked</b> it."\n'
        '2024-03-13,13 mars,mercredi,08:00,meh,"","","",""\n',
    )
    assert (result.texts, result.times) == (["Soup\nI made it.\nAda liked it."], ["2024-03-14T21:05:00"])
