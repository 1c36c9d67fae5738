"""`jp sift`: a screen of words at a second each. A few that are claimed get asked, to learn how far to trust the rest."""

import re
from itertools import islice
from typing import Annotated

from pydantic import Field

from jp_config.envelope import Result, error, hold, ok
from jp_daemon.content import catalog
from jp_daemon.domain.concepts import Concept
from jp_daemon.domain.records import Mark
from jp_daemon.japanese.kana import fold
from jp_daemon.state.trainer import Trainer
from jp_daemon.study import asking, selection
from jp_daemon.study.verdicts import entry
from jp_display.layout import table
from jp_display.messages import tr

SCREEN, CHECKED = 20, 2


def _screen(t: Trainer) -> list[Concept]:
    """From the buckets where finding a hole is worth most."""
    learner, sifted = t.learner, t.learner.marks(Mark.SIFT)
    found: list[str] = []
    for bucket in (b for b in selection.gains(t) if b[0] == "vocab"):
        found += islice((i for i in learner.unseen[bucket] if i not in sifted), SCREEN // 2)
        if len(found) >= SCREEN:
            break
    t.rng.shuffle(found)
    return list(map(catalog.word, found[:SCREEN]))


def _checks(t: Trainer, claimed: list[str], sender: str) -> Result | None:
    """Opens the next one."""
    question = asking.first_question(t, claimed[:1], None, "sift", long=False)
    t.desk.put("sift_checks", claimed[1:])
    return asking.put_to(t, question, sender) if question else None


def _mark(t: Trainer, unknown: list[str], sender: str) -> Result:
    shown = t.desk.get("sift") or []
    numbers = [
        part
        for text in unknown
        for part in re.split(r"[\s,、]+", fold(text))
        if part not in ("", "none")
    ]
    if not shown:
        raise hold("no_sift", tr("No screen of words is open. `jp sift` shows one."))
    if odd := [n for n in numbers if n not in [*shown, *map(str, range(1, len(shown) + 1))]]:
        raise error(
            "usage",
            tr(
                "{value!r} is not on the screen. Give numbers from 1 to {count}, or none.",
                value=odd[0][:30],
                count=len(shown),
            ),
        )
    holes = [i for n, i in enumerate(shown, 1) if i in numbers or str(n) in numbers]
    for concept_id in shown:
        t.mark(Mark.SIFT, concept_id, known=concept_id not in holes)
    t.desk.put("sift", None)
    claimed = [i for i in shown if i not in holes and i not in t.learner.first_answers]
    check = _checks(t, t.rng.sample(claimed, min(CHECKED, len(claimed))), sender)
    lines = [
        tr("{known} known, {unknown} to learn.", known=len(shown) - len(holes), unknown=len(holes))
    ]
    lines += [f"  {entry(t, catalog.word(i))}" for i in holes]
    return ok(
        "sifted",
        "\n".join([*lines, *([check.text] if check else [])]),
        known=len(shown) - len(holes),
        unknown=holes,
        message="\n".join(lines),
        next=check and check.data,
    )


def sift(
    t: Trainer, unknown: Annotated[list[str], Field(max_length=40)] | None = None, sender: str = ""
) -> Result:
    asking.refuse_in_a_sitting(t)
    if unknown is not None:
        return _mark(t, unknown, sender)
    question = t.learner.open_question
    if question and question.source == "sift":
        t.desk.show(sender, question.id)
        return asking.shown(t, question)
    if check := _checks(t, t.desk.get("sift_checks") or [], sender):
        return check
    words = list(map(catalog.word, t.desk.get("sift") or [])) or _screen(t)
    if not words:
        raise hold("nothing_due", tr("Every word has been sifted."))
    t.desk.put("sift", [word.id for word in words])
    cells = [f"{n:2} {word.written}" for n, word in enumerate(words, 1)]
    text = (
        table([cells[n : n + 2] for n in range(0, len(cells), 2)])
        + "\n"
        + tr("Which can you not read or understand? jp sift --unknown 2,7 (or none)")
    )
    return ok(
        "sift",
        text,
        words=[{"concept_id": word.id, "written": word.written} for word in words],
        trust=round(t.learner.trust, 2),
    )
