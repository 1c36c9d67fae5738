"""A verdict as a person reads it."""

from jp_display.explanation import option_lines, script_lines
from jp_display.layout import indented, table, with_tables
from jp_display.messages import tr, trn
from jp_display.views import VerdictView

WORD_KEYS = "123456789bcdehijklmn"  # each adds a word; none is a screen's command


def _headline(view: VerdictView) -> list[str]:
    answer = f"{view.key_number} {view.expected}" if view.key_number else view.expected
    if view.correct and view.guessed:
        return [tr("✓ {answer} (a guess, so it comes back soon)", answer=answer)]
    if view.correct:
        return [f"✓ {answer}"]
    lines = [tr("✗ The answer is {answer}", answer=answer)]
    if view.given:
        said = tr("You said {given}", given=view.given)
        lines.append(f"{said} — {view.why_not}" if view.why_not else said)
    return lines


def _lesson(view: VerdictView) -> list[str | None]:
    lines = [view.why, view.formation, view.example, view.translation, view.nuance]
    lines += [view.hint and tr("Your hint: {hint}", hint=view.hint), view.kanji]
    if view.slipping and not view.hint:
        lines.append(
            tr(
                "This one keeps slipping. Write yourself a hint: jp note {id} TEXT",
                id=view.concept_id,
            )
        )
    return lines


@indented(2)
def _on_a_text(view: VerdictView) -> str:
    lines = [
        _headline(view)[0],
        view.evidence and f"「{view.evidence}」",
        *option_lines(view.options),
    ]
    if view.seconds and not view.script:
        lines.append(
            tr("{seconds} s; the exam's pace is {pace} s.", seconds=view.seconds, pace=view.pace)
        )
    lines += [
        " ",
        *(script_lines(view.lines) or [with_tables(view.translation or "")]),
    ]
    if view.words:
        lines += [
            " ",
            tr("New to you, probably:"),
            table(
                [
                    [key, w["headword"], w["meaning"]]
                    for key, w in zip(WORD_KEYS, view.words, strict=False)
                ],
                "",
            ),
        ]
    return "\n".join(filter(None, lines)).replace("\n", "\n  ")


def _return(days: int | None) -> str | None:
    if days is None:
        return None
    return (
        tr("Back tomorrow.")
        if days <= 1
        else trn("Back in {count} day.", "Back in {count} days.", days)
    )


def text(view: VerdictView) -> str:
    if view.options:
        return _on_a_text(view)
    lines: list[str | None] = [*_headline(view), *view.entries]
    lines += [
        view.rival and tr("Earlier you confused it with: {name}", name=view.rival),
        *view.contrast,
    ]
    if not view.correct or view.guessed:
        lines += _lesson(view)
    return "\n".join(filter(None, [*lines, _return(view.days)])).replace("\n", "\n  ")
