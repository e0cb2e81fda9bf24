"""A small life in which Zorvath Quillby, and words found nowhere else, can be looked for."""

import pytest

JOURNAL = """\
## 2025-02-03

Zorvath Quillby helped me carry the xylophone upstairs. Afterwards I repotted the ferns.

## 2025-03-10

Had a lovely dinner with Ada Fenn and Zorvath at the harbour. Ada promised to lend me her tent on Friday.

## 2025-04-01

My sister Ada is very generous. The marmalade from the village shop is excellent.
"""
CHATS = [
    ("2025-02-04T10:00", "Zorvath Quillby", "Zorvath Quillby", "I left my kumquat tree in your hallway yesterday"),
    ("2025-02-04T10:02", "Zorvath Quillby", "Rui", "The periwinkle pot is by the door, come and fetch it"),
    ("2025-02-04T10:03", "Zorvath Quillby", "Zorvath Quillby", "Great, the wheelbarrow and I will be there at six"),
    ("2025-02-05T18:00", "Ada Fenn", "Ada Fenn", "The choir starts again on Thursday evening"),
    ("2025-02-05T18:01", "Ada Fenn", "Rui", "Thanks for reminding me, you are the best"),
    ("2025-02-06T09:00", "Allotment", "Zorvath Quillby", "The rutabaga seedlings are in the cold frame"),
    ("2025-02-06T09:05", "Allotment", "Ada Fenn", "The watering can is behind the gate"),
    ("2025-02-06T09:06", "Allotment", "Rui", "There is a spare hose in the shed"),
]
CONTACTS = "".join(
    f"BEGIN:VCARD\nVERSION:3.0\nFN:{name}\nTEL:{phone}\nEND:VCARD\n"
    for name, phone in [("Zorvath Quillby", "+447700900777"), ("Ada Fenn", "+447700900123")]
)


@pytest.fixture(scope="session")
def life_files():
    def write(irem, chats=CHATS):
        return irem.write("journal.md", JOURNAL), irem.chat("chats.json", chats), irem.write("contacts.vcf", CONTACTS)

    write.chats = CHATS
    return write


@pytest.fixture(scope="session")
def ingested_life(new_irem, life_files):
    irem = new_irem()
    irem("ingest", *life_files(irem), "--me", "Rui")
    return irem


@pytest.fixture
def life(irem, ingested_life):
    return irem.copy_store_of(ingested_life)
