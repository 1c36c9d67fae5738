"""`jp digest --install`: Friday at 17:00, by cron, a systemd timer or launchd."""

import os
import shlex
import shutil
import sys

from jp_client.link.launching import CLIENT
from jp_client.link.remote import call
from jp_client.system import managers
from jp_config.envelope import Result, error, ok
from jp_config.paths import Home
from jp_display.messages import tr

_COMMAND = [*CLIENT, "digest", "--deliver"]
_MARK = "# jp-trainer digest"
_SERVICE, _TIMER, _LABEL = (
    "jp-trainer-digest.service",
    "jp-trainer-digest.timer",
    "jp-trainer.digest",
)


def _set_crontab(ours: list[str]) -> list[str]:
    listed = managers.run("crontab", "-l")
    if (
        listed.returncode
        and listed.stderr
        and b"no crontab" not in listed.stderr.lower()
        and b"no such file" not in listed.stderr.lower()
    ):
        raise error(
            "system_refused",
            tr(
                "The crontab could not be read, and was left alone: {stderr}",
                stderr=os.fsdecode(listed.stderr).strip(),
            ),
        )
    lines = os.fsdecode(listed.stdout).removesuffix("\n").split("\n") if listed.stdout else []
    wanted = [line for line in lines if not line.endswith(_MARK)] + ours
    if wanted != lines:
        managers.must("crontab", "-", text="".join(f"{line}\n" for line in wanted))
    return [tr("the crontab")] if ours or wanted != lines else []


def _cron() -> list[str]:
    variables = managers.environment()
    # cron takes lines of up to 1,000 characters.
    folders = [
        folder for folder in dict.fromkeys(variables["PATH"].split(":")) if os.path.isdir(folder)
    ]
    while len(":".join(folders)) > 500:
        folders.remove(max(folders, key=len))
    variables["PATH"] = ":".join(folders)
    words = [f"{name}={shlex.quote(value)}" for name, value in variables.items()]
    command = " ".join([*words, shlex.join(_COMMAND)]).replace("%", r"\%")
    return _set_crontab([f"0 17 * * 5 {command} >/dev/null 2>&1 {_MARK}"])


def _systemd() -> list[str]:
    # KillMode spares a daemon that the digest had to start.
    service = managers.service_unit(
        "jp-trainer weekly digest", _COMMAND, "Type=oneshot\nKillMode=process\n"
    )
    timer = "[Unit]\nDescription=jp-trainer weekly digest\n\n[Timer]\nOnCalendar=Fri 17:00\nPersistent=true\n\n[Install]\nWantedBy=timers.target\n"
    return managers.enable({_SERVICE: service, _TIMER: timer})


def _launchd() -> list[str]:
    return managers.load(
        _LABEL,
        _COMMAND,
        StartCalendarInterval={"Weekday": 5, "Hour": 17, "Minute": 0},
        AbandonProcessGroup=True,
    )


def _remove(keep: str | None = None) -> list[str]:
    removed = managers.disable(_SERVICE, _TIMER) if keep != "systemd" else []
    removed += managers.unload(_LABEL) if keep != "launchd" else []
    return removed + (_set_crontab([]) if keep != "cron" and shutil.which("crontab") else [])


def _install(via: str | None) -> Result:
    home = Home()
    via = via or (
        "cron" if shutil.which("crontab") and sys.platform != "darwin" else managers.available()
    )
    places = {"cron": _cron, "systemd": _systemd, "launchd": _launchd}[via]() if via else []
    home.create()
    if home.digest_schedule.exists():
        _remove(keep=via)
    else:
        home.digest_schedule.touch()
    how = (
        tr("through {places}", places=", ".join(places))
        if places
        else tr("whenever the daemon is running, since there is no cron, systemd or launchd here")
    )
    return ok(
        "digest_installed",
        tr("The digest comes on Fridays at 17:00, {how}.", how=how),
        via=via,
        changed=places,
    )


def digest(install: bool, uninstall: bool, via: str | None, deliver: bool) -> Result:
    if install + uninstall + deliver > 1 or (via and not install):
        raise error(
            "usage",
            tr("Give one of --install, --uninstall and --deliver; --via goes with --install."),
        )
    if uninstall:
        removed = _remove()
        Home().digest_schedule.unlink(missing_ok=True)
        return ok("digest_uninstalled", tr("No digest is scheduled now."), removed=removed)
    return _install(via) if install else call("digest", deliver=deliver)
