import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.frontends.terminal.keys import Decoder
from game.ui.inputs import STEP_KEYS, Key, Mouse, Paste

E = "\x1b"
# The keypad's 1 to 9, without 5.
KEYPADS = {
    "num lock": list("12346789"),
    "xterm": [E + code for code in ("[F", "[B", "[6~", "[D", "[C", "[H", "[A", "[5~")],
    "application cursor": [E + code for code in ("OF", "OB", "[6~", "OD", "OC", "OH", "OA", "[5~")],
    "PuTTY": [E + "O" + letter for letter in "qrstvwxy"],
    "Linux and tmux": [E + code for code in ("[4~", "[B", "[6~", "[D", "[C", "[1~", "[A", "[5~")],
    "rxvt": [E + code for code in ("[8~", "[B", "[6~", "[D", "[C", "[7~", "[A", "[5~")],
}
KNOWN = {
    E + "[200~hjkl S\r" + E + "[A" + E + "[201~": Paste("hjkl S\r" + E + "[A"),
    "\r": Key("enter"),
    "\t": Key("tab"),
    "\x7f": Key("backspace"),
    " ": Key(" "),
    "é": Key("é"),
    E + "OM": Key("enter"),
    E + "On": Key("."),
    E + "[E": Key("center"),
    E + "[G": Key("center"),
    E + "[Z": Key("shift+tab"),
    E + "\t": Key("shift+tab"),
    E + "[3~": Key("delete"),
    E + "OP": Key("f1"),
    E + "[11~": Key("f1"),
    E + "[[A": Key("f1"),
    E + "[1;2A": Key("shift+up"),
    E + "[1;130A": Key("shift+up"),
    E + "O2D": Key("shift+left"),
    E + "O2y": Key("shift+pgup"),
    E + "[6;2~": Key("shift+pgdn"),
    E + "[c": Key("shift+right"),
    E + "[7$": Key("shift+home"),
    E + "[<0;1;1M": Mouse((0, 0), "press", "left"),
    E + "[<2;300;90m": Mouse((299, 89), "release", "right"),
    E + "[<32;5;6M": Mouse((4, 5), "drag", "left"),
    E + "[<35;5;6M": Mouse((4, 5), "move"),
    E + "[<64;5;6M": Mouse((4, 5), "wheel_up"),
    E + "[<65;5;6M": Mouse((4, 5), "wheel_down"),
    E + "[M !#": Mouse((0, 2), "press", "left"),
}
DROPPED = [
    "\x00",
    "\x13",
    E + "b",
    E + "q",
    E + "é",
    E + "\x7f",
    E + "^",
    E + E + "[D",
    E + "[15~",
    E + "[[B",
    E + "OQ",
    E + "[1;5A",
    E + "[I",
    E + "[?62;4c",
    E + "[?2026;2$y",
    E + "[4;2$y",
    E + "[12;40R",
    E + "[97;5u",
    E + "[<66;5;6M",
    E + "[<0;0;0M",
    E + "[" + "9" * 5000 + "~",
    E + "]11;rgb:0000/0000/0000\x07",
    E + "P>|tmux 3.3a" + E + "\\",
]


def decode(*pieces):
    decoder = Decoder()
    return [event for piece in pieces for event in decoder.feed(piece)] + decoder.give_up()


@pytest.mark.parametrize("form", KEYPADS)
def test_every_keypad_form_moves(form):
    steps = [STEP_KEYS[key.name] for key in decode("".join(KEYPADS[form]).encode())]
    assert steps == [(-1, 1), (0, 1), (1, 1), (-1, 0), (1, 0), (-1, -1), (0, -1), (1, -1)]


@given(st.lists(st.sampled_from([text for text in [*KNOWN, *DROPPED] if len(text) < 99])), st.integers(1, 40))
def test_sequences_mean_the_same_however_they_are_split(parts, size):
    data = "".join(parts).encode()
    pieces = [data[at : at + size] for at in range(0, len(data), size)]
    assert decode(*pieces) == [KNOWN[part] for part in parts if part in KNOWN]


@pytest.mark.parametrize("text", [*KNOWN, *DROPPED], ids=lambda text: ascii(text[:12]))
def test_each_sequence_leaves_the_next_key_alone(text):
    assert decode(f"{text}x".encode()) == ([KNOWN[text]] if text in KNOWN else []) + [Key("x")]


def test_an_endless_sequence_in_pieces_is_still_dropped_whole():
    assert decode(b"\x1b]52;", *[b"j" * 1000] * 50, b"\x07x") == [Key("x")]


def test_esc_is_a_key_alone_twice_and_before_a_mouse_report():
    assert decode(b"\x1b") == [Key("esc")]
    assert decode(b"\x1b\x1b") == [Key("esc")] * 2
    assert decode(b"\x1b\x1b[<35;5;6M") == [Key("esc"), Mouse((4, 5), "move")]


@pytest.mark.parametrize("chord", [b"\x1b]", b"\x1bP", b"\x1b_", b"\x1b^"])
def test_esc_and_the_opening_of_a_string_swallows_no_later_key(chord):
    assert decode(chord + b"jk") == decode(chord, b"j", b"k") == [Key("j"), Key("k")]
    decoder = Decoder()
    assert decoder.feed(chord) == [] and (decoder.patience() or 0) < 0.05


@pytest.mark.parametrize("begun", [b"\x1b[1;", b"\x1b[200~never ended\x1b", b"\x1b]0;title"])
def test_what_is_cut_off_does_not_swallow_later_keys(begun):
    decoder = Decoder()
    assert decoder.feed(begun) == []
    assert decoder.patience() is not None
    assert decoder.give_up() == []
    assert decoder.feed(b"x") == [Key("x")]
    assert decoder.patience() is None


def test_an_old_mouse_report_may_hold_bytes_that_are_not_text():
    assert decode(b"\x1b[M \xa0%x") == [Mouse((127, 4), "press", "left"), Key("x")]


@given(st.lists(st.sampled_from([b"\x1b", b"[", b"O", b"<", b";", b"1", b"M", b"~"]) | st.binary(max_size=2)))
def test_noise_gives_only_printable_keys(pieces):
    assert all(isinstance(event, Mouse) or event.name.isprintable() for event in decode(*pieces))
