"""Draw every picture in the manual again, from the real program: `python -m scripts.pictures [TOPIC...]`."""

import sys
from importlib import import_module
from pathlib import Path

HERE = Path(__file__).parent

for topic in sys.argv[1:] or sorted(path.stem for path in HERE.glob("[a-z]*.py")):
    import_module(f"scripts.pictures.{topic}").draw(HERE.parents[1] / "docs" / "pictures")
