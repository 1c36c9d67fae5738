"""Released import paths, and where their names now live. Our own code uses the new paths."""

import sys
from types import ModuleType

MOVED = {
    "jp_client.data": "jp_client.archive",
    "jp_client.doctor": "jp_client.upkeep.doctor",
    "jp_client.launching": "jp_client.link.launching jp_client.upkeep.daemon",
    "jp_client.logs": "jp_client.upkeep.logs",
    "jp_client.model": "jp_client.model_command",
    "jp_client.remote": "jp_client.link.remote",
    "jp_client.switch": "jp_client.upkeep.switch",
    "jp_client.wire": "jp_client.link.wire jp_client.link.exchanges",
    "jp_daemon.api.listening": "jp_daemon.api.unix_socket",
    "jp_daemon.app.answering": "jp_daemon.study.answering",
    "jp_daemon.app.asking": "jp_daemon.study.asking jp_daemon.app.released",
    "jp_daemon.app.beliefs": "jp_daemon.coaching.beliefs",
    "jp_daemon.app.browsing": "jp_daemon.words.browsing",
    "jp_daemon.app.composing": "jp_daemon.study.composing",
    "jp_daemon.app.controls": "jp_daemon.delivery.controls",
    "jp_daemon.app.corrections": "jp_daemon.study.corrections",
    "jp_daemon.app.cost": "jp_daemon.tutor.model_cost",
    "jp_daemon.app.coverage": "jp_daemon.insight.coverage",
    "jp_daemon.app.digest": "jp_daemon.coaching.digest",
    "jp_daemon.app.exporting": "jp_daemon.archive.exporting",
    "jp_daemon.app.fitting": "jp_daemon.coaching.fitting",
    "jp_daemon.app.fresh": "jp_daemon.tutor.fresh",
    "jp_daemon.app.fresh_gate": "jp_daemon.tutor.admission",
    "jp_daemon.app.gate": "jp_daemon.delivery.gate",
    "jp_daemon.app.hooks": "jp_daemon.delivery.hooks",
    "jp_daemon.app.importing": "jp_daemon.archive.importing",
    "jp_daemon.app.improve": "jp_daemon.coaching.improve",
    "jp_daemon.app.learner": "jp_daemon.state.learner",
    "jp_daemon.app.lookup": "jp_daemon.lexicon.lookup",
    "jp_daemon.app.marking": "jp_daemon.words.marking",
    "jp_daemon.app.mistakes": "jp_daemon.insight.mistakes",
    "jp_daemon.app.mock": "jp_daemon.sittings.mock",
    "jp_daemon.app.mock_report": "jp_daemon.sittings.mock_report",
    "jp_daemon.app.notebook": "jp_daemon.coaching.notebook",
    "jp_daemon.app.notebook_sections": "jp_daemon.coaching.notebook_sections",
    "jp_daemon.app.notify": "jp_daemon.coaching.notify",
    "jp_daemon.app.offering": "jp_daemon.delivery.offering",
    "jp_daemon.app.optimize": "jp_daemon.coaching.optimize",
    "jp_daemon.app.placement": "jp_daemon.sittings.placement",
    "jp_daemon.app.plan": "jp_daemon.insight.plan",
    "jp_daemon.app.progress": "jp_daemon.insight.progress",
    "jp_daemon.app.proposals": "jp_daemon.coaching.proposals",
    "jp_daemon.app.recording": "jp_daemon.state.recording",
    "jp_daemon.app.recovery": "jp_daemon.archive.recovery",
    "jp_daemon.app.report": "jp_daemon.insight.report",
    "jp_daemon.app.review_files": "jp_daemon.coaching.review_files",
    "jp_daemon.app.selection": "jp_daemon.study.selection",
    "jp_daemon.app.settings": "jp_daemon.state.settings",
    "jp_daemon.app.sync": "jp_daemon.archive.sync",
    "jp_daemon.app.trainer": "jp_daemon.state.trainer",
    "jp_daemon.app.wording": "jp_daemon.study.verdicts jp_daemon.app.released",
    "jp_daemon.app.writing": "jp_daemon.tutor.composition",
    "jp_daemon.content.written": "jp_daemon.content.authored",
    "jp_daemon.domain.kana": "jp_daemon.japanese.kana",
    "jp_daemon.domain.romaji": "jp_daemon.japanese.romaji",
    "jp_daemon.domain.text": "jp_daemon.domain.plain_text jp_display.messages jp_display.layout",
}


class _Finder:
    """Last in line, so it costs nothing until an old path is imported."""

    def find_spec(self, name: str, path: object, target: object = None) -> object:
        from importlib.machinery import ModuleSpec

        return ModuleSpec(name, self) if name in MOVED else None  # type: ignore[arg-type]

    def create_module(self, spec: object) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        from importlib import import_module

        homes = [import_module(name) for name in MOVED[module.__name__].split()]
        if len(homes) == 1:
            sys.modules[module.__name__] = homes[0]
            return
        for home in homes:
            vars(module).update({k: v for k, v in vars(home).items() if not k.startswith("__")})


sys.meta_path.append(_Finder())  # type: ignore[arg-type]
