"""What the shell offers, and which generator is meant where none is named."""

import pytest

from game.core.files import assets


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        *((f"{command} c", "plain,cave") for command in ("gen", "search", "stats", "check", "browse")),
        ("watch --generator m", "plain,maze"),
        ("watch doo", "plain,doorway"),
        ("watch ./", "file,./"),
        ("watch --map a", "file,a"),
        ("play --kit e", "plain,embers"),
        ("gen cave --kit mine", "file,mine"),
        ("gen cave --data p", "file,p"),
        ("gen cave --mode c", "plain,challenge"),
        ("search cave --best route_", "plain,route_gates"),
        ("stats maze --seeds 0..9 --metric le", "plain,left_posts"),
        ("search nothing --best r", ""),
    ],
)
def test_the_shell_completes(run, monkeypatch, typed, offered):
    monkeypatch.setenv("_HOLLOWSTEP_COMPLETE", "bash_complete")
    monkeypatch.setenv("COMP_WORDS", f"hollowstep {typed}")
    monkeypatch.setenv("COMP_CWORD", str(len(typed.split())))
    assert run("")[1].strip() == offered


@pytest.mark.parametrize(
    ("line", "generator"),
    [
        ("browse", "cave"),
        ("browse --mode challenge", "cave"),
        ("browse --set rooms=3", "cave"),
        ("browse --depth 3", "floor"),
        ("browse floor", "floor"),
        ("watch --build --kit embers", "cave"),
        ("watch --build --size 30x20", "rooms"),
        ("watch --build --depth 3", "floor"),
    ],
)
def test_flags_imply_their_generator(run, monkeypatch, line, generator):
    from game.ui.style import Style, load_palette

    screens = []
    for module in ("commands.browse", "options.export"):
        monkeypatch.setattr(
            f"game.cli.{module}.show", lambda _, screen: screens.append(screen(Style(load_palette())))
        )
    assert run(line)[0] == 0
    assert getattr(screens[0], "shelf", screens[0]).recipe.generator == generator


def test_floor_given_for_depth(run):
    assert run("gen floor --floor 3")[2].endswith("use --depth\n")


@pytest.mark.parametrize("line", ["gen cave", "search cave hole --jobs 1", "info", "watch --trace 1"])
def test_a_kit_is_read_in_the_encoding_given(run, tmp_path, line):
    kit = (assets() / "kits" / "grotto.toml").read_text(encoding="utf-8")
    (tmp_path / "kit.toml").write_bytes(kit.encode("cp500", "replace"))
    assert run(f"{line} --kit kit.toml")[0] == 2 and run(f"{line} --kit kit.toml --encoding cp500")[0] == 0
