"""`jp open`."""

import os
import sys
import webbrowser

from jp_client.link.remote import require
from jp_config.envelope import Result
from jp_display.messages import tr


def open_room(no_browser: bool, port: int | None) -> Result:
    result = require("open", port=port)
    # With no display, Python would start a text browser, which would use up the link.
    has_display = sys.platform == "darwin" or any(
        map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"))
    )
    if no_browser or not has_display or not webbrowser.open(result.data["url"]):
        result.text += "\n" + tr(
            "Over SSH, forward the port first: ssh -L {port}:127.0.0.1:{port} HOST",
            port=result.data["port"],
        )
    return result
