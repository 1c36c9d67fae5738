"""A listening question as it is heard: who says what, in the exam's order."""

import re
from typing import Annotated

from pydantic import Field

from jp_config import extras
from jp_config.envelope import Result, hold, ok
from jp_daemon.content import pieces
from jp_daemon.domain.concepts import Item, Piece, Utterance
from jp_daemon.domain.formats import FORMATS, LISTENING, skill_of
from jp_daemon.domain.questions import Question
from jp_daemon.state.trainer import Trainer
from jp_daemon.study import texts
from jp_daemon.study.composing import question_from
from jp_display.messages import tr

READING_TIME = 15.0  # seconds to read the printed options of ポイント理解
_NUMBERS = ("いち", "に", "さん", "よん")


def _number(question: Question) -> int:
    return int(question.item_id.rpartition(".")[2])


def options_are_spoken(question: Question) -> bool:
    """A clip with two questions prints its options, as the exam's last one does."""
    piece = pieces.get(question.text_id)
    return FORMATS[question.format].spoken_options and bool(piece and len(piece.items) == 1)


def said(piece: Piece) -> list[Utterance]:
    return [Utterance(line.speaker, pieces.forced(line.ja)) for line in piece.lines]


def _by_sentence(utterance: Utterance) -> list[Utterance]:
    """So that a long turn starts to sound before all of it is made."""
    *first, last = re.findall(r".{12,}?[。？！]|.+", utterance.text)
    return [
        *(Utterance(utterance.voice, text, 0.1) for text in first),
        utterance._replace(text=last),
    ]


def script(question: Question) -> list[Utterance]:
    piece = pieces.get(question.text_id)
    if not piece or _number(question) > len(piece.items):
        return []
    item, lines = piece.items[_number(question) - 1], said(piece)
    asks = [Utterance("N", pieces.forced(item.prompt), 1.0)] if item.prompt else []
    if _number(question) > 1:
        return asks  # the clip is heard once
    if FORMATS[item.format].question_first:
        pause = READING_TIME if item.format == "listen-point" else 2.0
        lines[1:1] = [asks[0]._replace(pause=pause)]
    lines += asks
    if options_are_spoken(question):
        forms = {
            pieces.shown(text): pieces.forced(text)
            for text in (item.key, *(c.text for c in item.wrong))
        }
        voice = "N" if asks else "M" if lines[-1].voice.startswith("F") else "F"
        for number, option in zip(_NUMBERS, question.options, strict=False):
            lines += [
                Utterance("N", number, 0.3),
                Utterance(voice, forms.get(option.text, option.text), 0.9),
            ]
    return [part for line in lines for part in _by_sentence(line)]


def whole(t: Trainer, question: Question) -> str | None:
    """Where `sound` puts it. Nothing is played."""
    if not extras.is_installed(extras.SPEECH) or not (parts := script(question)):
        return None
    return str(t.voice.path(parts))


def _replay(t: Trainer, question: Question, line: int) -> list[Utterance]:
    piece = pieces.get(question.text_id)
    lines = said(piece) if piece and t.history.attempt(question.id) else []
    return lines[line - 1 : line]


def sound(
    t: Trainer,
    id: str | None = None,
    part: Annotated[int, Field(ge=0)] | None = None,
    line: Annotated[int, Field(ge=1)] | None = None,
    speed: Annotated[float, Field(ge=0.5, le=1.5)] = 1.0,
) -> Result:
    """The WAV of a listening question: all of it, one part, or, once answered, one line of its script."""
    extras.require(extras.SPEECH)
    question = t.desk.question(id) if id else t.learner.open_question
    parts = script(question) if question and skill_of(question.format) == LISTENING else []
    wanted = (
        _replay(t, question, line)
        if question and line
        else parts
        if part is None
        else parts[part : part + 1]
    )
    if not wanted:
        raise hold("no_sound", tr("There is no such sound."))
    path = t.voice.make(wanted, speed)
    if part is not None:
        t.voice.prepare(parts[part + 1 : part + 4], speed)
    return ok("sound", str(path), path=str(path))


def prepare(t: Trainer, item: Item | None, speed: float = 1.0) -> None:
    """Begins a clip that is about to be asked."""
    if item and skill_of(item.format) == LISTENING and extras.is_installed(extras.SPEECH):
        t.voice.prepare(script(question_from(t, item, "mock"))[:3], speed)


def next_sound(
    t: Trainer, format: str | None = None, speed: Annotated[float, Field(ge=0.5, le=1.5)] = 1.0
) -> Result:
    """Makes the start of the clip that would come next."""
    prepare(
        t,
        texts.choose(t, LISTENING, format if skill_of(format or "") == LISTENING else None),
        speed,
    )
    return ok("preparing", "")
