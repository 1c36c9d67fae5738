"""The Japanese sentences of a message, a page, a diff or subtitles."""

import html
import re

from jp_daemon.japanese.kana import KANJI, fold

LONGEST_SENTENCE = 400
_NOT_PROSE = re.compile(
    r"^[ \t]*(```|~~~)[^\n]*\n.*?(?:^[ \t]*\1|\Z)"  # a fenced block
    r"|^(?:diff --git|@@ |\+\+\+ |--- a/)[^\n]*|^image::[^\[\n]*|<<[^<>\n]{0,100}>>"
    r"|\]\([^()\n]{0,500}\)|https?://[!-~]+|</?[a-zA-Z][^<>\n]{0,500}>|\{[\\/#][^{}\n]{0,100}\}",
    re.DOTALL | re.MULTILINE,
)
_CODE = re.compile(r"`[^`\n]{0,300}`")
_MARGIN = re.compile(r"^(?:Dialogue:(?:[^,]*,){9}|[-+*>#/|=.\s]+|\d{1,3}[.)]\s)")
_SENTENCE = re.compile(rf"[^。！？]{{1,{LONGEST_SENTENCE}}}[。！？]*[」』）]?")
_JAPANESE = re.compile(f"[ぁ-ヶｦ-ﾟ{KANJI}]")


def lines(text: str) -> list[list[str]]:
    """Each line that has any, as its sentences. Inline code becomes an ellipsis."""
    found = []
    for line in _CODE.sub("…", _NOT_PROSE.sub("", text)).splitlines():
        if _JAPANESE.search(line):
            bare = (
                re.sub(r"\*|__|!?\[|\]", "", _MARGIN.sub("", html.unescape(line)))
                .replace("【", "[")
                .replace("】", "]")
            )
            bare = re.sub("[ｦ-ﾟ]+", lambda match: fold(match[0]), bare)
            found.append(
                [
                    s.strip()
                    for cell in re.split(r"\||\\N", bare)
                    for s in _SENTENCE.findall(cell)
                    if _JAPANESE.search(s)
                ]
            )
    return [line for line in found if line]
