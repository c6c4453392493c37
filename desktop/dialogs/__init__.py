"""Windows that open over the main one. They use `open()`, never `exec()`."""
