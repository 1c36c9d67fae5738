"""Every route, fed from its own schema."""

import json

import httpx
import pytest
from hypothesis import HealthCheck, given, settings, strategies
from hypothesis_jsonschema import from_schema

from jp_daemon.app.service import COMMANDS


@pytest.fixture
def http(box):
    box.data("daemon", "start")
    transport = httpx.HTTPTransport(uds=str(box.home.socket))
    with httpx.Client(transport=transport, base_url="http://localhost", timeout=60) as client:
        yield client


def test_no_arguments_cause_a_fault(box, http):
    schema = http.get("/openapi.json").json()
    assert set(schema["paths"]) == {f"/v1/{name}" for name in COMMANDS}
    junk = strategies.sampled_from(["\0", "~nouser/x", "9" * 400, -1, 10**30, "\ud800", [], None])

    for path, route in schema["paths"].items():
        name = route["post"]["requestBody"]["content"]["application/json"]["schema"]["$ref"]
        shape = schema["components"]["schemas"][name.rpartition("/")[2]] | {
            "components": schema["components"]
        }
        fields = shape.get("properties", {})
        paths = [key for key, field in fields.items() if "'path'" in str(field)]
        odd = strategies.dictionaries(strategies.sampled_from([*fields, "x"]), junk, max_size=1)

        @settings(max_examples=12, suppress_health_check=list(HealthCheck))
        @given(from_schema(shape, custom_formats={"path": strategies.just("a")}), odd)
        def call(path, paths, arguments, more):
            inside = {key: f"{box.root}/{arguments[key]}" for key in paths if arguments.get(key)}
            reply = http.post(path, content=json.dumps(arguments | inside | more))
            assert reply.status_code < 500 and reply.json()["code"] != "internal", reply.text

        call(path, paths)


def test_huge_numbers_in_a_header_or_a_payload(http):
    assert http.post("/v1/next", headers={"x-jp-version": "9" * 5000}).status_code == 200
    event = '{"session_id": "s", "tool_name": "Bash", "duration_ms": 1' + "0" * 400 + "}"
    assert http.post("/v1/hook/claude/tool", content=event).status_code == 200
