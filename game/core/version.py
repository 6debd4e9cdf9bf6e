"""The release's number. The package's metadata is read from here."""

VERSION = "3.0.0"
