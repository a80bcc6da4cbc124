"""Plumbing: the cache, downloads, atomic files, progress and errors."""
