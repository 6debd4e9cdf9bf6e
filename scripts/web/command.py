"""`python3 run.py web`."""

import sys
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import click

from game.core.errors import InputError, printable
from game.core.files import reason
from scripts.web.site import ROOT, build

# A browser keeps its saves by address, so the port must be the same from one day to the next.
PORT = 8473


class _Files(SimpleHTTPRequestHandler):
    def guess_type(self, path: object) -> str:
        # On Windows the registry often says that scripts are plain text, which a browser will not run.
        return "text/javascript" if str(path).endswith(".js") else super().guess_type(str(path))

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-cache")  # Keep it, but ask whether there is a new build.
        super().end_headers()

    def log_message(self, format: str, *args: object) -> None:
        pass


def server_of(folder: Path, port: int) -> ThreadingHTTPServer:
    try:
        return ThreadingHTTPServer(("127.0.0.1", port), partial(_Files, directory=str(folder)))
    except OSError as error:
        raise InputError(f"cannot serve on port {port}: {reason(error)}; give another with --port") from None


@click.command(context_settings={"help_option_names": ["-h", "--help"]})
@click.option("-o", "folder", metavar="DIR", help="Only build it, into this folder, for any static host.")
@click.option(
    "--port", type=click.IntRange(0, 65535), default=PORT, show_default=True, help="0 is any free one."
)
def command(folder: str | None, port: int) -> None:
    """Build the site that plays the game in a browser, and serve it to this machine."""
    site = ROOT / "build" / "web" if folder is None else Path(folder)
    try:
        build(site)
        if folder is not None:
            print(f"The site is in {printable(folder)}.")
            return
        with server_of(site, port) as server:
            print(f"Play at http://127.0.0.1:{server.server_port}/ (Ctrl-C stops)", flush=True)
            server.serve_forever()
    except InputError as error:
        print(f"run.py: {error}", file=sys.stderr)
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(130)
