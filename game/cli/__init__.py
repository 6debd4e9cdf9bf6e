"""Arguments and wiring, a file a command."""
