"""The terminal front end: changed cells go out as escape sequences, and bytes come back as input."""
