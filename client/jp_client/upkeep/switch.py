"""`jp off`, `jp on` and `jp inject-decide`. The switch is a file, so it works whatever is broken."""

import os

from jp_client.link import wire
from jp_client.link.remote import call
from jp_config.envelope import Result, ok
from jp_config.paths import Home
from jp_display.messages import tr


def _refresh_the_gate() -> None:
    if connection := wire.connect():
        connection.close()
        call("why")


def off() -> Result:
    home = Home()
    home.create()
    home.off.touch()
    return ok(
        "off",
        tr("Hooks, the status line and reminders are off until `jp on`. `jp next` still works."),
        enabled=False,
    )


def on() -> Result:
    Home().off.unlink(missing_ok=True)
    _refresh_the_gate()
    return ok("on", tr("Questions are on again."), enabled=True)


def inject_decide(event: str, session: str | None, host: str | None) -> Result:
    return call(
        "inject-decide",
        event=event,
        session=session,
        host=host,
        hooks_off=os.environ.get("JP_HOOKS") == "off",
    )
