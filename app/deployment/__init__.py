"""What a server for many users adds to the graph: keys, a door before the API, and the stack's start."""
