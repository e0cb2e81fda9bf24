"""Apple Journal, Day One's text, Diarium, Journey, Keep, Mini Diary, Notion, Org and vaults with a folder a year."""

import pytest

from iremember_cli.errors import InputError

TEXT = "Fired the kiln with Ada."
HEX = "0123456789abcdef" * 2


def apple(day):
    return (
        f"<html><body><p><span><div class='pageContainer'><div class='pageHeader'>{day}</div>"
        "<div class='assetGrid'><div>Sad</div></div><div class='reflectionPrompt'>How was it?</div>"
        f"<div class='bodyText'></span></p><p><span>{TEXT}</span></p><p></div></div></p></body></html>"
    )


def keep(**fields):
    return {"isTrashed": False, "title": "", "createdTimestampUsec": 1710450300000000, **fields}


EXPORTS = {
    **{
        f"Apple Journal, {day}": {"index.html": "<html></html>", "Entries/a.html": apple(day)}
        for day in (
            "Thursday, March 14, 2024",
            "jeudi 14 mars 2024",
            "jueves, 14 de marzo de 2024",
            "Donnerstag, 14. März 2024",
            "الخميس، ١٤ مارس ٢٠٢٤",
        )
    },
    "Day One": {"J.txt": f"\tDate:\tMarch 14, 2024 at 11:30:00 PM GMT\n\tWeather:\t9°C Rain\n\n{TEXT}\n"},
    "Day One in German": {"J.txt": f"\tDatum:\t14. März 2024 um 21:05:00 MEZ\n\tOrt:\tBonn\n\n{TEXT}\n"},
    "Diarium": {"D.json": [{"date": "2024-03-14T21:05:33.2192534", "heading": "", "html": f"<p>{TEXT}</p>"}]},
    "Journey": {
        "1.json": {"date_journal": 1710468300000, "timezone": "America/Lima", "text": TEXT, "preview_text": "Fired"}
    },
    "Keep": {
        "Keep/a.json": keep(listContent=[{"text": TEXT}]),
        "Keep/a.html": "<html></html>",
        "Keep/b.json": keep(textContent="Thrown away.", isTrashed=True),
    },
    "Mini Diary": {
        "m.json": {"metadata": {"version": "3"}, "entries": {"2024-03-14": {"dateUpdated": "2025", "text": TEXT}}}
    },
    "Notion": {
        f"Diary {HEX}_all.csv": "Name,Jour\n@Today,14 mars 2024\n",
        f"Diary/@Today {HEX}.md": f"# @Today\n\nEdited: May 1, 2024 9:00 AM\nQuand: 14 mars 2024\nTags: A\n\n{TEXT}",
    },
    "Org with a property": {
        "j.org": f"#+TITLE: Diary\n* \n:PROPERTIES:\n:CREATED: [2024-03-14 jeu. 21:05]\n:END:\n{TEXT}"
    },
    "Org with a timestamp": {"j.org": "* <2024-03-14 Thu> :pots:\nFired the [[https://example.org][kiln]] with Ada."},
    "Org date tree": {"j.org": f"* 2024\n** 2024-03 March\n*** 2024-03-14 Thursday\n**** {TEXT}\n"},
    **{
        path: {f"Daily/{path}.md": TEXT}
        for path in ("2024/03-14", "2024/14-03", "2024/03/03-14", "2024/March/14", "2024/14 mars", "2024-03/14")
    },
}


@pytest.mark.parametrize("files", EXPORTS.values(), ids=EXPORTS)
def test_an_entry_has_its_day_and_only_its_text(read, files):
    result = read.zip(files)
    assert (result.days, result.texts, result.notices, result.skipped) == (["2024-03-14"], [TEXT], "", [])
    assert result.chat.kind == "journal"


def test_a_date_line_in_the_text_opens_no_entry(read):
    result = read("J.txt", "\tDate:\t14 March 2024 at 21:05\n\nWedding!\n\nDate: 2 June 2024\n\n\tDate:\tsoon\n\nRain.")
    assert result.texts == ["Wedding!\nDate: 2 June 2024"]
    assert result.skipped == [("line 7", "its date cannot be read")]


def test_a_block_quote_is_marked_and_a_callout_is_not(read):
    result = read("j.md", "## 2024-03-14\n> I moved.\n\n> [!note] Mine\n> I stayed.\n\n> [!quote]\n> Bye.")
    assert result.texts == ["> I moved.\nMine\nI stayed.\n> Bye."]


@pytest.mark.parametrize(
    "body",
    [
        "08:00 Coffee with Ada\n10:30 Market\n12:00 Lunch with Rui\n15:00 Coffee again",
        "09:00 Meeting with Ada\n11:00 Meeting with Rui\n14:00 Walk",
        "08:00 I woke up\n09:00 I ran\n10:00 We ate\n11:00 We left",
        "Ada\nShe came by with bread.\n\nWork\nThe roof is done.",
        "10:00 Ada came by with the bowls.\n14:00 Rui called about the van.",
    ],
)
def test_a_diary_with_times_or_names_is_no_chat(read, body):
    assert read("diary.txt", f"2024-03-14\n{body}\n\n2024-03-15\n{body}\n").days == ["2024-03-14", "2024-03-15"]


def test_a_chat_in_an_org_file_is_no_diary(read):
    with pytest.raises(InputError):
        read("j.org", "* 2024-03-14\nAda: Hello.\nRui: Hello.\nAda: Soup?\nRui: Yes.")
