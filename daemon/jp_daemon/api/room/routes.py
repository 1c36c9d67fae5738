"""The page, its sounds, and the few commands that it may call, each with the few arguments that it may give."""

from pathlib import Path
from typing import Any, Literal

from fastapi import FastAPI, HTTPException, Request
from fastapi.responses import FileResponse, HTMLResponse, PlainTextResponse
from fastapi.staticfiles import StaticFiles
from pydantic import BaseModel, ConfigDict
from starlette.responses import Response
from starlette.types import ASGIApp

from jp_config.envelope import Result
from jp_daemon.api.followers import Followers
from jp_daemon.api.room import pages
from jp_daemon.api.room.guard import Guard
from jp_daemon.api.routes import Commands
from jp_daemon.app import service
from jp_daemon.state.door import Door
from jp_daemon.state.trainer import Trainer
from jp_display import layout

STATIC = Path(__file__).parent / "static"
SENDER = "room"
# Each command's arguments. None takes a path, and none changes the profile.
ALLOWED = {
    "plan": "",
    "charts": "",
    "mocks": "",
    "explain": "id",
    "undo": "id",
    "flag": "id",
    "show": "word",
    "mistakes": "",
    "peek": "",
    "step": "type format mistakes minutes anyway listening",
    "watch": "go listening ask",
    "next": "skill format concept",
    "answer": "id value guessed rating feedback",
    "learn": "point list",
    "add": "word reading sentence",
    "mine": "text",
    "next-sound": "",
    "mock-n2": "pause finish full written goto skip mark hand_in review",
}
_OURS: dict[str, dict[str, Any]] = {
    "next": {"source": "study"},
    "answer": {"offer_more": False, "grader": "self"},
    "mock-n2": {"by_hand": True},
}
# The template for each code. Any other result is shown as a message.
TEMPLATES = {
    "plan": "today",
    "charts": "progress",
    "mocks": "mocks",
    "explained": "explanation",
    "concept": "entry",
    "mistakes": "mistakes",
    "question": "question",
    "graded": "verdict",
    "watching": "watching",
    "lesson": "lesson",
    "families": "families",
    "mined": "mined",
    "mock_report": "mock_report",
    "mock_review": "mock_review",
}
Screen = Literal["today", "study", "read", "listen", "mock", "library", "progress"]


class Call(BaseModel):
    model_config = ConfigDict(extra="forbid")
    screen: Screen
    arguments: dict[str, str | int | bool] = {}


class Reply(BaseModel):
    status: str
    code: str
    html: str
    title: str = ""  # for the tab, when an agent needs the user
    question_id: str | None = None


def _onward(result: Result) -> Result:
    """In a sitting, an answer's result is the next question or the report."""
    if "next" in result.data:
        return Result("ok", "question", result.data["next"])
    if "report" in result.data:
        return Result("ok", result.code, result.data["report"], result.data["report"]["text"])
    return result


def create_room(t: Trainer, door: Door, commands: Commands, followers: Followers) -> ASGIApp:
    app = FastAPI(openapi_url=None)

    @app.get("/")
    async def page() -> HTMLResponse:
        t.settings.refresh()
        return HTMLResponse(pages.render("room"))

    @app.post("/do/{name}")
    async def do(request: Request, name: str, call: Call) -> Reply:
        if name not in ALLOWED or call.arguments.keys() - ALLOWED[name].split():
            raise HTTPException(403, "The page may not call that.")
        arguments = call.arguments | _OURS.get(name, {})
        if "sender" in service.arguments_of(name).model_fields:
            arguments["sender"] = SENDER
        layout.COLUMNS.set(0)
        result = _onward(await commands.call(request, name, arguments))
        data, template = (
            result.data,
            TEMPLATES.get(result.code, "message") if result.status == "ok" else "message",
        )
        return Reply(
            status=result.status,
            code=result.code,
            html=pages.render(template, d=data, result=result, screen=call.screen),
            title=" ".join(notice["text"] for notice in data.get("notices", ())),
            question_id=(data.get("question") or data).get("question_id"),
        )

    @app.get("/sound/{question_id}", response_model=None)
    async def sound(
        request: Request,
        question_id: str,
        part: int | None = None,
        line: int | None = None,
        speed: float = 1.0,
    ) -> Response:
        made = await commands.call(
            request, "sound", {"id": question_id, "part": part, "line": line, "speed": speed}
        )
        return (
            FileResponse(made.data["path"], media_type="audio/wav")
            if made.status == "ok"
            else PlainTextResponse(made.text, 404)
        )

    app.add_route("/follow", followers, ["GET"])  # type: ignore[arg-type]
    app.mount("/static", StaticFiles(directory=STATIC))
    return Guard(app, t, door)
