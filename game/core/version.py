"""The release's number. The package's metadata is read from here."""

VERSION = "1.0.0"
