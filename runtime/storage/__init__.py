"""Threads and memory, kept in SQLite under SUREFOOT_HOME. Import the part you need: each is slow to load."""
