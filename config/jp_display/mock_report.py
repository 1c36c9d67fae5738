"""A finished mock exam as a person reads it."""

from typing import Any

from jp_display.layout import span, table, with_tables
from jp_display.messages import tr, trn
from jp_display.views import ReportView

SECTION_MAX, SECTION_MIN = 60, 19


def miss(data: dict[str, Any]) -> str:
    lines = [
        f"{data['number']}/{data['misses']} · {data['headword']}",
        with_tables(data["passage"]),
        data["asks"],
        f"✓ {data['expected']}  {data['why']}",
    ]
    lines += [
        data["given"] and f"✗ {data['given']}  {data['why_not']}",
        data["evidence"] and f"「{data['evidence']}」",
        data["translation"],
    ]
    return "\n".join(filter(None, lines))


def _outlook(view: ReportView) -> list[str]:
    lines = []
    if needed := view.listening_needed:
        lines.append(
            tr("Listening would then need {needed} of 60 to reach 90.", needed=span(needed))
        )
        if needed[1] > SECTION_MAX:
            lines.append(tr("Above 60 means that listening cannot make it up."))
    if view.total_range:
        lines.append(
            tr("In all, {total} of 180. The pass mark is 90.", total=span(view.total_range))
        )
    lines.append(
        tr(
            "The risk of a section under 19, which fails the exam by itself, is about {risk:.0%}.",
            risk=view.risk,
        )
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
    rows = [
        [s["title"], span(s["range"]), f"({s['right']}/{s['total']})", time_taken(s)]
        for s in view.sections.values()
    ]
    lines = [tr("Mock N2: 80% ranges, out of 60"), table(rows), *remarks(view)]
    if view.review:
        lines.append(
            trn(
                "Step through the {count} miss: jp mock-n2 --review",
                "Step through the {count} misses: jp mock-n2 --review",
                len(view.review),
            )
        )
    return "\n".join(lines)


def time_taken(section: dict[str, Any]) -> str:
    return tr(
        "{minutes} min, of {pace}",
        minutes=round(section["seconds"] / 60),
        pace=round(section["pace_seconds"] / 60),
    )


def remarks(view: ReportView) -> list[str]:
    lines = _outlook(view)
    if view.weak_scores:
        scores = ", ".join(f"{w['title']} {w['right']}/{w['total']}" for w in view.weak_scores)
        lines.append(tr("Weak: {scores}", scores=scores))
    for past in view.trend:
        scores = ", ".join(
            f"{s['title']} {span(past[name])}" for name, s in view.sections.items() if name in past
        )
        lines.append(tr("Earlier {day}: {scores}", day=past["day"], scores=scores))
    return lines + _caveats(view)
