"""The site itself. Its first build fetches Pyodide with npm, and the wheels with pip."""

import re
import shutil

import pytest

from game.content.editions import Content
from game.storage.home import replay_file, save_file
from game.storage.recording import state_hash
from game.storage.saves import latest_run, read_save
from game.storage.snapshot import snapshot_of
from tests.web.browser import Tab, launched, played_here, serving

pytestmark = pytest.mark.skipif(
    not (shutil.which("chromium") and shutil.which("npm")), reason="needs chromium and npm on the PATH"
)


@pytest.fixture(scope="session")
def address(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("host")) as address:
        yield address


@pytest.fixture
def browser():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield launched(playwright)


def turn(number):
    return re.compile(rf"turn {number}\b")


def without(context, name):
    """Give the worker a browser in which this does nothing."""

    def answer(route):
        source = route.fetch().text()
        route.fulfill(
            body=f"self.{name} = class {{ postMessage() {{}} }};\n{source}", content_type="text/javascript"
        )

    context.route("**/storage.js", answer)


def stored(tab, turns):
    """Wait until IndexedDB holds a save of that turn."""
    tab.page.evaluate(
        """async (turn) => {
            const result = (asked) => new Promise((done) => (asked.onsuccess = () => done(asked.result)));
            const database = await result(indexedDB.open((await indexedDB.databases())[0].name));
            for (let tries = 0; tries < 2000; tries++) {
                const files = await result(database.transaction("files").objectStore("files").getAll());
                if (files.some((file) => new TextDecoder().decode(file).includes(`"turn":${turn},`))) return;
                await new Promise((done) => setTimeout(done, 50));
            }
        }""",
        turns,
    )


def test_a_run_that_is_reloaded_in_the_middle_is_the_native_one(browser, address, run, tmp_path):
    steps = [(key, world.turn, state_hash(snapshot_of(world))) for key, world in played_here(7, 80)]
    moves = [at for at in range(1, len(steps)) if steps[at][1] > steps[at - 1][1]]
    assert len(moves) > 30
    context, asked = browser.new_context(), []
    context.on("request", lambda request: asked.append(request.url))
    tab, done = Tab(context, address), 0
    for last in (moves[len(moves) // 2], moves[-1]):
        tab.go("?seed=7").press(*(key for key, _, _ in steps[done : last + 1])).expect(turn(steps[last][1]))
        stored(tab, steps[last][1])
        done = last + 1
    save, replay = tab.download(".save", tmp_path), tab.download(".replay", tmp_path)
    assert state_hash(read_save(save, Content()).snapshot) == steps[last][2]
    assert "commands from the seed" in run("replay --verify", replay)[1]
    assert asked and all(url.removeprefix("blob:").startswith(address[:22]) for url in asked)


def test_a_native_run_is_opened_and_outlives_the_tab(browser, address, tmp_path):
    *_, (_, world) = played_here(3, 12)
    name, context = latest_run(), browser.new_context()
    (junk := tmp_path / "<b>junk.save").write_text("junk")
    tab = Tab(context, address).go().open(junk).expect("<b>junk.save is damaged")
    tab.open(replay_file(name)).expect("Replay")
    tab.open(save_file(name), replay_file(name)).expect("You carry on").expect(turn(world.turn))
    assert "missing" not in tab.text
    stored(tab, world.turn)
    tab.page.close()
    Tab(context, address).go().expect(f"turn {world.turn}, seed 3")


@pytest.mark.parametrize("hears", [True, False], ids=["told", "frozen"])
def test_an_older_tab_cannot_write_over_a_newer_one(browser, address, hears):
    context = browser.new_context()
    if not hears:
        without(context, "BroadcastChannel")
    old = Tab(context, address).go("?seed=7").press(".").expect(turn(1))
    stored(old, 1)
    new = Tab(context, address).go("?seed=7").expect(turn(1)).press(".", ".").expect(turn(3))
    stored(new, 3)
    old.press("." * (not hears) or "Shift").expect("moved to another tab", "#status")
    new.go().expect("turn 3, seed 7")


def test_the_player_is_told_when_storage_is_refused(browser, address, tmp_path):
    without(context := browser.new_context(), "IDBFactory.prototype.open")
    tab = (
        Tab(context, address).go("?seed=7").expect("refuses to store", "#trouble").press(".").expect(turn(1))
    )
    assert read_save(tab.download(".save", tmp_path), Content()).snapshot.run.turn == 1


def test_the_player_is_told_while_storage_is_full(browser, address):
    """Chromium remembers that there was room, so the room that an empty store takes is measured apart."""
    empty, tab = Tab(browser.new_context(), address).go(), Tab(context := browser.new_context(), address)
    room = empty.page.evaluate("navigator.storage.estimate()")["usage"] + 8000
    tools, origin = context.new_cdp_session(tab.page), address[: address.index("/some")]
    tools.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": room})
    tab.go("?seed=7")
    turns = 0
    while turns < 60 and tab.page.is_hidden("#trouble"):
        tab.press(".").expect(turn(turns := turns + 1))
    assert "storage is full" in tab.page.text_content("#trouble")
    tools.send("Storage.overrideQuotaForOrigin", {"origin": origin})
    tab.press(".").page.wait_for_selector("#trouble", state="hidden")
    stored(tab, turns + 1)
    tab.go().expect(f"turn {turns + 1}, seed 7")


def test_every_part_of_the_game_works_by_mouse_and_keys(browser, address, tmp_path):
    tab = Tab(browser.new_context(), address).go("?puzzle=<img src=x>").expect("unknown puzzle '<img src=x>'")
    assert "Quit" not in tab.press("Escape").expect("Daily run").text
    tab.page.mouse.click(*tab.place_of("Puzzles"))
    tab.expect("?puzzle=").press("Enter").expect("par").press("Escape", "Escape")
    tab.expect("Daily run").press("b").expect("seed")
    for generator in ("floor", "rooms", "maze"):
        tab.press("Tab", "o", "c").expect(re.compile(f"^ {generator} "))
    tab.press("w").expect("Home End").press("End", "p", "Escape", "Escape").expect("Daily run")
    tab.page.set_viewport_size({"width": 500, "height": 300})
    tab.expect(re.compile(r"^(.{80}\n){23,}.{80}$"))

    tab.go("?scene=doorway").expect("pan")
    assert "export" not in tab.text
    tab.press("p", "s").expect("Save as a scene").press(*"mine", "Enter").expect("under Files")
    # The file is read in the background, so a key that came too soon would go to the screen before it.
    tab.open(tab.download("mine.toml", tmp_path)).expect(re.compile(r"^(?![\s\S]*under Files)"))
    tab.press("e").expect("paint")


def test_a_phone_on_its_side_is_played_by_touch(browser, address):
    phone = {"viewport": {"width": 844, "height": 390}, "has_touch": True, "is_mobile": True}
    tab = Tab(browser.new_context(device_scale_factor=3, **phone), address).go()
    box, pad = (tab.page.locator(part).bounding_box() for part in ("canvas", "#pad"))
    assert box["x"] + box["width"] <= pad["x"] and max(box["height"], pad["y"] + pad["height"]) <= 390
    tab.page.touchscreen.tap(*tab.place_of("New game"))
    tab.expect("Who goes down?").page.tap("#pad >> text='Enter'")
    tab.expect(turn(0)).page.tap("#pad >> text='.'")
    tab.expect(turn(1))
