"""`jp service`."""

from jp_client.link.launching import DAEMON
from jp_client.system import managers
from jp_config.envelope import Result, hold, ok
from jp_display.messages import tr

UNIT, LABEL = "jp-trainer.service", "jp-trainer.daemon"
_COMMAND = [*DAEMON, "--takeover"]


def _install() -> Result:
    manager = managers.available()
    if not manager:
        raise hold(
            "no_service_manager",
            tr(
                "There is no service manager here (a systemd user session, or launchd), and none is needed. The daemon starts on demand.",
            ),
        )
    if manager == "systemd":
        rest = "Restart=on-failure\nRestartSec=2\n\n[Install]\nWantedBy=default.target\n"
        paths = managers.enable({UNIT: managers.service_unit("jp-trainer daemon", _COMMAND, rest)})
    else:
        paths = managers.load(LABEL, _COMMAND, RunAtLoad=True, KeepAlive={"SuccessfulExit": False})
    return ok(
        "service_installed",
        tr("Wrote {paths} and started it.", paths=paths[0]),
        manager=manager,
        path=paths[0],
    )


def _status() -> Result:
    if managers.unit_path(UNIT).exists():
        active = managers.works("systemctl", "--user", "is-active", UNIT)
    elif managers.agent_path(LABEL).exists():
        active = managers.works("launchctl", "print", f"{managers.domain()}/{LABEL}")
    else:
        return ok(
            "service",
            tr("No service is installed. The daemon starts on demand."),
            installed=False,
            active=False,
        )
    return ok(
        "service",
        tr("The service is installed, and active.")
        if active
        else tr("The service is installed, and not active."),
        installed=True,
        active=active,
    )


def service(action: str) -> Result:
    if action == "uninstall":
        removed = managers.disable(UNIT) + managers.unload(LABEL)
        return ok(
            "service_uninstalled",
            "\n".join(tr("Removed {path}", path=path) for path in removed)
            or tr("No service was installed."),
            removed=removed,
        )
    return _install() if action == "install" else _status()
