"""`jp improve`: apply what is safe or signed off, and ask about the rest."""

import threading

from jp_config.envelope import Result, ok
from jp_config.files import append_line, write_atomic
from jp_daemon.coaching import review_files
from jp_daemon.coaching.proposals import Proposal, proposals
from jp_daemon.domain.records import Mark
from jp_daemon.state.trainer import Trainer
from jp_display.messages import tr

_ONE_RUN = threading.Lock()


def _apply(t: Trainer, proposal: Proposal, how: str) -> None:
    assert proposal.apply
    proposal.apply()
    append_line(
        t.home.reviews / "changes.md", f"- {t.today} `{proposal.id}` {proposal.text} ({how})"
    )


def _signed_off(t: Trainer) -> tuple[list[Proposal], list[str]]:
    """A file with no tick has not been read yet, so it waits while any of its proposals stands."""
    boxes = {path: review_files.read(path) for path in review_files.files(t.home.reviews)}
    current = {p.id: p for p in proposals(t) if p.apply}
    ticked = list(
        dict.fromkeys(name for found in boxes.values() for name, tick in found.items() if tick)
    )
    applied = [current[name] for name in ticked if name in current]
    for proposal in applied:
        _apply(t, proposal, tr("signed off"))
    for path, found in boxes.items():
        if any(found.values()) or not (found.keys() - ticked) & current.keys():
            for name in (found.keys() - ticked) & current.keys():
                t.mark(Mark.DECLINED, name, day=t.today.isoformat())
            review_files.retire(path)
    return applied, [name for name in ticked if name not in current]


def improve(t: Trainer) -> Result:
    with _ONE_RUN:
        applied, stale = _signed_off(t)
        current = [p for p in proposals(t) if p.id not in t.learner.marks(Mark.DECLINED)]
        automatic = [p for p in current if p.apply and p.kind in t.profile.improve_automatic]
        for proposal in automatic:
            _apply(t, proposal, tr("automatic"))
        review = [p for p in current if p.apply and p not in automatic]
        listed = review_files.waiting(t.home.reviews)
        if new := [(p.id, p.text) for p in review if p.id not in listed]:
            review_files.write(t.home.reviews, new)
        questions, page = [p for p in current if not p.apply], t.home.reviews / "questions.md"
        asked = page.read_text("utf-8", errors="replace") if page.exists() else ""
        if not asked and questions:
            write_atomic(page, f"# {tr('Questions')}\n\n")
        for question in (q for q in questions if q.id not in asked):
            append_line(page, f"- `{question.id}` {question.text}")
    paths = [str(path) for path in review_files.files(t.home.reviews)]
    groups = {"applied": applied + automatic, "review": review, "questions": questions}
    titles = {
        "applied": tr("Applied"),
        "review": tr("To sign off, in {names}", names=", ".join(paths)),
        "questions": tr("Questions"),
    }
    lines = [
        titles[name] + "".join(f"\n  {p.text}" for p in group)
        for name, group in groups.items()
        if group
    ]
    lines += [
        tr("Not applied, since the facts have changed: {names}", names=", ".join(stale))
    ] * bool(stale)
    data = {
        name: [{"id": p.id, "kind": p.kind, "text": p.text} for p in group]
        for name, group in groups.items()
    }
    return ok(
        "improved",
        "\n".join(lines) or tr("Nothing to change."),
        **data,
        stale=stale,
        review_files=paths,
    )
