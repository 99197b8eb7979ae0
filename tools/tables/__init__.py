"""SQL on DuckDB, over the workspace's tables and the large results of other tools."""

from .actions import chart_table, describe_tables, preview, query_table

__all__ = ["chart_table", "describe_tables", "preview", "query_table"]
