"""The `hollowstep` command, which also works where `game` would be the user's own package."""

import os
import sys
from importlib.machinery import PathFinder
from importlib.util import module_from_spec

# This is done on import, since a worker that is not forked imports the command's script before all else.
if "game" not in sys.modules and (spec := PathFinder.find_spec("game", [os.path.dirname(__file__)])):
    sys.modules["game"] = module_from_spec(spec)
    assert spec.loader is not None
    spec.loader.exec_module(sys.modules["game"])


def main() -> None:
    from game.cli.main import main as command

    command()


if __name__ == "__main__":
    main()
