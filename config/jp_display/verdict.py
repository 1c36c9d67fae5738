"""A verdict as a person reads it."""

from jp_display.messages import tr, trn
from jp_display.views import VerdictView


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
    lines = [view.evidence and f"「{view.evidence}」", view.why, view.formation, view.example]
    lines += [None if view.evidence else view.translation, view.nuance]
    lines += [view.hint and tr("Your hint: {hint}", hint=view.hint), view.kanji]
    if view.slipping and not view.hint:
        lines.append(
            tr(
                "This one keeps slipping. Write yourself a hint: jp note {id} TEXT",
                id=view.concept_id,
            )
        )
    return lines


def _return(days: int | None) -> str | None:
    if days is None:
        return None
    return (
        tr("Back tomorrow.")
        if days <= 1
        else trn("Back in {count} day.", "Back in {count} days.", days)
    )


def text(view: VerdictView) -> str:
    lines: list[str | None] = [*_headline(view), *view.entries]
    lines += [
        view.rival and tr("Earlier you confused it with: {name}", name=view.rival),
        *view.contrast,
    ]
    if not view.correct or view.guessed:
        lines += _lesson(view)
    return "\n".join(filter(None, [*lines, _return(view.days)])).replace("\n", "\n  ")
