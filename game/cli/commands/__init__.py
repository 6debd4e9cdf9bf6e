"""A file for each subcommand: its arguments, and the wiring to the layers below."""
