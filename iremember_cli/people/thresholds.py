"""The hand-set numbers of who is who. The scorer's weights are learned, and are in resolve/weights.json."""

# The probability from which the scorer acts.
NAME = 0.5  # a word is someone's name
MERGE = 0.8  # two records become one person
MERGE_EXACT = 0.6  # the same, where one name holds the other word for word, so that no alias is at stake
MERGE_UNLIKE = 0.88  # the same, where the names are hardly alike
LINK = 0.6  # one use of a shared name or role is linked to a person
LINK_PRONOUN = 0.5
ASK = 0.04  # a pair goes to review

# The reader's scores from which its phrases count.
PERHAPS_A_NAME = 0.3
ROLE = 0.5
PRONOUN = 0.4
SURE_PRONOUN = 0.7
SURE_GENDER = 0.8
INITIAL = 0.5  # of a lone capital letter's being a name
TAG = 0.5

# Candidates.
CROWDED_BLOCK = 60  # words; a blocking key that so many share tells nothing
MOST_CANDIDATES = 12  # from each way of finding them
SHARED_LETTERS = 0.8  # the likeness from which two unlike names of the text are compared
MOST_QUESTIONS = 4  # about one record
SEARCHED_RECORDS = 50  # the most used of the unplaced records, which are also compared with everyone around them
SEARCHED_USES = 200  # likewise so many single uses of shared names and roles
MOST_NAMESAKES = 4  # the most present of those who share a name; others only where they write or are named
MOST_ON_ONE_NUMBER = 20  # more senders and cards than this share a switchboard

# Features.
SAMPLED_USES = 16  # of a record, spread over its time
SAMPLED_MESSAGES = 60  # the latest of a sender's
OBJECTS = 0.4  # the value from which a feature is an objection too: about one use in six
NEAR_SENTENCES = 2
NEAR_DAYS = {"day": 1, "days": 3, "week": 8}  # either side of a use
RELATED_DAYS = 14  # either side of a memory, in which those most like it are sought
RELATED_POOL = 100  # memories compared on each side
RELATED_KEPT = 8
PRONOUN_REACH = 8  # memories back

# Roles.
HABIT = 3  # uses of "the landlord" that show one person is meant
STAYS_NEW_DAYS = 120  # for so long "my new boss" may still mean the same one

# Who is listed.
OFTEN = 5  # mentions of somebody else's unnamed relative
MET_ONCE_IN = 25  # mentions; a much discussed minister is "with" someone now and then

# What a decision hangs on.
ANCHORED_USES = 3
ANCHORED_RECORDS = 6
