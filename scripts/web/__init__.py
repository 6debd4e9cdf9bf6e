"""The browser's site: `python3 run.py web`."""
