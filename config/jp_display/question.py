"""A question as a person reads it."""

from jp_display.layout import room, width, with_tables
from jp_display.messages import tr
from jp_display.views import ProgressView, QuestionView

ROW = 60


def _title(view: QuestionView, progress: ProgressView | None) -> str:
    label = view.level
    if progress:
        label = f"{progress.number}/{progress.total} ·"
        if progress.seconds_left:
            label += " " + tr("{minutes} min left", minutes=progress.seconds_left // 60) + " ·"
    title = f"jp · {label} {view.title}"
    return tr("{title} (written by your model)", title=title) if view.fresh else title


def _numbered(view: QuestionView) -> list[str]:
    """Options that are only spoken are their own numbers."""
    return [
        str(n) if text == str(n) else f"{n} {text}" for n, text in enumerate(view.choices or [], 1)
    ]


def _in_one_row(view: QuestionView) -> bool:
    return bool(view.choices) and width("".join(_numbered(view))) + 9 <= room(ROW)


def _on_the_sheet(progress: ProgressView) -> list[str]:
    sheet = progress.sheet or []
    row = next(
        (row for row in sheet if row["number"] == progress.number),
        {"answer": None, "marked": False},
    )
    lines = [tr("Your answer: {number}", number=row["answer"])] if row["answer"] is not None else []
    if marked := [str(row["number"]) for row in sheet if row["marked"]]:
        lines.append(tr("Marked: {numbers}", numbers=", ".join(marked)))
    if all(row["answer"] is not None for row in sheet):
        lines.append(
            tr("Every question has an answer. Look them over, then hand in (jp mock-n2 --hand-in).")
        )
    return lines


def display(
    view: QuestionView, progress: ProgressView | None = None, rubric: bool = True, heading: str = ""
) -> str:
    title = heading + _title(view, progress)
    if progress and progress.after_break:
        title = f"{tr('The written part is over. Take a break; listening is next.')}\n{title}"
    own_line = "\n" in view.prompt or len(view.prompt) * 2 + width(title) > room(ROW + 23) - 3
    lines = [(title + ("\n" if own_line else "   ") + with_tables(view.prompt)).rstrip()]
    if view.notes:
        lines.append(f"   {view.notes}")
    lines += ["   ".join(_numbered(view))] if _in_one_row(view) else _numbered(view)
    if progress and progress.part == "written":
        lines += _on_the_sheet(progress)
    if view.rubric and rubric:
        lines += [f"{n}  {line}" for n, line in view.rubric.items()]
    return "\n".join(lines)


def _how_to_answer(view: QuestionView) -> str:
    if view.rubric:
        return tr(
            "Check with jp show {id}, then jp answer --rating N --feedback LINE", id=view.concept_id
        )
    if view.choices:
        return tr("jp 1–{count}, or jp 0 if unsure", count=len(view.choices))
    return tr("jp answer READING (kana or romaji), or jp 0 if unsure")


def text(view: QuestionView, progress: ProgressView | None = None) -> str:
    shown, how = display(view, progress), _how_to_answer(view)
    if view.audio:
        return f"{shown}\n{tr('Sound: {path}', path=view.audio)}\n{how}"
    last = width(shown.rpartition("\n")[2])
    beside = _in_one_row(view) and last <= ROW - 14 and last + 6 + width(how) <= room(ROW + 20)
    return shown + ("      " if beside else "\n") + how
