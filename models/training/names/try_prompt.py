"""Score the judge's prompt on pairs that are not in its exam: python try_prompt.py MODEL.gguf"""

import sys
from pathlib import Path

from iremember_cli.models import exam
from iremember_cli.models.judge import Judge

if __name__ == "__main__":
    pairs = Path(__file__).with_name("judge_pairs.toml")
    print(exam.sit(Judge(Path(sys.argv[1])).score, lambda done, total: None, pairs))
