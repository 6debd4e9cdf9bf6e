import pytest

from game.core.errors import InputError
from game.core.files import assets
from game.mapgen.cave.kits.kit import load_kit


@pytest.mark.parametrize(
    ("old", "new", "cure"),
    [
        ("version = 1", "version = 2\nnovelty = 1", "update Hollowstep"),
        ("max_gates", "max_gate", "did you mean 'max_gates'"),
        ("[room]", "[room]\ncap_chance = 0.1", r"`cap_chance` is under \[room\]; move it above"),
    ],
)
def test_a_slip_in_a_kits_keys_gets_its_cure(tmp_path, old, new, cure):
    text = (assets() / "kits" / "grotto.toml").read_text("utf-8")
    (tmp_path / "kit.toml").write_text(text.replace(old, new), "utf-8")
    with pytest.raises(InputError, match=cure):
        load_kit(str(tmp_path / "kit.toml"))
