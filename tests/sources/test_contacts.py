import pytest

VCARDS = """\
BEGIN:VCARD
VERSION:2.1
N;CHARSET=UTF-8;ENCODING=QUOTED-PRINTABLE:Fenn;Ren=C3=
=A9e;;;
TEL;CELL:07700 900123
X-ANDROID-CUSTOM:vnd.android.cursor.item/nickname;Nene;1;;
PHOTO;ENCODING=BASE64:QUJD
 QUJD==

END:VCARD
begin:vcard
VERSION:4.0
fn:Rui
  Sá
NICKNAME:Ru,Big\\, Ru
TEL;VALUE=uri;TYPE="cell,voice":tel:+1-202-555-0123;ext=4
item1.EMAIL;TYPE=work:rui@example.com
NOTE:Owes me a pot
BDAY:--0314
end:vcard
BEGIN:VCARD
TEL:555
END:VCARD
BEGIN:VCARD
FN:Aziz\\, Noor
N:Aziz;Noor;;;
"""


def cards(result):
    return [(contact.name, contact.nicknames, contact.phones, contact.emails) for contact in result.contacts]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_vcards(read, line_end):
    result = read("contacts.vcf", VCARDS.replace("\n", line_end))
    assert cards(result) == [
        ("Renée Fenn", ("Nene",), ("07700 900123",), ()),
        ("Rui Sá", ("Ru", "Big, Ru"), ("+1-202-555-0123",), ("rui@example.com",)),
        ("Noor Aziz", (), (), ()),
    ]
    assert result.skipped == [("line 21", "the card has no name")]


@pytest.mark.parametrize(
    "header",
    [
        "First Name,Middle Name,Last Name,Nickname,Notes,"
        "E-mail 1 - Label,E-mail 1 - Value,Phone 1 - Label,Phone 1 - Value",
        "Given Name,Additional Name,Family Name,Nickname,Notes,"
        "E-mail 1 - Type,E-mail 1 - Value,Phone 1 - Type,Phone 1 - Value",
    ],
)
def test_google_csv(read, header):
    rows = 'Ada,,Fenn,Addy,"Two\nlines",* Home,ada@example.com,Mobile,+44 7700 900123 ::: 020 7946 0123\n'
    rows += ",,,,,,,Mobile,555\n"
    for result in (
        read("a.csv", f"{header}\n{rows}"),
        read("b.csv", f"{header}\n{rows}".encode("utf-16"), encoding="utf-16"),
    ):
        assert cards(result) == [("Ada Fenn", ("Addy",), ("+44 7700 900123", "020 7946 0123"), ("ada@example.com",))]
        assert result.skipped == [("line 4", "the contact has no name")]


def test_a_number_rounded_by_a_spreadsheet_is_not_kept(read):
    result = read("a.csv", "First Name,Phone 1 - Value\nAda,4.47701E+11\n")
    assert cards(result) == [("Ada", (), (), ())]
    assert "rounded" in result.skipped[0][1]


def test_a_code_fence_is_no_contact(read):
    result = read("c.csv", "```csv\nFirst Name,Last Name,Phone 1 - Value\nAda,Fenn,+447700900123\n```\n")
    assert ([contact.name for contact in result.contacts], result.skipped) == (["Ada Fenn"], [])
