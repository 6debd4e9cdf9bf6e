"""The release's number. The package's metadata is read from here."""

VERSION = "2.0.0"
