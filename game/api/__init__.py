"""The Python API that `game` exports. Here arguments are checked; the code beneath trusts them."""
