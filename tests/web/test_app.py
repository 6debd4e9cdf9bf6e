"""The Python side of the page, which runs as well without a browser."""

import json
import shutil

import numpy as np
import pytest

from game.cli.web.app import App
from game.core.errors import InputError
from game.storage import runs
from game.storage.home import replay_file, save_file
from game.storage.saves import latest_run, runs_in_progress
from scripts.web.site import build


@pytest.fixture
def visit(monkeypatch):
    monkeypatch.setattr(runs, "SAVE_EVERY", runs.SAVE_EVERY)  # So that it is put back.
    pages = []

    class Page:
        def __init__(self, query=""):
            self.app = App(self.show, query, '[["size", 120, 30]]')
            pages.append(self)

        def show(self, cells, width, height):
            self.text = " ".join("".join(map(chr, np.frombuffer(cells, np.intc)[::3])).split())

        def press(self, *keys, held=False):
            self.app.step(json.dumps([["key", key, held] for key in keys]))
            return self

        def close(self):
            self.app.stack.close()

    yield Page
    for page in pages:
        page.close()


@pytest.mark.parametrize(
    ("query", "said"),
    [
        ("?seed=7&hero=Thief&utm_source=x&fbclid=1", "seed 7"),
        ("?seed=7&edition=1", "seed 7"),
        ("?puzzle=CHALK", "par"),
        ("?scene=doorway", "pan"),
        ("?ref=a", "Daily run"),
        ("?sead=7", "did you mean 'seed'"),
        ("?seed=7&seed=8", "seed twice"),
        ("?seed=-1", "cannot be opened"),
        ("?seed=%FF", "not in UTF-8"),
        ("?hero=%1B[2j", r"unknown hero '\x1b[2j'"),
        ("?edition=two", "must be a number"),
        ("?edition=99", "no edition 99"),
        ("?scene=pyproject.toml", "unknown scene"),
        ("?puzzle=assets/puzzles/1-first-steps/1-store.toml", "unknown puzzle"),
        ("?puzzle=chalk&seed=1", "leave the rest out"),
    ],
)
def test_an_address(visit, query, said):
    assert said in visit(query).text


def test_an_address_carries_on_only_a_run_that_fits_it(visit):
    visit("?seed=7&hero=thief").press(".").close()
    for query, carried in [
        ("seed=7", True),
        ("hero=thief", True),
        ("seed=8", False),
        ("seed=7&hero=warden", False),
    ]:
        page = visit(query)
        assert ("You carry on" in page.text) == carried
        page.close()


def test_every_command_is_saved_and_a_backlog_of_repeats_is_one_step(visit):
    page = visit("?seed=7").press(".").press(".", ".", ".", held=True)
    assert runs_in_progress()[0].heading.turn == 2 and "turn 2" in page.text


def test_leaving_leads_to_the_title(visit):
    assert "Continue" in visit("?seed=7").press("S").press("esc").text


def test_an_opened_save_never_replaces_a_run(visit, tmp_path):
    visit("?seed=7").close()
    name = latest_run()
    copies = [shutil.copy(path, tmp_path) for path in (replay_file(name), save_file(name))]
    page = visit("?seed=7").press(".")
    page.app.open(*copies)
    assert {each.run: each.heading.turn for each in runs_in_progress()} == {name: 1, f"{name}-2": 0}
    page.app.open(copies[0], copies[0])
    assert "open a .save with its .replay" in page.text


def test_a_build_leaves_a_page_of_your_own_alone(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(InputError, match="not ours"):
        build(tmp_path)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]
