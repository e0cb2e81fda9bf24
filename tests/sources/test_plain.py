"""Plain JSON and CSV, as programs write them and as spreadsheets save them again."""

import json

import pytest

from iremember_cli.errors import InputError

ROWS = [
    {"id": 1, "timestamp": "2024-03-14T21:05:00", "sender": "Zoé", "text": "Soup, then?", "image_caption": "a pot"},
    {"id": 2, "timestamp": "2024-03-15T08:00:00", "sender": "Rui", "text": 'A "yes".\nAt eight'},
]
CSV = 'timestamp,sender,text\n2024-03-14 21:05,Zoé,"Soup, then?"\n2024-03-15 08:00,Rui,"A ""yes"".\nAt eight"\n'


@pytest.mark.parametrize(
    "content",
    [
        ROWS,
        {"messages": ROWS},
        "\n\n".join(map(json.dumps, ROWS)),
        "\n".join(json.dumps(row, indent=2) for row in ROWS),
        "\ufeff" + json.dumps(ROWS, indent=1, ensure_ascii=False).replace("\n", "\r\n"),
        [{"Sent_At": row["timestamp"], "Author": {"name": row["sender"]}, "Body": row["text"]} for row in ROWS],
        CSV,
        "\ufeff" + CSV.replace("\n", "\r\n"),
        CSV.replace("\n", "\r"),
        "Our chat\n\n" + CSV.replace("timestamp,sender,text\n", " Timestamp , SENDER,Text,,\n,,\n\n"),
        "sep=;\nDatum;Uhrzeit;Absender;Nachricht\n14.03.2024;21:05;Zoé;Soup, then?\n"
        '15.03.2024;8:00;Rui;"A ""yes"".\nAt eight"',
        'date\tfrom\tmessage\n3/14/24 9:05 PM\tZoé\tSoup, then?\n3/15/24 8:00 AM\tRui\t"A ""yes"".\nAt eight"',
        CSV.replace("timestamp,sender,text", "التاريخ,المرسل,الرسالة"),
    ],
)
def test_every_saving_gives_the_same_messages(read, content):
    result = read("chats.txt", content)
    assert result.said == [("Zoé", "Soup, then?"), ("Rui", 'A "yes".\nAt eight')]
    assert result.times == ["2024-03-14T21:05:00", "2024-03-15T08:00:00"]
    assert (result.chat.id, result.chat.stable_ids, result.skipped, result.notices) == (None, False, [], "")


def test_chats_and_ids_come_from_the_content(read):
    result = read("chats.json", [{**ROWS[0], "chat": "Choir"}, ROWS[1]])
    assert [(chat.id, chat.title) for chat in result.chats] == [("Choir", "Choir"), (None, "chats")]
    assert [message.id for message in result.messages] == ["1", "2"]


def test_bad_records_are_located_and_the_rest_kept(read):
    good = ROWS[0]
    lines = [
        good,
        {**good, "timestamp": "soon"},
        {**good, "sender": None},
        {**good, "text": {}},
        7,
        {**good, "text": ""},
    ]
    result = read("chats.jsonl", "\n".join([*map(json.dumps, lines), '{"cut', json.dumps(good)]))
    assert len(result.messages) == 2
    assert [place for place, _ in result.skipped] == ["line 2", "line 3", "line 4", "line 5", "line 7"]


def test_bad_csv_rows_are_not_misread(read):
    result = read(
        "chats.csv", CSV + '2024-03-16,Zoé,Soup, then?\n2024-03-17,Zoé\n2024-03-18,Zoé,"Open\n2024-03-19,Rui,Lost\n'
    )
    assert len(result.messages) == 2
    assert [place for place, _ in result.skipped] == ["line 5", "line 6", "lines 7-8"]


def test_a_file_cut_short_keeps_what_came_before(read):
    result = read("chats.json", json.dumps(ROWS)[:-20])
    assert (result.texts, result.skipped[0][0]) == (["Soup, then?"], "after record 1")
    assert "The rest of this file was not read: it is not valid JSON at line 1" in result.notices


def test_ambiguous_dates_are_reported(read):
    content = "date,from,text\n01/02/2024,Ada,One\n"
    assert "--date-order mdy" in read("a.csv", content).notices
    assert read("a.csv", content, date_order="mdy").days == ["2024-01-02"]


def test_a_sent_row_is_the_owners_whoever_it_names(read):
    result = read("a.csv", "date,name,is_from_me,text\n2024-03-14,Ada,1,Mine\n2024-03-14,Ada,0,Hers\n")
    assert (result.said, result.owners) == ([("me", "Mine"), ("Ada", "Hers")], {"me"})


def test_no_sender_is_a_journal_only_if_no_column_could_be_one(read):
    assert read("a.csv", "date,mood,entry\n2024-03-14,good,Soup.\n").chat.kind == "journal"
    with pytest.raises(InputError, match="gives the sender"):
        read("b.csv", "date,mittente,text\n2024-03-14,Ada,Soup.\n")


def test_two_columns_of_one_name_are_refused(read):
    with pytest.raises(InputError, match="two columns"):
        read("a.csv", "date,sender,text,Text\n2024-03-14,Ada,One,Two\n")


def test_escapes_survive_wherever_the_stream_is_cut(read):
    text = "😊\\ud83d\\" * 30_000
    assert read("a.json", [ROWS[0], {**ROWS[0], "text": text}]).texts[1] == text
    assert read("b.json", [{**ROWS[0], "text": "half \ud83d and \ude0a"}]).texts == ["half \ufffd and \ufffd"]


def test_a_first_message_longer_than_the_glimpse_hides_no_key(read):
    rows = [{**ROWS[0], "text": "on and on " * 90_000}, ROWS[1]]
    assert [message.sender.name for message in read("chats.json", json.dumps(rows)).messages] == ["Zoé", "Rui"]
