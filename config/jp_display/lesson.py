"""A lesson as a person reads it."""

from jp_display.messages import tr
from jp_display.views import LessonView


def text(view: LessonView) -> str:
    lines = [tr("jp · lesson · {title}", title=view.title)]
    for point in view.points:
        lines += [
            "",
            f"【{point['pattern']}】 {point['meaning']}",
            f"  {point['formation']}",
            f"  {point['nuance']}",
        ]
        for example in point["examples"]:
            lines += [f"  · {example['ja']}", f"    {example['translation']}"]
    return "\n".join([*lines, "", f"≠ {view.contrast}"])
