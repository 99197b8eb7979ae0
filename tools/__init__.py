"""Tools, one module a subject, and the gate that every call passes."""

from .traits import read_only, traits

__all__ = ["read_only", "traits"]
