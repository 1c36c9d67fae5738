"""What a side pane, the band or the room shows while it follows the agents."""

from jp_config.envelope import Result, Stop, ok
from jp_config.hosts import HOSTS
from jp_daemon.delivery import following, offering, today
from jp_daemon.state.trainer import Trainer
from jp_daemon.state.waits import Notice
from jp_daemon.study import asking
from jp_display.messages import tr

BAND_SECONDS = 30  # the band has room only for short questions


def is_silenced(t: Trainer) -> bool:
    until = t.profile.do_not_disturb_until
    return t.home.off.exists() or bool(until and t.now() < until.timestamp())


def signature(t: Trainer) -> object:
    """It changes whenever a pane should look again."""
    question = None if offering.unavailable(t) else t.learner.open_question
    return (
        bool(following.working(t)),
        tuple(t.waits.notices.items()),
        question and question.id,
        is_silenced(t),
        t.today,
    )


def _told(notice: Notice) -> str:
    host = HOSTS[notice.host].title
    agent = tr("{host} in {project}", host=host, project=notice.project) if notice.project else host
    return (
        tr("{agent} has finished.", agent=agent)
        if notice.kind == "finished"
        else tr("{agent} needs you.", agent=agent)
    )


def watch(
    t: Trainer,
    go: bool = False,
    listening: bool = False,
    band: bool = False,
    ask: bool = True,
    sender: str = "",
) -> Result:
    """`go` asks a question though no agent is working, or one needs the user."""
    waits = t.waits
    if go:
        waits.notices.clear()
    if band:
        waits.band_until = t.now() + following.BAND_LEASE
    running = band or (bool(following.working(t)) and not waits.notices)
    state = (
        "silenced"
        if is_silenced(t) and not go
        else "needs_you"
        if waits.notices
        else "working"
        if running
        else "idle"
    )
    question, said = None, ""
    try:
        if asking.sitting(t):
            asking.refuse_in_a_sitting(t)
        if state != "silenced" and ask and (t.learner.open_question or running or go):
            seconds = BAND_SECONDS if band else following.seconds_ahead(t)
            question = today.step(
                t, seconds=seconds, listening=listening, anyway=True, source="watch", sender=sender
            ).data
    except Stop as stop:
        said = stop.result.text
    notices = [notice._asdict() | {"text": _told(notice)} for notice in waits.notices.values()]
    return ok(
        "watching",
        said,
        state=state,
        notices=notices,
        question=question,
        bell=t.profile.watch_bell,
        unsure=tr("unsure"),
    )
