"""The `pzc` command: options, printing and exit statuses. It starts in main.py."""
