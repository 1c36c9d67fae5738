"""`jp learn`: grammar in families of like meaning, taught before it is tested."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Any

from pydantic import Field

from jp_config.envelope import Result, error, ok
from jp_daemon.content import authored, catalog
from jp_daemon.domain.concepts import Family, Grammar
from jp_daemon.domain.records import Mark
from jp_daemon.lexicon import resolve
from jp_daemon.state.trainer import Trainer
from jp_daemon.study import asking, texts
from jp_display import lesson as lesson_wording
from jp_display.layout import bar, table
from jp_display.messages import tr
from jp_display.views import LessonView

EXAMPLES = 2
PROBABLY_UNKNOWN = 0.6


def family_of(concept_id: str) -> Family | None:
    return next((family for family in authored.families() if concept_id in family.points), None)


def _met(t: Trainer, concept_id: str) -> bool:
    learner = t.learner
    return (
        concept_id in learner.first_answers
        or concept_id in learner.marks(Mark.LESSON)
        or concept_id in learner.left_out
    )


def wants_a_lesson(t: Trainer, concept_id: str) -> bool:
    bucket = catalog.buckets().get(concept_id)
    return bool(
        bucket
        and bucket[0] == "grammar"
        and not _met(t, concept_id)
        and t.learner.estimate.known(bucket) < PROBABLY_UNKNOWN
    )


def _point(concept_id: str) -> dict[str, Any]:
    point = catalog.get(concept_id)
    assert isinstance(point, Grammar)
    return {
        "concept_id": point.id,
        "pattern": point.written,
        "meaning": str(point.meaning),
        "formation": point.formation,
        "nuance": str(point.nuance),
        "examples": [
            {"ja": e.ja, "translation": str(e.translation)} for e in point.examples[:EXAMPLES]
        ],
    }


def lesson(t: Trainer, ids: Sequence[str]) -> Result:
    """On some or all of one family's points."""
    family = family_of(ids[0])
    view = LessonView(
        title=str(family.title) if family else "",
        contrast=str(family.contrast) if family else "",
        points=list(map(_point, ids)),
    )
    for concept_id in ids:
        if not _met(t, concept_id):
            t.mark(Mark.LESSON, concept_id, day=t.today.isoformat())
    return ok("lesson", lesson_wording.text(view), **vars(view))


def families(t: Trainer) -> Result:
    rows: list[dict[str, Any]] = [
        {
            "id": family.id,
            "title": str(family.title),
            "total": len(family.points),
            "met": sum(_met(t, i) for i in family.points),
            "known": sum(
                i in t.learner.first_answers and texts.is_known(t, i) for i in family.points
            ),
            "patterns": [authored.grammar_list()[i][2] for i in family.points],
        }
        for family in authored.families()
    ]
    text = table(
        [
            [bar(row["met"] / row["total"], 5), f"{row['met']}/{row['total']}", row["title"]]
            for row in rows
        ]
    )
    return ok("families", text, families=rows)


def _named(t: Trainer, name: str) -> Family:
    for family in authored.families():
        if name.lower() in (family.id, family.title.en.lower(), family.title.zh):
            return family
    for match in resolve.forms(name):
        if found := family_of(match.concept.id):
            return replace(found, points=tuple(dict.fromkeys((match.concept.id, *found.points))))
    raise error(
        "unknown_concept",
        tr(
            "No grammar point or family is known as {name!r}. `jp learn --list` has them.",
            name=name[:60],
        ),
    )


def learn(
    t: Trainer, point: Annotated[str, Field(max_length=100)] | None = None, list: bool = False
) -> Result:
    asking.refuse_in_a_sitting(t)
    if point and not list:
        return lesson(t, _named(t, point).points)
    overview = families(t)
    following = next(
        (f for f in authored.families() if not all(_met(t, i) for i in f.points)), None
    )
    if list or not following:
        return overview
    result = lesson(t, following.points)
    return ok("lesson", f"{overview.text}\n\n{result.text}", **result.data, **overview.data)
