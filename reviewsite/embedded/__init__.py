"""What `serve` runs in its one process: the web server, the workers and their queue."""
