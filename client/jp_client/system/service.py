"""`jp service`."""

from jp_client.launching import DAEMON
from jp_client.system import managers
from jp_config.envelope import Result, hold, ok

UNIT, LABEL = "jp-trainer.service", "jp-trainer.daemon"
_COMMAND = [*DAEMON, "--takeover"]
_ON_DEMAND = "The daemon starts on demand."


def _install() -> Result:
    manager = managers.available()
    if not manager:
        raise hold(
            "no_service_manager",
            f"There is no service manager here (a systemd user session, or launchd), and none is needed. {_ON_DEMAND}",
        )
    if manager == "systemd":
        rest = "Restart=on-failure\nRestartSec=2\n\n[Install]\nWantedBy=default.target\n"
        paths = managers.enable({UNIT: managers.service_unit("jp-trainer daemon", _COMMAND, rest)})
    else:
        paths = managers.load(LABEL, _COMMAND, RunAtLoad=True, KeepAlive={"SuccessfulExit": False})
    return ok(
        "service_installed", f"Wrote {paths[0]} and started it.", manager=manager, path=paths[0]
    )


def _status() -> Result:
    if managers.unit_path(UNIT).exists():
        active = managers.works("systemctl", "--user", "is-active", UNIT)
    elif managers.agent_path(LABEL).exists():
        active = managers.works("launchctl", "print", f"{managers.domain()}/{LABEL}")
    else:
        return ok(
            "service", f"No service is installed. {_ON_DEMAND}", installed=False, active=False
        )
    return ok(
        "service",
        f"The service is installed, and {'active' if active else 'not active'}.",
        installed=True,
        active=active,
    )


def service(action: str) -> Result:
    if action == "uninstall":
        removed = managers.disable(UNIT) + managers.unload(LABEL)
        return ok(
            "service_uninstalled",
            "\n".join(f"Removed {path}" for path in removed) or "No service was installed.",
            removed=removed,
        )
    return _install() if action == "install" else _status()
