"""The hand-set numbers of who is who. The scorer's weights are learned, and are in resolve/weights.json."""

# The probability from which the scorer acts.
NAME = 0.65  # a word is someone's name
MERGE = 0.8  # two records become one person
MERGE_EXACT = 0.6  # the same, where one name holds the other word for word, so that no alias is at stake
MERGE_UNLIKE = 0.9  # the same, where the names are hardly alike, or only circumstances point to a role's holder
LINK = 0.6  # one use of a shared name or role is linked to a person
LINK_PRONOUN = 0.5
ASK = 0.04  # a pair goes to review

# The reader's scores from which its phrases count.
PERHAPS_A_NAME = 0.3
SURE_NAME = 0.9
ROLE = 0.5
PRONOUN = 0.4
SURE_PRONOUN = 0.7
SURE_GENDER = 0.8
INITIAL = 0.5  # of a lone capital letter's being a name
TAG = 0.5
BEARING, STRONG_BEARING = 0.15, 0.45  # the strength of a sentence's tone

# Finding mentions.
SURE_ONCE = 0.55  # the weight of an unknown word's best use
USUALLY = 0.33  # and its mean weight over all its uses, for every use to count
USUALLY_IF_KNOWN = 0.12  # the same for a word on a card or in a sender's name
A_PLACE = 3  # uses as a place or a thing that settle it, if no sentence treats the word as a person's name
ENOUGH_HERE = 0.4  # the weight that one use needs, when the word is not always a name
LONGEST_NAME = 6  # words
WORTH_KEEPING = 0.1  # the weight from which a use is stored
NEAR_WORDS = 4
HALF_SURE = 0.5  # the reader's score for the surname of a full name
PET_NOUN_REACH = 3  # words from "my" to "dog"
LONGEST_ASIDE = 9  # words between a name and its role
LONGEST_ORIGIN = 5  # words of "from the second floor"
LOOK_BACK = 2  # memories, for the "her" of "her husband"
SHORTEST_VERB = 5  # letters, for its ending to imply a person
IMPLIED_WITHIN = 4  # words from the start of the text
LONGEST_UNSPOKEN = 18  # words of a sentence that goes on about someone with no word for them
OTHER_GENDER = 2  # pronouns that overrule the usual gender of a name, if none agrees with it

# Candidates.
CROWDED_BLOCK = 60  # words; a blocking key that so many share tells nothing
MOST_CANDIDATES = 12  # from each way of finding them
SHARED_LETTERS = 0.8  # the likeness from which two unlike names of the text are compared
MOST_QUESTIONS = 4  # about one record
GUESSED_RECORDS = 200  # the most used of the unplaced records; the rest get only candidates that the text points to
SEARCHED_RECORDS = 50  # of those, the ones that are also compared with everyone around them
SEARCHED_USES = 200  # likewise so many single uses of shared names and roles
MOST_NAMESAKES = 4  # the most present of those who share a name; others only where they write or are named
MOST_ON_ONE_NUMBER = 20  # more senders and cards than this share a switchboard

# Features.
SAMPLED_USES = 16  # of a record, spread over its time
SAMPLED_MESSAGES = 60  # the latest of a sender's
OBJECTS = 0.4  # the value from which a feature is an objection too: about one use in six
NEAR_SENTENCES = 2
ASIDE = 25  # characters from a role to a name that may explain it
NEAR_DAYS = {"day": 1, "days": 3, "week": 8}  # either side of a use
MOOD_DAYS = 60  # either side of a use, over which a candidate's tone is compared with its own
RELATED_DAYS = 14  # either side of a memory, in which those most like it are sought
RELATED_POOL = 100  # memories compared on each side
RELATED_KEPT = 8
FEW_MEMORIES = 4  # the mean vector of only so many counts for half
STEM = 5  # letters that stand for a word, whatever its ending
SHORTEST_WORD = 4  # that is compared
FEWEST_TO_COMPARE = 10  # memories; among fewer, nothing stands out
PRONOUN_REACH = 8  # memories back

# Roles.
HABIT = 2  # uses of "the landlord" that show one person is meant
USES_A_STATEMENT = 25  # of a role, that each sentence naming its holder may settle
NEAR_TERMS = 4  # holders before and after, who are candidates too
STAYS_NEW_DAYS = 120  # for so long "my new boss" may still mean the same one

# Who is listed.
OFTEN = 5  # mentions of somebody else's unnamed relative
MET_ONCE_IN = 25  # mentions; a much discussed minister is "with" someone now and then

# What a decision hangs on.
ANCHORED_USES = 3
ANCHORED_RECORDS = 6
