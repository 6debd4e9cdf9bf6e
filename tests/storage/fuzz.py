"""Fuzz one reader with atheris, which is not among the extras. Make a test of whatever it finds.

python -m tests.storage.fuzz save|replay|scores|config|kit|scene|map_file -max_total_time=60
"""

import os
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import atheris


def main(name, options):
    with atheris.instrument_imports(
        include=["game.storage", "game.core.tables", "game.mapgen.mapfile", "tomllib"]
    ):
        from game.core.errors import InputError
        from tests.storage import readers
    reader, home = getattr(readers, name), Path(tempfile.mkdtemp())
    os.environ["HOLLOWSTEP_HOME"] = str(home)
    readers.put(home / "corpus" / "sample", readers.samples()[reader])

    def attempt(data):
        with suppress(InputError):
            reader(home, data)

    limits = ["-timeout=20", "-rss_limit_mb=1024", f"-artifact_prefix={home}/"]
    atheris.Setup([name, str(home / "corpus"), *limits, *options], attempt)
    atheris.Fuzz()


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2:])
