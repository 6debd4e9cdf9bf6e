"""Edition 1 never changes, so tests of the engine and the screens use it, and tuning breaks none of them."""

from functools import partial

from game.content.editions import Content
from game.engine.turn import run
from game.floors import generator, staging

CONTENT = Content(1)
CATALOG = CONTENT.catalog()

new_run = partial(run.new_run, CATALOG)
stage = partial(staging.stage, CATALOG)
floor_generator = partial(generator.floor_generator, CATALOG)
floor_from_layout = partial(generator.floor_from_layout, CATALOG)
