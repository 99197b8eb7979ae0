"""Tools, one module a subject, and the gate between them and a model or a skill."""

from .traits import read_only, traits

__all__ = ["read_only", "traits"]
