"""The server. It reads and writes files; all that needs the compiler runs in workers."""
