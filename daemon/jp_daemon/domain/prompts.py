"""Which prompts are ours. Anything else passes untouched."""

import re

from jp_daemon.japanese.kana import KANJI, fold

MORE = "+"
# あんsうぇr is what a Japanese IME makes of "answer".
_OURS = re.compile(
    rf"jp[ \t]+(?:([0-4+])|(?:answer|あんsうぇr)[ \t]+([0-9a-zāīūēōâîûêôぁ-ゖァ-ヶー{KANJI}][-'’0-9a-zāīūēōâîûêôぁ-ゖァ-ヶー{KANJI}]*))",
    re.IGNORECASE,
)


def answer_in(prompt: str) -> str | None:
    match = _OURS.fullmatch(fold(prompt)) if len(prompt) < 100 else None
    return match[1] or match[2] if match else None
