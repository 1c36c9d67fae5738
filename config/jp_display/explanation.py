"""A question explained in full, and the parts that a verdict on a text shares with it."""

from typing import Any

from jp_display.views import ExplanationView


def option_lines(options: list[dict[str, Any]]) -> list[str]:
    return [
        f"{'✓' if option['key'] else '✗'} {n} {option['text']}"
        + (f" — {option['why']}" if option["why"] else "")
        for n, option in enumerate(options, 1)
    ]


def script_lines(lines: list[dict[str, Any]]) -> list[str]:
    """Numbered for replay, with the deciding line pointed at."""
    return [
        text
        for n, line in enumerate(lines, 1)
        for text in (
            f"{'→' if line['decides'] else ' '} {n}. {line['text']}",
            f"     {line['translation']}",
        )
    ]


def text(view: ExplanationView) -> str:
    lines = [view.example or view.asks, view.evidence and f"「{view.evidence}」"]
    lines += script_lines(view.lines) or [view.translation]
    lines += ["", *(option_lines(view.options) or [f"✓ {view.expected}"]), ""]
    lines += [*view.entries, *view.notes, " + ".join(view.kanji)]
    return "\n".join(line for line in lines if line is not None).strip()
