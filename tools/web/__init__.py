"""Searching the web and reading its pages."""

from .addresses import check_address
from .download import Download, download
from .pages import fetch_url, page_text
from .search import search_web

__all__ = ["Download", "check_address", "download", "fetch_url", "page_text", "search_web"]
