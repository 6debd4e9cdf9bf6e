"""The `hollowstep` command. Each subcommand is imported only when it is asked for."""

import errno
import gc
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module

import click

from game.cli.options.content import content_of, content_options
from game.cli.options.display import Display, display_options, show
from game.core.compiled import how_to_compile, is_compiled
from game.core.errors import InputError, printable, unknown
from game.core.files import guarding_inputs, is_closed_pipe
from game.core.version import VERSION

# Each is the `command` in the module of its name, in `commands`.
COMMANDS = (
    *("play", "puzzle", "watch", "replay", "bot"),
    *("gen", "solve", "search", "stats", "check", "diff", "browse", "catalog", "info"),
)


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            if ctx.resilient_parsing:
                return None
            raise unknown("command", cmd_name, COMMANDS)
        command: click.Command = import_module(f"game.cli.commands.{cmd_name}").command
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with _content_with_a_closed_pipe():  # --help and --version print from here.
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> object:
        with _content_with_a_closed_pipe(), guarding_inputs():
            return super().invoke(ctx)


@contextmanager
def _content_with_a_closed_pipe() -> Iterator[None]:
    """click would exit with 1, which here means "no"."""
    try:
        yield
    except BrokenPipeError:
        _discard_output()
        raise click.exceptions.Exit(0) from None


def _print_version(ctx: click.Context, _option: click.Parameter, asked: bool) -> None:
    if asked and not ctx.resilient_parsing:
        core = "compiled core" if is_compiled() else f"interpreted; {how_to_compile()}"
        click.echo(f"hollowstep {VERSION}, Python {sys.version.split()[0]} ({core})")
        ctx.exit()


@click.group(
    cls=_LazyGroup, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]}
)
@click.option(
    "--version",
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=_print_version,
    help="Show the version, and whether the core is compiled.",
)
@content_options
@display_options
def hollowstep(edition: int | None, mods: tuple[str, ...], display: Display) -> None:
    """The roguelike where you can read the monsters' minds. With no command, the title screen."""
    if click.get_current_context().invoked_subcommand is None:
        from game.cli.title import title_screen

        content = content_of(edition, mods)
        if edition is not None or content.mods:
            content.catalog()  # So that a mistake is told before the screen opens.
        show(display, lambda style: title_screen(style, content))
    elif edition is not None or mods:
        raise InputError("--edition and --mod go after the command, as in `hollowstep play --edition 1`")
    elif display != Display():
        raise InputError("flags for the screen go after the command, as in `hollowstep play --ascii`")


def main() -> None:
    """Run a command. It answers "no" by `sys.exit(1)`, and refuses bad input by `InputError`."""
    _prepare_process()
    try:
        try:
            status = hollowstep.main(prog_name="hollowstep", standalone_mode=False, windows_expand_args=False)
        finally:
            sys.stdout.flush()
    except (InputError, click.ClickException) as error:
        status = _refuse(error.format_message() if isinstance(error, click.ClickException) else str(error))
    except (click.Abort, KeyboardInterrupt):
        status = 130
    except OSError as error:
        if not is_closed_pipe(error) and error.errno != errno.ENOSPC:
            raise
        _discard_output()
        status = 0 if is_closed_pipe(error) else _refuse("cannot write the output: the disk is full")
    sys.exit(status)


def _prepare_process() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Or numpy starts a thread a core, for nothing.
    gc.set_threshold(50_000)  # Imports make many objects and no garbage: collecting only slows the launch.
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # It was closed at launch, as by `>&-`.
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115 - it lasts as long as the process
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # A name that the locale cannot spell is no crash.


def _discard_output() -> None:
    """Python flushes stdout again as it exits, and would complain then."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _refuse(message: str) -> int:
    print(f"hollowstep: {printable(' '.join(message.split()))}", file=sys.stderr)
    return 2
