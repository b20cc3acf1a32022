"""`seesay serve`: answers over HTTP, for screen readers and other programs. It needs the extra `serve`."""
