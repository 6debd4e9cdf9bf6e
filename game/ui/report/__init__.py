"""The lab's findings as one page that needs no network."""
