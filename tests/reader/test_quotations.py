"""Whose words are they? In each text, ⟦ and ⟧ surround what is somebody else's."""

import pytest

from iremember_cli.reader.quotations import blanked, find_quotations
from iremember_cli.text import words

MESSAGES = [
    'Ines rang. She said: "⟦Big news. I start at the bakery in June.⟧" I was glad.',
    '"⟦I am off to Porto,⟧" said Ines.',
    "Ines told me '⟦I can't come⟧' and hung up.",
    "Elle m'a écrit « ⟦je pars à Nantes⟧ » hier.",
    "Me dijo “⟦tengo un perro⟧” y colgó.",
    "Jonas schrieb: „⟦Ich ziehe um. Bald.⟧“ Schade.",
    "قالت لي: «⟦عندي قطة⟧» وضحكت.",
    "Loved “⟦I will mend the fence⟧”",
    "> ⟦I sold the van.⟧\nSo he did it.",
    ">>> ⟦I sold the van.\n\nIt went for a song.⟧",
    "Look [02/05, 18:12] Theo Brandt: ⟦I sold the van.\nIt went for a song.⟧\n\nI told you so.",
    "[6:12 PM, 5/2/2024] +44 7700 900123: ⟦I sold the van.⟧",
    "[٢\u200f/٥، ٦:١٢ م] سامي: ⟦بعت السيارة⟧",
    "02/05/2024 à 18:12 - Théo: ⟦J'ai vendu le camion.⟧",
    "Theo Brandt, [02.05.2024 18:12]\n⟦I sold the van.⟧",
    "theo_b — Yesterday at 6:12 PM\n⟦I sold the van.⟧",
    "Zorvath  6:12 PM\n⟦I sold the van.⟧",
    "Zorvath: ⟦I have news. I sold the van.⟧",
    "Message de Zoé :\n⟦J'ai vendu le camion.⟧",
    "He just wrote me this: ⟦I sold the van. It went for a song.⟧",
    "FYI\n⟦---------- Forwarded message ---------\nFrom: Theo\n\nI sold the van.⟧",
    "⟦— Je vends le camion, m'a-t-il dit.\n— Je n'en veux plus.⟧\nJ'étais triste.",
    'She said "⟦I have some news.⟧',
    '⟦It was a hard week for me.⟧" Then we ate.',
    "il m'a dit ⟦j'habite à Nantes maintenant⟧. Tant mieux",
    "قالت ⟦عندي قطة⟧",
    "Theo just sent me this 👇\n⟦I sold the van.⟧",
    "Von Jonas: ⟦ich ziehe um⟧",
    "⟦[Forwarded from Theo]\nI sold the van.⟧",
    "See below\n⟦From: Theo <theo@example.org>\nSubject: Van\n\nI sold it.⟧",
    "Theo wrote:\n\n⟦I have news.\n\nI sold the van.⟧",
    "<theo> ⟦I sold the van⟧",
    "Theo said, ⟦I sold the van⟧. Good.",
    'I asked how he was. "⟦Tired, mostly.⟧"',
    "Je lui ai demandé, elle : « ⟦je pars demain⟧ »",
    # The writer's own.
    "From Monday: I work late.",
    "je lui ai dit je viens demain",
    "Il m'a dit que je chantais faux.",
    'I told her "I will mend the fence on Friday."',
    "Je lui ai dit : « je viens demain ».",
    'I work at "The Blue Door" and my "mild" cold is back.',
    'We saw "The Day I Met the Sea" twice.',
    "Update: I sold the van at 10:30.",
    "Ehrlich gesagt: ich ziehe um.",
    "the kids' bikes and the '90s, I'm told >_< >:(",
    'The shelf is 30" wide and I need 40" for it.',
    "Plan:\n- I buy paint\n- I mend the fence",
]
ENTRIES = [
    "A letter came.\n> ⟦I sold the van.⟧\nI will miss it.",
    "Letter from Theo:\n⟦I sold the van. It went for a song.⟧\nI will miss it.",
    "Plumber: ⟦I will come on Friday.⟧\nMe: I will be home.",
    "Mood: I feel fine.\nWork: I finished the roof.",
]


@pytest.mark.parametrize("marked", MESSAGES + ENTRIES)
def test_somebody_elses_words_are_found_and_no_others(marked):
    text = marked.replace("⟦", "").replace("⟧", "")
    own = marked.partition("⟦")[0] + " " + marked.partition("⟧")[2]
    found = find_quotations(text, {"zorvath"}, is_entry=marked in ENTRIES)
    assert words(blanked(text, found)) == words(own)
