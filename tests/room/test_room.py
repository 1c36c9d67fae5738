"""The study room in a real Chromium, against a real daemon."""

import httpx
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from jp_daemon.state import door
from support import eventually

expect.set_options(timeout=20_000)


@pytest.fixture
def visit(needs):
    with sync_playwright() as playwright:
        browser, faults = playwright.chromium.launch(executable_path=needs("chromium")), []

        def enter(box, screen, **options):
            page = browser.new_page(**options)
            page.on("pageerror", faults.append)
            page.on(
                "console",
                lambda said: "Content Security Policy" in said.text and faults.append(said.text),
            )
            page.on(
                "request",
                lambda sent: (
                    sent.url.startswith(("http://127.0.0.1:", "blob:")) or faults.append(sent.url)
                ),
            )
            page.on("dialog", lambda dialog: dialog.accept())
            page.goto(f"{box.data('open', '--no-browser')['url']}#{screen}")
            return settled(page)

        yield enter
        browser.close()
    assert not faults


def settled(page):
    expect(page.locator("#view:not([aria-busy]) > *").first).to_be_visible()
    return page


def sound(page):
    """No serious finding, and nothing wider than the window."""
    found = Axe().run(settled(page)).response["violations"]
    assert not [
        (v["id"], v["nodes"][0]["html"]) for v in found if v["impact"] in ("serious", "critical")
    ]
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def press(page, key, then):
    page.keyboard.press(key)
    expect(page.locator(then).first).to_be_visible()


@pytest.mark.parametrize(
    ("language", "scheme", "width"), [("en", "light", 1200), ("zh", "dark", 360)]
)
def test_every_screen_is_sound(full, visit, language, scheme, width):
    full.configure(language=language)
    page = visit(full, "today", color_scheme=scheme, viewport={"width": width, "height": 800})
    sound(page)
    for screen in ("mock", "library", "study", "read", "listen", "progress"):
        page.click(f"nav a[href='#{screen}']")
        expect(page.locator(f"nav a[href='#{screen}']")).to_have_attribute("aria-current", "page")
        sound(page)
        if screen in ("study", "read", "listen"):
            press(page, "0", ".verdict")
            sound(page)


def test_every_kind_of_question_by_keyboard(box, visit):
    box.data("next", "--format", "typed-reading")
    page = visit(box, "study")
    page.keyboard.type("xyzq")
    press(page, "Enter", "text=not an answer")
    page.fill("[name=value]", "0")
    press(page, "Enter", ".verdict")
    press(page, "?", "dialog .asks")
    page.keyboard.press("Escape")
    for name, key in (("recall", "3"), ("usage", "1"), ("grammar-form", "2")):
        box.data("next", "--format", name, *(("--concept", "再三") if name == "recall" else ()))
        press(page, "Enter", "#lesson, .option:enabled")
        if page.locator("#lesson").count():
            press(page, "Enter", ".option:enabled")
        press(page, key, ".verdict")
    press(page, "u", ".option:enabled")
    assert box.data("stats")["answered"] == 3


def test_a_word_is_looked_up_only_once_the_text_is_answered(full, visit):
    full.data("next", "--format", "passage-search")
    page = visit(full, "read")
    expect(page.locator(".text[lang=ja] table")).to_be_visible()
    page.check("#ruby")
    expect(page.locator("rt").first).to_be_visible()
    page.locator(".word").first.click()
    press(page, "1", ".verdict")
    assert not page.locator("dialog[open]").count()
    press(page, "Enter", ".option:enabled")
    press(page, "1", "[data-settled]")
    page.locator(".word").first.click()
    page.locator("dialog .primary").click()
    expect(page.locator("dialog")).to_contain_text("Added")
    page.keyboard.press("Escape")
    page.click("#tools summary")
    page.fill("textarea", "負荷が高まると&lt;img src=x&gt;応答が滞った。")
    page.click("text=Find its words")
    expect(page.locator(".mined")).to_contain_text("<img src=x>")
    sound(page)


def test_a_clip_plays_only_when_asked_and_again_by_line(full, visit):
    full.data("next", "--format", "listen-reply")
    page = visit(full, "listen")
    assert page.locator("progress").get_attribute("value") == "0"
    press(page, "p", "progress[value='1']")
    press(page, "1", ".script .decides")
    with page.expect_response("**/sound/*line=1") as reply:
        page.click(".script button")
    assert reply.value.ok


def test_a_mock_exam_loses_nothing_to_a_reload(box, visit):
    page = visit(box, "mock")
    expect(page.locator("#view")).to_contain_text("jp extras install speech")
    page.click("text=The written part alone")
    expect(page.locator("#clock")).to_contain_text("10")
    for key, then in (("0", "text=2 / 71"), ("m", ".sheet .marked"), ("n", "text=3 / 71")):
        press(page, key, then)
    page.reload()
    expect(page.locator(".sheet .done")).to_have_count(1)
    sound(page)
    page.click(".sheet button >> nth=60")
    expect(page.locator(".text")).to_be_visible()
    press(page, "0", "text=62 / 71")
    page.click("text=Hand in")
    expect(page.locator("#view")).to_contain_text("does not say that you will pass")
    sound(page)
    press(page, "Enter", "text=1 / 2")
    press(page, "Enter", ".text")
    sound(page)


def test_the_library_keeps_users_text_as_text(box, visit):
    box.data("add", "罠語", "--reading", "わなご", "--meaning", "<img src=x onerror=alert(1)>'\"")
    box.data("next")
    box.data("0")
    page = visit(box, "library")
    page.click(".families button")
    expect(page.locator(".point").first).to_be_visible()
    page.click("#tools >> text=Mistake book")
    expect(page.locator(".words")).to_contain_text("<img src=x")
    page.fill("[type=search]", "食べた")
    press(page, "Enter", "text=to eat")
    sound(page)


def test_it_follows_the_agents_and_says_what_went_wrong(box, visit):
    box.data("install", "--host", "claude")
    page = visit(box, "listen")
    expect(page.locator("#view")).to_contain_text("jp extras install speech")
    page.click("nav >> text=Study")
    expect(page.locator(".option").first).to_be_visible()
    box.data("next", "--format", "cloze")
    press(page, "1", "text=That question is closed")
    page.check("#following")
    eventually(lambda: box.home.gate.read_text().split()[4] == "2")
    box.hook("claude", "stop", cwd="/a/<b>shop")
    expect(page).to_have_title("● Claude Code in <b>shop has finished.")
    box.data("daemon", "stop")
    expect(page.locator("#trouble")).to_be_visible()


def test_who_may_come_in_and_what_they_may_call(box):
    url = httpx.URL(box.data("open", "--no-browser")["url"])
    origin = {"origin": f"http://127.0.0.1:{url.port}"}
    with (
        httpx.Client(base_url=origin["origin"], trust_env=False) as inside,
        httpx.Client(base_url=origin["origin"], trust_env=False) as outside,
    ):

        def status(client, name, headers=origin, **arguments):
            return client.post(
                f"/do/{name}", json={"screen": "today", "arguments": arguments}, headers=headers
            ).status_code

        assert (
            inside.get(url).status_code == 303
            and "default-src 'none'" in inside.get("/").headers["content-security-policy"]
        )
        assert [
            outside.get(url).status_code,
            outside.get("/").status_code,
            status(outside, "plan"),
            status(inside, "plan"),
        ] == [403, 403, 403, 200]
        for headers in (
            {},
            {"origin": "http://127.0.0.1:1"},
            origin | {"host": f"other.invalid:{url.port}"},
        ):
            assert status(inside, "plan", headers) == 403
        assert {
            status(inside, name)
            for name in ("config", "reset", "restore", "export", "seed-import", "report")
        } == {403}
        assert (
            status(inside, "plan", apply=True) == 403
            and inside.post("/v1/config", headers=origin).status_code == 404
        )


def test_a_link_and_an_unused_room_expire(app):
    secret = app.data("open")["url"].partition("=")[2]
    assert not app.t.door.admit(secret, app.now + door.LINK_SECONDS + 1)
    assert not app.t.door.is_unused(app.now + 60) and app.t.door.is_unused(
        app.now + door.UNUSED_SECONDS + 1
    )
    assert app.call("open", port=app.t.door.port).status == "ok"
    app.t.door.listener.close()
