"""Which prompts are ours. Anything else passes untouched."""

import re

from jp_daemon.japanese.kana import KANJI, fold

MORE = "+"
_LETTERS = f"0-9a-zāīūēōâîûêôぁ-ゖァ-ヶー{KANJI}"
# あんsうぇr is what a Japanese IME makes of "answer", and ー of a hyphen.
_ANSWER = re.compile(
    rf"jp[ \t]+(?:([0-4+])|(?:answer|あんsうぇr)[ \t]+([{_LETTERS}][-'’{_LETTERS}]*))([ \t]+[-—ー]{{1,2}}guessed)?",
    re.IGNORECASE,
)
_COMMAND = re.compile(
    rf"jp[ \t]+(?:(undo|\?)|(show|add)[ \t]+([ぁ-ゖァ-ヶー{KANJI}]{{1,16}}))", re.IGNORECASE
)


def _match(pattern: re.Pattern[str], prompt: str) -> re.Match[str] | None:
    return pattern.fullmatch(fold(prompt)) if len(prompt) < 100 else None


def answer_in(prompt: str) -> str | None:
    match = _match(_ANSWER, prompt)
    return match[1] or match[2] if match else None


def is_guess(prompt: str) -> bool:
    match = _match(_ANSWER, prompt)
    return bool(match and match[3])


def command_in(prompt: str) -> tuple[str, str] | None:
    """Its name, and the one Japanese word that it takes."""
    match = _match(_COMMAND, prompt)
    return ((match[1] or match[2]).lower(), match[3] or "") if match else None
