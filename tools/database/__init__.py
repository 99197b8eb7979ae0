"""Read-only SQL on the operator's SQLite or Postgres database."""

from .queries import describe_database, query_database

__all__ = ["describe_database", "query_database"]
