"""A finished mock exam as a person reads it."""

from typing import Any

from jp_display.layout import span, table
from jp_display.messages import tr, trn
from jp_display.views import ReportView

SECTION_MAX, SECTION_MIN = 60, 19


def _miss(miss: dict[str, Any]) -> str:
    lines = [miss["asks"], f"✓ {miss['expected']}  {miss['why']}"]
    if miss["given"]:
        lines.append(f"✗ {miss['given']}  {miss['why_not']}")
    return "  " + "\n    ".join(
        [*lines, f"{miss['headword']} · jp flag --id {miss['question_id']}"]
    )


def _outlook(view: ReportView) -> list[str]:
    lines = []
    if needed := view.listening_needed:
        lines.append(
            tr("Listening would then need {needed} of 60 to reach 90.", needed=span(needed))
        )
        if needed[1] > SECTION_MAX:
            lines.append(tr("Above 60 means that listening cannot make it up."))
    if any(section["range"][0] < SECTION_MIN for section in view.sections.values()):
        lines.append(
            tr("A section may be under its minimum of 19, which fails the exam by itself.")
        )
    return lines


def _caveats(view: ReportView) -> list[str]:
    lines = []
    if left := view.total - view.answered:
        lines.append(
            trn(
                "{count} unanswered question counts as wrong.",
                "{count} unanswered questions count as wrong.",
                left,
            )
        )
    if view.seen_before:
        lines.append(
            tr(
                "You had seen {seen} of these items before, which flatters the result.",
                seen=view.seen_before,
            )
        )
    return [
        *lines,
        tr("This is not calibrated against real results, and does not say that you will pass."),
    ]


def text(view: ReportView) -> str:
    lines = (
        [tr("Missed, and now in practice:"), *map(_miss, view.review), ""] if view.review else []
    )
    lines.append(tr("Mock N2: 80% ranges, out of 60"))
    lines.append(
        table(
            [
                [s["title"], span(s["range"]), f"({s['right']}/{s['total']})"]
                for s in view.sections.values()
            ]
        )
    )
    lines += _outlook(view)
    if view.weak_scores:
        scores = ", ".join(f"{w['title']} {w['right']}/{w['total']}" for w in view.weak_scores)
        lines.append(tr("Weak: {scores}", scores=scores))
    for past in view.trend:
        scores = ", ".join(
            f"{s['title']} {span(past[name])}" for name, s in view.sections.items() if name in past
        )
        lines.append(tr("Earlier {day}: {scores}", day=past["day"], scores=scores))
    return "\n".join(lines + _caveats(view))
