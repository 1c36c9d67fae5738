"""The plan as a person reads it."""

from typing import Any

from jp_display.layout import span, table
from jp_display.messages import later, tr

_UNMEASURED = {
    "reading": later("not measured: jp read"),
    "listening": later("not measured: jp listen"),
}


def verdict(data: dict[str, Any]) -> list[str]:
    """Whether the goal is in reach, and at what price."""
    minutes, reached = data["minutes_per_day"], data["share_as_planned"]
    if data["reachable"]:
        return [
            tr(
                "{minutes} minutes a day reach our goal of {goal:.0%}.",
                minutes=minutes,
                goal=data["goal"],
            )
        ]
    return [
        tr(
            "Our goal of {goal:.0%} is out of reach at {minutes} minutes a day, which give about {reached:.0%}.",
            goal=data["goal"],
            minutes=minutes,
            reached=reached,
        ),
        tr(
            "Even {most} minutes give {share:.0%}. The next exam after it is on {day}.",
            most=data["most_minutes"],
            share=data["share_at_most"],
            day=data["next_exam"],
        ),
    ]


def _pace(data: dict[str, Any]) -> list[str]:
    figures = {"pace": data["pace"], "share": data["share_at_this_pace"]}
    if not data["pace_measured"]:
        lines = [
            tr(
                "Waits alone bring about {pace:.0f} answers a day, which give {share:.0%}.",
                **figures,
            )
        ]
    elif data["on_course"]:
        lines = [tr("On course: your {pace:.0f} answers a day give {share:.0%}.", **figures)]
    else:
        lines = [tr("Not on course: your {pace:.0f} answers a day give {share:.0%}.", **figures)]
    if not data["applied"]:
        lines.append(tr("`jp plan --apply` makes that plan the daily share of `jp study`."))
    return [*lines, data["today"]["text"]]


def text(data: dict[str, Any]) -> str:
    head = tr(
        "By {target}, in {days_left} days", target=data["target"], days_left=data["days_left"]
    )
    low, high = data["share_range"]
    lines = [
        head if data["dated"] else f"{head} {tr('(no exam date is set)')}",
        *verdict(data),
        *_pace(data),
        " ",
    ]
    lines.append(
        tr(
            "Today you know {low:.0%} to {high:.0%} of the words and grammar that the exam asks.",
            low=low,
            high=high,
        )
    )
    lines.append(tr("Learned here so far: {count}.", count=data["learned"]))
    rows = [[" ", tr("out of 60"), *(r["day"] for r in data["results"][-2:])]]
    for name, section in data["sections"].items():
        real = [
            tr(
                "{score} (we said {ours})",
                score=r["scores"][name],
                ours=span(r["ours"][name]) if r["ours"][name] else "–",
            )
            for r in data["results"][-2:]
        ]
        rows.append(
            [
                section["title"],
                span(section["range"]) if section["range"] else tr(_UNMEASURED[name]),
                *real,
            ]
        )
    lines += [table(rows), " "]
    if data["few_answers"]:
        lines.append(
            tr("These figures rest on your stated level alone. `jp placement` measures it.")
        )
    lines.append(
        tr(
            "The goal is our own, and not a pass. Ranges are 80% ones, and not calibrated against real results."
        )
    )
    return "\n".join(filter(None, lines))
